// Workers, alike in browsers and in Node. Node's module is asked for at run time, so that bundlers never see it.

export interface Port<Sent, Received> {
  send(message: Sent): void;
  listen(receive: (message: Received) => void): void;
}

export interface Thread<Sent, Received> extends Port<Sent, Received> {
  /** Whether it keeps Node's process from ending. */
  keepAlive(alive: boolean): void;
  stop(): void;
}

interface NodePort {
  postMessage(message: unknown): void;
  on(event: string, receive: (value: never) => void): void;
}

interface NodeThreads {
  parentPort: NodePort;
  Worker: new (
    source: string,
    options: object,
  ) => NodePort & { ref(): void; unref(): void; terminate(): Promise<number> };
}

function nodeThreads(): NodeThreads {
  const { process } = globalThis as unknown as { process: { getBuiltinModule(name: string): NodeThreads } };
  return process.getBuiltinModule("node:worker_threads");
}

export function parentPort<Sent, Received>(): Port<Sent, Received> {
  if (typeof postMessage === "function")
    return {
      send: (message) => postMessage(message),
      listen: (receive) => addEventListener("message", (event) => receive(event.data as Received)),
    };
  const port = nodeThreads().parentPort;
  return { send: (message) => port.postMessage(message), listen: (receive) => port.on("message", receive) };
}

const addresses = new Map<string, string>();

export function startThread<Sent, Received>(
  source: string,
  fail: (cause: unknown) => void,
): Thread<Sent, Received> {
  if (typeof Worker === "function") {
    const address =
      addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    addresses.set(source, address);
    const worker = new Worker(address);
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message || "a worker could not start");
    };
    return {
      send: (message) => worker.postMessage(message),
      listen: (receive) => (worker.onmessage = (event) => receive(event.data as Received)),
      keepAlive: () => undefined,
      stop: () => worker.terminate(),
    };
  }
  const worker = new (nodeThreads().Worker)(source, { eval: true, execArgv: [] });
  worker.on("error", fail);
  return {
    send: (message) => worker.postMessage(message),
    listen: (receive) => worker.on("message", receive),
    keepAlive: (alive) => (alive ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
}

export function coreCount(): number {
  if (typeof navigator === "object") return navigator.hardwareConcurrency || 1;
  const { process } = globalThis as unknown as {
    process: { getBuiltinModule(name: string): { availableParallelism(): number } };
  };
  return process.getBuiltinModule("node:os").availableParallelism();
}
