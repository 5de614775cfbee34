// The game in progress. It outlasts the Play view, so that looking at the odds does not end it.

import { signal } from '@preact/signals';
import type { BattleOptions, Fight } from 'skirmish';
import { showAnswer, store } from '../app/state';
import { engine } from '../engine/engine';
import { Task } from '../engine/task';
import { Game } from './game';

export const WATCH = '';

export interface Seating {
  /** A side, a fighter, or WATCH. */
  as: string;
  opponent: NonNullable<BattleOptions['opponent']>;
}

interface Sitting {
  game: Game;
  /** The version being played, or the name of the record. */
  of: Fight | string;
}

const INITIAL: Seating = { as: 'heroes', opponent: 'as-defined' };

export const seating = signal(INITIAL);
export const sitting = signal<Sitting | undefined>(undefined);
export const starting = new Task<void>();

function sit(next: Sitting | undefined): void {
  sitting.peek()?.game.close();
  sitting.value = next;
}

store.openings.subscribe(() => {
  starting.clear();
  sit(undefined);
  seating.value = INITIAL;
});

/** Starts the fight on new dice. */
export function startGame(fight: Fight): void {
  const { as, opponent } = seating.value;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  starting.start(async ({ signal: dropped, memory }) => {
    const battle = await fight.start({ seed, memory, ...(as === WATCH ? {} : { humans: [as], opponent }) });
    if (dropped?.aborted) battle.close();
    else sit({ game: new Game(battle), of: fight });
  });
}

export async function replayRecord(name: string, record: string): Promise<void> {
  const battle = await (await engine).replay(record, { name });
  starting.clear();
  sit({ game: new Game(battle, true), of: name });
  showAnswer('Play');
}
