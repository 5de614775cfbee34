// The tests import "skirmish" by name, so they run in the checkout and beside an installed copy alike.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

export const root = resolve(process.env.SKIRMISH_ROOT ?? join(import.meta.dirname, "../../.."));
export const program = resolve(root, process.env.SKIRMISH_BUILD ?? "build", "skirmish");

/** What the native program writes. */
export function native(words, input = "") {
  return execFileSync(program, words, { cwd: root, input, encoding: "utf8", stdio: "pipe" });
}

export function nativeJson(...words) {
  return JSON.parse(native([...words, "--json", "--threads", "1"]));
}

export function filesIn(folder) {
  const files = readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((path) => [relative(root, path), readFileSync(path)]));
}

const examples = filesIn("examples");

export const exampleNames = Object.keys(examples).flatMap(
  (path) => /^examples\/([^/]*)\.yaml$/.exec(path)?.[1] ?? [],
);

export function example(name) {
  return { files: examples, main: `examples/${name}.yaml` };
}
