// How an answer's certainty, and a move, are put into words.

import type { Chance, Move, Odds, OddsOptions } from 'skirmish';
import { number, percent, sentence, tenths } from '../ui/format';

export function isSampled({ method }: Pick<Chance, 'method'>): boolean {
  return method === 'simulated' || method === 'searched';
}

/** A bound is shown whole, since its low end alone would mislead. */
export function chanceText({ method, win, interval }: Chance): string {
  return method === 'bounded' && interval ? interval.map(percent).join(' to ') : percent(win);
}

export function certainty({ method, error }: Chance): string {
  if (method === 'exact') return 'exact';
  if (method === 'bounded') return 'proved bounds';
  return `±${tenths(Math.max(error * 100, 0.1))}, ${method === 'searched' ? 'learned play' : 'sampled'}`;
}

const LEARNED = {
  lower: 'A learned player stands in for the heroes’ perfect play, which may win more often.',
  upper:
    'A learned player stands in for the monsters’ perfect play, against which the heroes may win less often.',
  neither: 'That is between two learned players, and perfect play may differ either way.',
};

export function methodText(odds: Odds): string {
  const range = odds.interval?.map(percent).join(' and ') ?? '';
  const sample = `${number(odds.fights ?? 0)} sampled fights put the chance of a win between ${range}, with 95% confidence.`;
  const how = {
    exact: `Exact: every way that the fight can go was worked out, over ${number(odds.states ?? 0)} states.`,
    bounded: `Solved, but the chance is only proved to lie between ${range}.`,
    simulated: sample,
    searched: `${sample} ${LEARNED[odds.bound ?? 'neither']}`,
  }[odds.method];
  return odds.note ? `${how} ${sentence(odds.note)}` : how;
}

export function moveText({ action, target }: Move, mover?: string): string {
  if (action === null && target !== null) return `bring in ${target}`;
  return (action ?? 'pass') + (target && target !== mover ? ` on ${target}` : '');
}

/** For further work on a fight whose verdict had to be sampled: spare it the try at solving, and keep it short. */
export function sampleLike(verdict: Odds | undefined, fights: number): OddsOptions {
  if (!verdict || !isSampled(verdict)) return {};
  return { approach: verdict.method === 'searched' ? 'search' : 'simulate', fights };
}
