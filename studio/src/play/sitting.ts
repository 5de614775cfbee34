// The game in progress. It outlasts the Play view, so that looking at the odds does not end it.

import { signal } from '@preact/signals';
import type { BattleOptions, Fight } from 'skirmish';
import { showAnswer, store } from '../app/state';
import { isFiles } from '../document/fight';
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
  /** The version being played, or what to say of the record that is. */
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
  const { files, main, edited } = battle.source;
  const all = Object.entries(files).flatMap(([path, text]) =>
    typeof text === 'string' ? [{ name: path, text }] : [],
  );
  const own = all.toSorted((a, b) => Number(b.name === main) - Number(a.name === main));
  // Files that flags changed are not the fight that was played, so they are not opened as if they were.
  const opens = !edited && isFiles(own) && own.length === Object.keys(files).length;
  if (opens) store.add(own);
  starting.clear();
  sit({
    game: new Game(battle, true),
    of: opens ? `This is the record ${name}.` : `This is the record ${name}. Its fight is not the open one.`,
  });
  showAnswer('Play');
}
