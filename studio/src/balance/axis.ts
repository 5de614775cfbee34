// A range of one variable, and the figures that can be charted against it.

import type { Point } from 'skirmish';
import { number, percent } from '../ui/format';
import type { Variable } from './variables';

export interface Range {
  from: number;
  to: number;
}

export interface Axis extends Range {
  variable: Variable;
  step: number;
}

/** Drops the noise that sums of decimal fractions leave. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

/** The smallest step that is worth trying: 1, or the last decimal place that is written. */
export function grainOf({ value }: Variable): number {
  return 10 ** -(String(value).split('.')[1]?.length ?? 0);
}

/** The least of 1, 2, 5, 10, 20... grains that crosses `span` in `steps`. */
function stepFor(variable: Variable, span: number, steps: number): number {
  const grains = Math.max(1, span / steps / grainOf(variable));
  const power = 10 ** Math.floor(Math.log10(grains));
  return tidy(([1, 2, 5].find((digit) => digit * power >= grains) ?? 10) * power * grainOf(variable));
}

export function rangeAround(variable: Variable): Range {
  const { value, least, unit } = variable;
  const reach = Math.max(Math.abs(value) * 0.6, (unit ? 20 : variable.prepare ? 3 : 5) * grainOf(variable));
  const step = stepFor(variable, 2 * reach, 20);
  const most = unit && value <= 100 ? 100 : Infinity;
  return {
    from: tidy(Math.max(least, Math.floor((value - reach) / step) * step)),
    to: tidy(Math.min(most, Math.ceil((value + reach) / step) * step)),
  };
}

export function axisOf(variable: Variable, range: Range, steps: number): Axis {
  return { variable, ...range, step: stepFor(variable, range.to - range.from, steps) };
}

export function varyText({ variable: { name, unit }, from, to, step }: Axis): string {
  return `${name}=${from}${unit}..${to}${unit}:${step}${unit}`;
}

export function valueOn({ variable: { name, unit } }: Axis, { values }: Pick<Point, 'values'>): number {
  return tidy(Number(values?.[name]) * (unit ? 100 : 1));
}

export interface Figure {
  name: string;
  label: string;
  isChance: boolean;
  of: (point: Point) => number | null | undefined;
  format: (value: number) => string;
}

export function figuresOf(measures: readonly string[], hasGoal: boolean): [Figure, ...Figure[]] {
  const chance = (name: 'win' | 'loss' | 'draw'): Figure => ({
    name,
    label: `chance of a ${name}`,
    isChance: true,
    of: (point) => point[name],
    format: percent,
  });
  const mean = (name: string, of: Figure['of']): Figure => ({
    name,
    label: `mean ${name}`,
    isChance: false,
    of,
    format: number,
  });
  return [
    chance('win'),
    chance('loss'),
    chance('draw'),
    mean('rounds', (point) => point.rounds?.mean),
    ...(hasGoal ? [mean('goal', (point) => point.goal?.mean)] : []),
    ...measures.map((name) => mean(name, (point) => point.measures?.[name]?.mean)),
  ];
}
