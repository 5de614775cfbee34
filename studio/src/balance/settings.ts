// What the user has asked of Balance. It outlasts the view, and starts afresh with each fight.

import { signal } from '@preact/signals';
import type { Fight, Work } from 'skirmish';
import { store } from '../app/state';
import { source } from '../cards/source';
import { withFile } from '../document/fight';
import { load } from '../engine/engine';
import type { Axis, Range } from './axis';

export interface Choice extends Range {
  name: string;
}

export interface Settings {
  x?: Choice;
  y?: Choice;
  figure: string;
  relation: '=' | '>=' | '<=';
  /** In percent for a chance. */
  target: string;
}

const INITIAL: Settings = { figure: 'win', relation: '=', target: '70' };

export const settings = signal(INITIAL);
store.openings.subscribe(() => (settings.value = INITIAL));

export function choose(change: Partial<Settings>): void {
  settings.value = { ...settings.value, ...change };
}

/** `fight`, or a copy in which the counts among `axes` are params. The user's file stays as it is. */
export async function variableFight(fight: Fight, axes: Axis[], work: Work): Promise<Fight> {
  const steps = axes.flatMap(({ variable }) => variable.prepare ?? []);
  if (steps.length === 0) return fight;
  const files = store.files.peek();
  const text = steps.reduce((prepared, step) => step(prepared), source.peek().text);
  return load(withFile(files, { name: files[0].name, text }), work);
}
