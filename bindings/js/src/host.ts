// Where calls go: to the workers, or to an engine on this thread.
import { packedModule } from "#wasm";
import { Engine, type Call, type Listener } from "./engine.js";
import { closedError, SkirmishError } from "./errors.js";
import type { Files } from "./files.js";
import type { EstimateOptions, Work } from "./options.js";
import { abortReason, Pool } from "./pool.js";
import { Runner, type Job } from "./runner.js";

/** How long work on the caller's thread goes on before others get a turn. */
const TURN_MILLISECONDS = 8;

const CALLBACKS = {
  progress: "onProgress",
  notice: "onNotice",
  estimate: "onEstimate",
  point: "onPoint",
  update: "onUpdate",
};

let compiling: Promise<WebAssembly.Module> | undefined;
let keysMade = 0;

export function newKey(): number {
  return ++keysMade;
}

export function compileModule(): Promise<WebAssembly.Module> {
  return (compiling ??= (async () => {
    const text = atob(packedModule);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compile(await new Response(bytes).arrayBuffer());
  })());
}

/** JSON would turn NaN into null, which the bridge reads as absent. */
function exactly(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new SkirmishError({ code: "bad-input", message: `\`${key}\` is ${value}` });
  return typeof value === "bigint" ? value.toString() : value;
}

/** A call with the caller's options, less the callbacks and the signal, under the bridge's names. */
export function makeCall(operation: string, options: object = {}, files?: Files): Call {
  const entries = Object.entries(options as Record<string, unknown>)
    .filter(([name]) => name !== "signal" && !Object.values(CALLBACKS).includes(name))
    .map(([name, value]) => [name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`), value]);
  return { operation, json: JSON.stringify(Object.fromEntries(entries), exactly), files };
}

export function listenerFor(work: Work): Listener {
  const callbacks = work as Record<string, ((value: unknown) => void) | undefined>;
  return (kind, text) => {
    if (kind in CALLBACKS) callbacks[CALLBACKS[kind as keyof typeof CALLBACKS]]?.(JSON.parse(text));
  };
}

export class Host {
  private readonly pool: Pool | undefined;
  private local: Promise<Runner> | undefined;
  private closed = false;

  constructor(
    private readonly module: WebAssembly.Module,
    readonly workers: number,
    private readonly memory: number | undefined,
  ) {
    if (workers > 0) this.pool = new Pool(workers, module, memory);
  }

  checkOpen(): void {
    if (this.closed) throw closedError("Skirmish");
  }

  /** Odds in slices take a little longer, so they are asked for only to give estimates or to spare this thread. */
  sliced(options: EstimateOptions): EstimateOptions & { sliced: boolean } {
    return { ...options, sliced: !this.pool || options.onEstimate !== undefined };
  }

  /** The engine on this thread, or a new one if that has crashed. */
  async localRunner(): Promise<Runner> {
    this.checkOpen();
    this.local ??= Engine.start(this.module, this.memory).then((engine) => new Runner(engine));
    const runner = await this.local;
    if (!runner.engine.crash) return runner;
    this.local = undefined;
    return this.localRunner();
  }

  async run(job: Job, work: Work = {}, listen = listenerFor(work)): Promise<string> {
    const check = () => {
      this.checkOpen();
      if (work.signal?.aborted) throw abortReason(work.signal);
    };
    check();
    if (this.pool) return this.pool.run(job, listen, work.signal);
    const slices = (await this.localRunner()).run(job, (kind, text) => {
      listen(kind, text);
      check();
    });
    try {
      for (let since = performance.now(); ;) {
        check();
        const slice = slices.next();
        if (slice.done) return slice.value;
        if (performance.now() - since < TURN_MILLISECONDS) continue;
        await new Promise((resume) => setTimeout(resume));
        since = performance.now();
      }
    } finally {
      slices.return("");
    }
  }

  close(): void {
    this.closed = true;
    this.local = undefined;
    this.pool?.close();
  }
}
