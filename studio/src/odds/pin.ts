// A version of the fight that later ones are compared with.

import { effect, signal, untracked } from '@preact/signals';
import type { Comparison, Fight } from 'skirmish';
import { store } from '../app/state';
import { type Files, sameFiles } from '../document/fight';
import { odds, settledFight } from '../engine/live';
import { Task } from '../engine/task';
import { sampleLike } from './wording';

const PAIRED_FIGHTS = 20_000;

export const pinned = signal<{ fight: Fight; files: Files } | undefined>(undefined);
export const comparison = new Task<Comparison>();

export function pin(): void {
  pinned.value = settledFight.value && { fight: settledFight.value, files: store.files.value };
}

export function followPin(): void {
  store.openings.subscribe(() => (pinned.value = undefined));
  effect(() => {
    const [before, now] = [pinned.value, settledFight.value];
    untracked(() => {
      const options = sampleLike(odds.state.value.value, PAIRED_FIGHTS);
      if (!before || sameFiles(before.files, store.files.value)) comparison.clear();
      else if (now) comparison.start((work) => before.fight.compare(now, { ...work, ...options }));
      else comparison.outdate();
    });
  });
}
