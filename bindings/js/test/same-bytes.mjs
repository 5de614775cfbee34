// Runs tests/cases/*.jsonl on the native program and on another build of it. Both must end with the same status,
// and write the same bytes.
//   usage: node same-bytes.mjs skirmish.wasm [FILTER]
//          node same-bytes.mjs skirmish.exe [FILTER]       through Wine
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { WASI } from "node:wasi";
import { program, root } from "./support.mjs";

const other = resolve(process.argv[2]);
const filter = new RegExp(process.argv[3] ?? "");
const scratch = fs.mkdtempSync(join(tmpdir(), "skirmish-"));
const module = other.endsWith(".wasm") && new WebAssembly.Module(fs.readFileSync(other));

function spawned(...command) {
  return (words, stdio) =>
    spawnSync(command[0], [...command.slice(1), ...words], { cwd: root, stdio }).status;
}

function runWasm(words, [stdin, stdout, stderr]) {
  const wasi = new WASI({
    version: "preview1",
    args: ["skirmish", ...words],
    env: { PWD: root },
    preopens: { [root]: root, [scratch]: scratch },
    stdin,
    stdout,
    stderr,
  });
  // Node 20 can crash when its fast calls into WASI collect garbage. A wrapper keeps them ordinary calls.
  const calls = Object.entries(wasi.wasiImport).map(([name, call]) => [name, (...given) => call(...given)]);
  return wasi.start(new WebAssembly.Instance(module, { wasi_snapshot_preview1: Object.fromEntries(calls) }));
}

function outcome(run, { args, fight = "", files = {}, prepare, stdin = "" }) {
  const folder = join(scratch, "case");
  fs.rmSync(folder, { recursive: true, force: true });
  const write = (name, text) => {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const paths = new Map(Object.entries(files).map(([name, text]) => [`{${name}}`, write(name, text)]));
  const isText = typeof fight === "string";
  paths.set(
    "{}",
    write(isText ? "fight.yaml" : "fight.json", isText ? fight : JSON.stringify(fight, null, 1)),
  );
  const streams = [write(".in", stdin), write(".out", ""), write(".err", "")];
  const statuses = [prepare, args].filter(Boolean).map((words) => {
    const stdio = streams.map((path, i) => fs.openSync(path, i === 0 ? "r" : "a"));
    const status = run(
      words.map((word) => paths.get(word) ?? word),
      stdio,
    );
    stdio.forEach((descriptor) => fs.closeSync(descriptor));
    return status;
  });
  const [, out, err] = streams.map((path) => fs.readFileSync(path, "latin1"));
  return { status: statuses.join(), out, err };
}

function firstDifference(wanted, got) {
  const part = Object.keys(wanted).find((part) => wanted[part] !== got[part]);
  if (!part) return undefined;
  const at = Math.max(0, [...wanted[part]].findIndex((byte, i) => byte !== got[part][i]) - 60);
  const [one, two] = [wanted, got].map((result) => JSON.stringify(result[part].slice(at, at + 200)));
  return `${part} differs\n  native: ${one}\n  other:  ${two}`;
}

let [count, failures] = [0, 0];
for (const file of fs.readdirSync(join(root, "tests/cases")).filter((name) => name.endsWith(".jsonl")))
  for (const line of fs.readFileSync(join(root, "tests/cases", file), "utf8").split("\n")) {
    const given = line.trim() && JSON.parse(line);
    if (!given || !filter.test(`${file} ${given.name}`)) continue;
    const wanted = outcome(spawned(program), given);
    const difference = firstDifference(wanted, outcome(module ? runWasm : spawned("wine", other), given));
    count++;
    if (difference) failures++;
    if (difference) console.log(`${file}: ${given.name}: ${difference}`);
  }
fs.rmSync(scratch, { recursive: true });
console.log(`${count - failures} of ${count} cases give native's bytes`);
process.exitCode = failures > 0 || count === 0 ? 1 : 0;
