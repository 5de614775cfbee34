// Spreads the points of a grid, or the pieces of an audit, over the workers. Each is the same wherever it is
// worked out.
import type { Call } from "./engine.js";
import type { Notice } from "./errors.js";
import type { Files } from "./files.js";
import { makeCall, newKey, type Host } from "./host.js";
import type { AuditOptions, GridOptions, Layout } from "./options.js";
import type { Audit, Point } from "./results.js";

/** A batch grows until it takes this long, so that messages cost little and other jobs still get their turn. */
const BATCH_MILLISECONDS = 40;

const UPDATE_MILLISECONDS = 250;

async function inBatches(host: Host, total: number, run: (first: number, count: number) => Promise<void>) {
  let next = 0;
  async function work(): Promise<void> {
    for (let count = 1; next < total;) {
      const [first, started] = [next, performance.now()];
      next = Math.min(total, next + count);
      try {
        await run(first, next - first);
      } catch (error) {
        next = total;
        throw error;
      }
      count = performance.now() - started < BATCH_MILLISECONDS ? 2 * count : Math.ceil(count / 2);
      if (host.workers === 0) await new Promise((resume) => setTimeout(resume));
    }
  }
  await Promise.all(Array.from({ length: Math.max(1, host.workers) }, work));
}

/** `history` ends with the call that plans the grid. */
export async function runGrid(
  host: Host,
  history: Call[],
  layout: Layout,
  options: GridOptions,
): Promise<string> {
  const key = newKey();
  const { signal } = options;
  const total = Number(await host.run({ key, history, call: makeCall("count_points") }, { signal }));
  const saved: string[] = [];
  let done = 0;

  function listen(kind: string, text: string): void {
    if (kind === "notice") options.onNotice?.(JSON.parse(text) as Notice);
    if (kind !== "point") return;
    const { index, point } = JSON.parse(text) as { index: number; point: Point };
    options.onPoint?.(point, index, total);
    options.onProgress?.({ stage: "sweeping", done: ++done, total });
  }

  await inBatches(host, total, async (first, count) => {
    const call = makeCall("work_on_grid", { first, count });
    saved.push(await host.run({ key, history, call }, { signal }, listen));
  });
  return host.run({ history, call: makeCall("write_grid", { layout, points: saved.join("") }) }, { signal });
}

export async function runAudit(
  host: Host,
  files: Files,
  layout: Layout | "html",
  options: AuditOptions,
): Promise<string> {
  const [key, history] = [newKey(), [makeCall("audit", options, files)]];
  const run = (operation: string, given?: object) =>
    host.run({ key, history, call: makeCall(operation, given) }, { ...options, onProgress: undefined });
  const total = Number(await run("count_pieces"));
  let [pieces, done, updated] = ["", 0, -Infinity];

  async function update(): Promise<void> {
    if (!options.onUpdate || performance.now() - updated < UPDATE_MILLISECONDS) return;
    updated = Infinity; // one at a time, so that they arrive in order
    options.onUpdate(JSON.parse(await run("write_audit", { pieces })) as Audit);
    updated = performance.now();
  }

  await update();
  await inBatches(host, total, async (first, count) => {
    const saved = await run("work_on_audit", { first, count });
    pieces += saved;
    done += count;
    options.onProgress?.({ stage: "auditing", done, total });
    await update();
  });
  return run("write_audit", layout === "html" ? { pieces, page: true } : { pieces, layout });
}
