// The open fight, loaded and worked out again after every edit.

import { computed, effect, signal, untracked } from '@preact/signals';
import { type Fight, type Notice, type Odds, type OddsOptions, type Setting, SkirmishError } from 'skirmish';
import { store } from '../app/state';
import { load } from './engine';
import { Task } from './task';

export const loading = new Task<Fight>();
export const odds = new Task<Odds>();
const listing = new Task<Setting[]>();

/** Every formula of the latest version that loaded, after `like` and includes. */
export const settings = computed(() => listing.state.value.value ?? []);
export const hasFreshSettings = computed(() => listing.state.value.status === 'done');

/** The fight as it is written now; undefined while it loads or has an error. */
export const fight = computed(() => (loading.state.value.stale ? undefined : loading.state.value.value));

/** The latest version that loaded, for names and lists that should not vanish at a slip of the keys. */
export const lastFight = computed(() => loading.state.value.value);

/** `fight`, once its verdict is in. Further work waits for this, so the verdict comes first. */
export const settledFight = computed(() => {
  const { status, stale } = odds.state.value;
  return (status === 'done' || status === 'stopped') && !stale ? fight.value : undefined;
});

export interface Problem extends Notice {
  severity: 'error' | 'warning';
}

/** Errors in the files and warnings about them. They stay while the next version loads, so as not to flicker. */
export const problems = signal<Problem[]>([]);

function findProblems(): void {
  if (loading.state.value.status === 'running') return;
  const error = loading.state.value.error ?? odds.state.value.error;
  const found: Problem[] = (fight.value?.warnings ?? []).map((notice) => ({
    ...notice,
    severity: 'warning',
  }));
  if (error instanceof SkirmishError && isInFiles(error)) {
    found.unshift({ ...error.toJSON(), severity: 'error' });
  }
  if (JSON.stringify(found) !== JSON.stringify(problems.peek())) problems.value = found;
}

/** Whether an error is the fault of what is written, and so is listed under the fight. */
export function isInFiles(error: unknown): boolean {
  return (
    error instanceof SkirmishError &&
    (error.line > 0 || error.code === 'bad-input' || error.code === 'missing-file')
  );
}

/** A 5e encounter is never small enough to solve, and a game master needs it only to within a point. */
function optionsFor({ names: { measures } }: Fight): OddsOptions {
  const isEncounter =
    ['drops', 'dies', 'xp'].every((name) => measures.includes(name)) || measures.includes('dies_2');
  return isEncounter ? { approach: 'simulate', fights: 10_000 } : {};
}

export function followEdits(): void {
  let opening = -1;
  effect(() => {
    const [files, now] = [store.files.value, store.openings.value];
    untracked(() => {
      if (now !== opening) {
        loading.clear();
        odds.clear();
        listing.clear();
        problems.value = [];
      }
      opening = now;
      loading.start((work) => load(files, work));
    });
  });
  effect(() => {
    const current = fight.value;
    untracked(() => {
      if (current)
        odds.start((work, show) => current.odds({ ...work, ...optionsFor(current), onEstimate: show }));
      else odds.outdate();
      if (current) listing.start(({ signal: dropped }) => current.settings({ signal: dropped }));
      else listing.outdate();
    });
  });
  effect(findProblems);
}
