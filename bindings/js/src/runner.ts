// Runs jobs on one engine: in a worker, or on the caller's thread if there are no workers.
import type { Call, Engine, Listener, Session } from "./engine.js";

/** A call, and the calls that bring a new session to the point where it can be made. */
export interface Job {
  /** Jobs with one key share a history that only grows, so a session can serve the next of them. */
  key?: number;
  history: Call[];
  call: Call;
  /** Its session holds work that later jobs reuse, such as a solved fight. */
  precious?: boolean;
}

interface KeptSession {
  session: Session;
  /** How much of the history it has been through. */
  length: number;
}

const KEPT_SESSIONS = 4;
const PROGRESS_MILLISECONDS = 50;
const MORE: Call = { operation: "more", json: "{}" };

function throttled(listen: Listener): Listener {
  let latest = -Infinity;
  return (kind, text) => {
    if (kind === "progress") {
      if (performance.now() - latest < PROGRESS_MILLISECONDS) return;
      latest = performance.now();
    }
    listen(kind, text);
  };
}

export class Runner {
  private readonly kept = new Map<number, KeptSession>();

  constructor(readonly engine: Engine) {}

  /** Yields between slices of the work, and returns the reply. */
  *run({ key, history, call }: Job, listener: Listener): Generator<void, string> {
    const listen = throttled(listener);
    const { session, length } = this.take(key, history.length);
    let reusable = false;
    try {
      for (const earlier of history.slice(length))
        session.call(earlier, (kind, text) => (kind === "notice" ? undefined : listen(kind, text)));
      let reply = session.call(call, listen);
      for (; reply === UNFINISHED; reply = session.call(MORE, listen)) yield;
      reusable = true;
      return reply;
    } finally {
      if (reusable && key !== undefined) this.keep(key, { session, length: history.length });
      else session.close();
    }
  }

  private take(key: number | undefined, length: number): KeptSession {
    const kept = key === undefined ? undefined : this.kept.get(key);
    if (key !== undefined) this.kept.delete(key);
    if (kept && kept.length <= length) return kept;
    kept?.session.close();
    return { session: this.engine.open(), length: 0 };
  }

  private keep(key: number, kept: KeptSession): void {
    this.kept.get(key)?.session.close();
    this.kept.set(key, kept);
    for (const [oldest, { session }] of this.kept) {
      if (this.kept.size <= KEPT_SESSIONS) break;
      session.close();
      this.kept.delete(oldest);
    }
  }
}

/** The reply of an operation that has done one slice, and waits for "more". */
const UNFINISHED = "...";
