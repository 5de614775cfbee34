// Shares jobs among workers. A page from a disk has no shared memory with which to ask a worker to stop, so a
// worker whose job is aborted is ended and replaced.
import { workerSource } from "#worker";
import type { Listener } from "./engine.js";
import { closedError, crashError, SkirmishError } from "./errors.js";
import type { Job } from "./runner.js";
import { startThread, type Thread } from "./threads.js";
import type { Order, Report } from "./worker.js";

/** An aborted job that ends this soon spares its worker, which takes longer to replace. */
const GRACE_MILLISECONDS = 50;

/** A worker gives memory back only by ending. */
const MOST_IDLE_BYTES = 384 << 20;

interface Task {
  job: Job;
  listen: Listener;
  resolve(reply: string): void;
  reject(reason: unknown): void;
}

interface Member {
  thread: Thread<Order, Report>;
  task?: Task;
  /** The keys of its latest jobs, whose sessions it may still have. */
  keys: (number | undefined)[];
}

export function abortReason(signal: AbortSignal): unknown {
  return signal.reason ?? new DOMException("The work was aborted.", "AbortError");
}

export class Pool {
  private readonly members = new Set<Member>();
  private readonly waiting: Task[] = [];
  private closed = false;

  constructor(
    readonly size: number,
    private readonly module: WebAssembly.Module,
    private readonly memory: number | undefined,
  ) {
    this.dispatch();
  }

  run(job: Job, listen: Listener, signal?: AbortSignal): Promise<string> {
    return new Promise((resolve, reject) => {
      let open = true;
      const settle =
        <T>(how: (value: T) => void) =>
        (value: T) => {
          open = false;
          signal?.removeEventListener("abort", onAbort);
          how(value);
        };
      const drop = (reason: unknown) => {
        task.reject(reason);
        this.abandon(task);
      };
      const onAbort = () => signal && drop(abortReason(signal));
      const task: Task = {
        job,
        resolve: settle(resolve),
        reject: settle(reject),
        listen(kind, text) {
          try {
            if (open) listen(kind, text);
          } catch (error) {
            drop(error);
          }
        },
      };
      signal?.addEventListener("abort", onAbort);
      this.waiting.push(task);
      this.dispatch();
    });
  }

  close(): void {
    this.closed = true;
    for (const task of this.waiting.splice(0)) task.reject(closedError("Skirmish"));
    for (const member of this.members) this.dismiss(member, closedError("Skirmish"));
  }

  /** Hands out the waiting tasks, and keeps a worker ready for the next if there is room for one. */
  private dispatch(): void {
    while (!this.closed) {
      const idle = [...this.members].filter((member) => !member.task);
      if (idle.length === 0 && this.members.size < this.size) idle.push(this.hire());
      const task = this.waiting[0];
      const member = idle.find(({ keys }) => keys.includes(task?.job.key)) ?? idle[0];
      if (!member || !task) return;
      this.waiting.shift();
      try {
        member.thread.send({ job: task.job });
      } catch (error) {
        task.reject(error);
        continue;
      }
      member.task = task;
      member.keys = [task.job.key, ...member.keys.slice(0, 8)];
      member.thread.keepAlive(true);
    }
  }

  private hire(): Member {
    const thread = startThread<Order, Report>(workerSource, (cause) => {
      this.dismiss(member, crashError(cause));
      // Only for a task, or a worker that can never start would be replaced for ever.
      if (this.waiting.length > 0) this.dispatch();
    });
    const member: Member = { thread, keys: [] };
    thread.listen((report) => this.receive(member, report));
    thread.send({ module: this.module, memory: this.memory });
    thread.keepAlive(false);
    this.members.add(member);
    return member;
  }

  private dismiss(member: Member, reason?: unknown): void {
    member.task?.reject(reason);
    member.task = undefined;
    member.thread.stop();
    this.members.delete(member);
  }

  private receive(member: Member, report: Report): void {
    const { task } = member;
    if (!task) return;
    if ("kind" in report) return task.listen(report.kind, report.text);
    member.task = undefined;
    member.thread.keepAlive(false);
    if ("reply" in report) task.resolve(report.reply);
    else task.reject(new SkirmishError(report.error));
    const spent = "error" in report && ["crashed", "no-memory"].includes(report.error.code);
    if (spent || (report.bytesHeld > MOST_IDLE_BYTES && !task.job.precious)) this.dismiss(member);
    this.dispatch();
  }

  private abandon(task: Task): void {
    if (this.waiting.includes(task)) this.waiting.splice(this.waiting.indexOf(task), 1);
    const member = [...this.members].find((member) => member.task === task);
    if (!member) return;
    setTimeout(() => {
      if (member.task !== task) return;
      this.dismiss(member);
      this.dispatch();
    }, GRACE_MILLISECONDS);
  }
}
