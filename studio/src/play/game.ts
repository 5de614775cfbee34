// One fight being played or watched. The library makes every move but the user's; this paces them.

import { signal } from '@preact/signals';
import type { Battle, BattleState, Step, StoryLine } from 'skirmish';
import { Task } from '../engine/task';

const BEAT_MS = 450;
/** When hurrying, how long steps may hold the page's thread at a time. */
const SLICE_MS = 20;
/** A fight that may never end pauses after this many steps. */
const STEPS_UNATTENDED = 10_000;

export type Pace = 'paused' | 'beats' | 'hurried';

export class Game {
  readonly state;
  readonly story = signal<readonly StoryLine[]>([]);
  readonly pace = signal<Pace>('beats');
  /** The step under way, which takes long if perfect play has to be worked out. */
  readonly stepping = new Task<void>();
  /** How long the story was before each of the user's moves. */
  private readonly marks: number[] = [];
  /** Steps that are made but not yet shown. */
  private readonly untold: Step[] = [];
  private steps = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** `replaying`: the battle is a record's, with moves still ahead. */
  constructor(
    readonly battle: Battle,
    private replaying = false,
  ) {
    this.state = signal<BattleState>(battle.state);
    this.runOn(0);
  }

  get isUsersTurn(): boolean {
    return this.state.value.waits && !this.replaying;
  }

  get canUndo(): boolean {
    return this.state.value.can_undo && this.marks.length > 0;
  }

  get hasBegun(): boolean {
    return this.marks.length > 0;
  }

  choose(index: number): void {
    this.stepping.start(() => {
      this.untold.push(this.battle.apply(index));
      this.marks.push(this.story.peek().length);
      this.tell();
      this.runOn(BEAT_MS);
      return Promise.resolve();
    });
  }

  undo(): void {
    this.halt();
    if (this.battle.undo()) this.story.value = this.story.value.slice(0, this.marks.pop());
    this.state.value = this.battle.state;
    this.pace.value = 'beats';
  }

  setPace(pace: Pace): void {
    this.halt();
    this.pace.value = pace;
    this.runOn(0);
  }

  close(): void {
    this.halt();
    this.battle.close();
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.stepping.clear();
    if (this.untold.length > 0) this.tell();
  }

  private get goesOn(): boolean {
    const { outcome, waits } = this.battle.state;
    return outcome === 'open' && (this.replaying || !waits);
  }

  private runOn(delay: number): void {
    if (!this.goesOn || this.pace.peek() === 'paused') return;
    const still = this.pace.peek() === 'hurried' || matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.timer = setTimeout(
      () => this.stepping.start((work) => this.advance(work.signal, still)),
      still ? 0 : delay,
    );
  }

  /** Steps up to the next move that the story tells, or for one slice of time. */
  private async advance(dropped: AbortSignal | undefined, hurried: boolean): Promise<void> {
    const until = performance.now() + SLICE_MS;
    const hasMove = () => this.untold.at(-1)?.story.some(({ depth }) => depth > 0);
    try {
      while (this.goesOn && performance.now() < until && (hurried || !hasMove())) {
        const recorded = this.replaying ? this.battle.replay() : null;
        if (this.replaying && !recorded) this.replaying = false;
        else this.untold.push(recorded ?? (await this.battle.step({ signal: dropped })));
        if (++this.steps % STEPS_UNATTENDED === 0) this.pace.value = 'paused';
      }
    } finally {
      if (!dropped?.aborted) this.tell();
    }
    if (!dropped?.aborted) this.runOn(BEAT_MS);
  }

  private tell(): void {
    this.story.value = this.story.peek().concat(this.untold.splice(0).flatMap(({ story }) => story));
    this.state.value = { ...this.battle.state };
  }
}
