// Spreads the points of a sweep or of matchups over the workers. A point is the same wherever it is worked out.
import type { Call } from "./engine.js";
import type { Notice } from "./errors.js";
import { makeCall, newKey, type Host } from "./host.js";
import type { GridOptions, Layout } from "./options.js";
import type { Point } from "./results.js";

/** A batch grows until it takes this long, so that messages cost little and other jobs still get their turn. */
const BATCH_MILLISECONDS = 40;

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
  let next = 0;
  let done = 0;

  function listen(kind: string, text: string): void {
    if (kind === "notice") options.onNotice?.(JSON.parse(text) as Notice);
    if (kind !== "point") return;
    const { index, point } = JSON.parse(text) as { index: number; point: Point };
    options.onPoint?.(point, index, total);
    options.onProgress?.({ stage: "sweeping", done: ++done, total });
  }

  async function work(): Promise<void> {
    for (let count = 1; next < total;) {
      const call = makeCall("work_on_grid", { first: next, count });
      next += count;
      const started = performance.now();
      try {
        saved.push(await host.run({ key, history, call }, { signal }, listen));
      } catch (error) {
        next = total;
        throw error;
      }
      count = performance.now() - started < BATCH_MILLISECONDS ? 2 * count : Math.ceil(count / 2);
      if (host.workers === 0) await new Promise((resume) => setTimeout(resume));
    }
  }

  await Promise.all(Array.from({ length: Math.max(1, host.workers) }, work));
  return host.run({ history, call: makeCall("write_grid", { layout, points: saved.join("") }) }, { signal });
}
