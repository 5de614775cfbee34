// The WebAssembly module on one thread, and the sessions of its bridge (bindings/bridge/bridge.h).
import { closedError, crashError, SkirmishError } from "./errors.js";
import { findFile, type Files } from "./files.js";

/** One operation of the bridge. It is plain data, so it can be sent to a worker. */
export interface Call {
  operation: string;
  /** As JSON. */
  json: string;
  /** What it may read. */
  files?: Files;
}

/** Hears of progress, notices, estimates and points, and of each "file" that is read. */
export type Listener = (kind: string, text: string) => void;

interface Exports {
  _initialize(): void;
  malloc(size: number): number;
  free(pointer: number): void;
  open(): number;
  skm_bridge_close(session: number): void;
  skm_bridge_call(session: number, operation: number, json: number): number;
  skm_bridge_reply(session: number): number;
  skm_bridge_reply_size(session: number): number;
  skm_bridge_supply(session: number, bytes: number, size: number): number;
}

const PAGE_BYTES = 65536;
const FIRST_PAGES = 128; // as the module is linked
const MOST_PAGES = 32767; // so that no pointer reads as negative
const CHUNK_BYTES = 1 << 16;
const WASI_BAD_FILE = 8;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

function noMemory(): SkirmishError {
  return new SkirmishError({ code: "no-memory", message: "out of memory" });
}

export class Engine {
  /** After a trap nothing in the module's memory can be trusted. */
  crash: SkirmishError | undefined;
  private exports!: Exports;
  private chunk = 0;
  private current: { session: number; files: Files; listen?: Listener; thrown?: [unknown] } | undefined;

  private constructor(private readonly memory: WebAssembly.Memory) {}

  static async start(module: WebAssembly.Module, mostBytes = Infinity): Promise<Engine> {
    const maximum = Math.max(FIRST_PAGES, Math.min(MOST_PAGES, Math.floor(mostBytes / PAGE_BYTES)));
    const engine = new Engine(new WebAssembly.Memory({ initial: FIRST_PAGES, maximum }));
    const instance = await WebAssembly.instantiate(module, {
      env: { memory: engine.memory },
      host: {
        read: (_host: number, path: number) => engine.read(engine.text(path)),
        tell: (_host: number, kind: number, json: number) =>
          engine.tell(engine.text(kind), engine.text(json)),
      },
      wasi_snapshot_preview1: engine.system(),
    });
    engine.exports = instance.exports as unknown as Exports;
    engine.exports._initialize();
    engine.chunk = engine.exports.malloc(CHUNK_BYTES);
    return engine;
  }

  /** WebAssembly's memory grows and never shrinks. */
  get bytesHeld(): number {
    return this.memory.buffer.byteLength;
  }

  open(): Session {
    const pointer = this.guarded(() => this.exports.open());
    if (!pointer) throw noMemory();
    return new Session(this, pointer);
  }

  close(session: number): void {
    if (!this.crash) this.guarded(() => this.exports.skm_bridge_close(session));
  }

  call(session: number, call: Call, listen?: Listener): string {
    if (this.current)
      throw new SkirmishError({ code: "bad-input", message: "a callback cannot call the engine" });
    const current: NonNullable<Engine["current"]> = { session, files: call.files ?? {}, listen };
    // A minifier may write "\0" as the character itself, which does not survive in an HTML page.
    const request = encoder.encode(`${call.operation} ${call.json} `);
    request[call.operation.length] = request[request.length - 1] = 0;
    const pointer = this.guarded(() => this.exports.malloc(request.length));
    if (!pointer) throw noMemory();
    this.current = current;
    const [status, reply] = this.guarded(() => {
      this.bytes().set(request, pointer);
      const status = this.exports.skm_bridge_call(session, pointer, pointer + call.operation.length + 1);
      this.exports.free(pointer);
      const start = this.exports.skm_bridge_reply(session);
      const end = start + this.exports.skm_bridge_reply_size(session);
      return [status, decoder.decode(this.bytes().subarray(start, end))] as const;
    });
    this.current = undefined;
    if (current.thrown) throw current.thrown[0];
    if (status !== 0) throw new SkirmishError(JSON.parse(reply) as SkirmishError);
    return reply;
  }

  private guarded<T>(work: () => T): T {
    if (this.crash) throw this.crash;
    try {
      return work();
    } catch (cause) {
      this.current = undefined;
      throw (this.crash = crashError(cause));
    }
  }

  private bytes(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer);
  }

  private text(pointer: number): string {
    const bytes = this.bytes();
    return decoder.decode(bytes.subarray(pointer, bytes.indexOf(0, pointer)));
  }

  /** An exception must not unwind C's frames, so it cancels the call and is thrown after it. */
  private tell(kind: string, text: string): boolean {
    const current = this.current;
    if (!current || current.thrown) return false;
    try {
      current.listen?.(kind, text);
      return true;
    } catch (error) {
      current.thrown = [error];
      return false;
    }
  }

  private read(path: string): boolean {
    if (!this.current) return false;
    const { files, session } = this.current;
    const name = findFile(files, path);
    const content = name === undefined ? undefined : files[name];
    if (name === undefined || content === undefined || !this.tell("file", name)) return false;
    const bytes = typeof content === "string" ? encoder.encode(content) : content;
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const piece = bytes.subarray(at, at + CHUNK_BYTES);
      this.bytes().set(piece, this.chunk);
      if (!this.exports.skm_bridge_supply(session, this.chunk, piece.length)) return false;
    }
    return true;
  }

  /** The C library's system calls. It gets a clock and random salt for hash tables, but no files. */
  private system(): WebAssembly.ModuleImports {
    const known: WebAssembly.ModuleImports = {
      clock_time_get: (_clock: number, _precision: bigint, result: number) => {
        new DataView(this.memory.buffer).setBigUint64(result, BigInt(Date.now()) * 1000000n, true);
        return 0;
      },
      environ_sizes_get: (count: number, size: number) => {
        this.bytes()
          .fill(0, count, count + 4)
          .fill(0, size, size + 4);
        return 0;
      },
      environ_get: () => 0,
      random_get: (start: number, size: number) => {
        crypto.getRandomValues(this.bytes().subarray(start, start + size));
        return 0;
      },
      proc_exit: (status: number) => {
        throw new Error(`exit status ${status}`);
      },
    };
    return new Proxy(known, { get: (_, name: string) => known[name] ?? (() => WASI_BAD_FILE) });
  }
}

export class Session {
  constructor(
    readonly engine: Engine,
    private pointer: number,
  ) {}

  call(call: Call, listen?: Listener): string {
    if (!this.pointer) throw closedError("battle");
    return this.engine.call(this.pointer, call, listen);
  }

  close(): void {
    if (this.pointer) this.engine.close(this.pointer);
    this.pointer = 0;
  }
}
