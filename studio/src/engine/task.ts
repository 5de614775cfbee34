// A piece of the library's work as a view sees it: running, stopped, failed or done, with its latest value.

import { signal } from '@preact/signals';
import { useEffect, useMemo } from 'preact/hooks';
import type { OddsOptions } from 'skirmish';
import { store } from '../app/state';

/** What each piece of work on a stranger's fight may take, until the user lifts the budget. */
export const LINK_BUDGET = { seconds: 10, memory: 256 * 2 ** 20 };

export type Status = 'idle' | 'running' | 'done' | 'stopped' | 'over budget' | 'failed';

export interface TaskState<T> {
  status: Status;
  value?: T;
  /** The value is left over from an earlier run. */
  stale: boolean;
  error?: unknown;
}

/** `work` is to be passed to the library. `show` gives the view a value before the last one. */
export type Job<T> = (work: OddsOptions, show: (soFar: T) => void) => Promise<T>;

export class Task<T> {
  readonly state = signal<TaskState<T>>({ status: 'idle', stale: false });
  readonly progress = signal<{ stage: string; done: number; total: number } | undefined>(undefined);
  private controller = new AbortController();
  private job: Job<T> | undefined;

  /** Work that is not on the open fight does not come under a link's budget. */
  constructor(private readonly subject: 'the open fight' | 'something else' = 'the open fight') {}

  /** Drops any earlier run. A `delay` lets typing go on without starting work that the next key outdates. */
  start(job: Job<T>, delay = 0): void {
    this.end('running', { stale: true });
    this.job = job;
    const { signal: dropped } = (this.controller = new AbortController());
    const run = () => {
      if (!dropped.aborted) void this.run(job, dropped);
    };
    if (delay > 0) setTimeout(run, delay);
    else run();
  }

  restart(): void {
    if (this.job) this.start(this.job);
  }

  stop(): void {
    this.end('stopped');
  }

  /** Drops the run, and keeps the value as that of an earlier version. */
  outdate(): void {
    this.end('idle', { stale: true });
  }

  clear(): void {
    this.end('idle', { value: undefined, stale: false });
  }

  private async run(job: Job<T>, dropped: AbortSignal): Promise<void> {
    const budget =
      this.subject === 'the open fight' && store.current.peek().fromLink ? LINK_BUDGET : undefined;
    const timer = budget && setTimeout(() => this.end('over budget'), budget.seconds * 1000);
    dropped.addEventListener('abort', () => clearTimeout(timer));
    const work: OddsOptions = {
      signal: dropped,
      memory: budget?.memory,
      onProgress: (progress) => {
        if (!dropped.aborted) this.progress.value = progress;
      },
    };
    try {
      const value = await job(work, (soFar) => {
        if (!dropped.aborted) this.state.value = { status: 'running', value: soFar, stale: false };
      });
      if (!dropped.aborted) this.end('done', { value, stale: false });
    } catch (error) {
      if (!dropped.aborted) this.end('failed', { error });
    }
  }

  private end(status: Status, change: Partial<TaskState<T>> = {}): void {
    this.controller.abort();
    this.progress.value = undefined;
    this.state.value = { ...this.state.peek(), status, error: undefined, ...change };
  }
}

/** Runs `job` whenever `inputs` change, for as long as the component is shown. Without one, it waits. */
export function useTask<T>(job: Job<T> | undefined, inputs: readonly unknown[], delay = 0): Task<T> {
  const task = useMemo(() => new Task<T>(), []);
  useEffect(() => {
    if (job) task.start(job, delay);
    return () => task.outdate();
  }, [job === undefined, ...inputs]);
  return task;
}
