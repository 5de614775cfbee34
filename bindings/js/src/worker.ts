// The program of each worker. It is bundled apart and inlined as text, so that no file has to be served.
import { Engine } from "./engine.js";
import { crashError, SkirmishError, type ErrorCode, type Notice } from "./errors.js";
import { Runner, type Job } from "./runner.js";
import { parentPort } from "./threads.js";

export type Order = { module: WebAssembly.Module; memory: number | undefined } | { job: Job };

export type Report =
  | { kind: string; text: string }
  | { reply: string; bytesHeld: number }
  | { error: Notice & { code: ErrorCode }; bytesHeld: number };

const port = parentPort<Report, Order>();
let starting: Promise<Runner> | undefined;

async function work(job: Job): Promise<void> {
  let runner: Runner | undefined;
  try {
    runner = await starting;
    if (!runner) throw new Error("a job came before the module");
    const slices = runner.run(job, (kind, text) => port.send({ kind, text }));
    let slice = slices.next();
    while (!slice.done) slice = slices.next();
    port.send({ reply: slice.value, bytesHeld: runner.engine.bytesHeld });
  } catch (cause) {
    const error = cause instanceof SkirmishError ? cause : crashError(cause);
    port.send({ error: error.toJSON(), bytesHeld: runner?.engine.bytesHeld ?? 0 });
  }
}

port.listen((order) => {
  if ("job" in order) void work(order.job);
  else starting = Engine.start(order.module, order.memory).then((engine) => new Runner(engine));
});
