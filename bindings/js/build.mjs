// Bundles the package into dist/, with the WebAssembly module and the workers' program inside it.
// SKIRMISH_WASM_BUILD names the CMake build that has the module; `make js` sets it.
import { build } from "esbuild";
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { gzipSync } from "node:zlib";

const built = process.env.SKIRMISH_WASM_BUILD ?? "../../build/wasm";
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

// RPG Maker MZ ships Chromium 85.
const common = { bundle: true, target: "es2020", define: { VERSION: JSON.stringify(version) } };

const worker = await build({ ...common, entryPoints: ["src/worker.ts"], minify: true, write: false });
const module = gzipSync(readFileSync(`${built}/bindings/library.wasm`), { level: 9 });
const embedded = {
  "#worker": `export const workerSource = ${JSON.stringify(worker.outputFiles[0].text)};`,
  "#wasm": `export const packedModule = "${module.toString("base64")}";`,
};
const embed = {
  name: "embed",
  setup(bundler) {
    bundler.onResolve({ filter: /^#/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /^#/, namespace: "embedded" }, ({ path }) => ({ contents: embedded[path] }));
  },
};

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const main = { ...common, entryPoints: ["src/index.ts"], plugins: [embed] };
await build({ ...main, format: "esm", outfile: "dist/index.js" });
await build({ ...main, format: "iife", globalName: "Skirmish", outfile: "dist/skirmish.js" });
cpSync(`${built}/licenses`, "dist/licenses", { recursive: true });
cpSync("../../LICENSE", "dist/licenses/skirmish.txt");
