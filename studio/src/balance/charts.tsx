import * as Plot from '@observablehq/plot';
import { useCallback } from 'preact/hooks';
import type { Point } from 'skirmish';
import { Chart } from '../ui/Chart';
import { number } from '../ui/format';
import { type Axis, type Figure, valueOn } from './axis';

interface Props {
  points: readonly Point[];
  figure: Figure;
  x: Axis;
}

function scaleOf({ variable: { label, unit }, step }: Axis): Plot.ScaleOptions {
  const tickFormat = (value: number) => (step < 1 || Number.isInteger(value) ? number(value) + unit : '');
  return { label, labelAnchor: 'center', labelArrow: 'none', tickSize: 0, tickFormat };
}

function tipFor(point: Point, figure: Figure, axes: Axis[]): string {
  const values = axes.map(
    (axis) => `${axis.variable.label} ${number(valueOn(axis, point))}${axis.variable.unit}`,
  );
  return [...values, `${figure.label} ${figure.format(figure.of(point) ?? NaN)}`].join('\n');
}

export function Curve({
  points,
  figure,
  x,
  now,
  target,
}: Props & { now: number; target: number | undefined }) {
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const at = { x: (point: Point) => valueOn(x, point), y: figure.of };
      const hasBand = figure.name === 'win' && points.some(({ interval }) => interval);
      const edge = (i: 0 | 1) => (point: Point) => point.interval?.[i] ?? point.win;
      const here = now >= x.from && now <= x.to ? [now] : [];
      const aim = target === undefined ? [] : [target];
      return {
        marginTop: 22,
        marginLeft: 44,
        x: { ...scaleOf(x), domain: [x.from, x.to], ticks: Math.floor(width / 70) },
        y: {
          label: null,
          grid: true,
          ticks: 5,
          tickSize: 0,
          ...(figure.isChance ? { domain: [0, 1], tickFormat: '%' } : { zero: true }),
        },
        marks: [
          hasBand
            ? Plot.areaY(points, {
                x: at.x,
                y1: edge(0),
                y2: edge(1),
                fill: 'var(--heroes)',
                fillOpacity: 0.2,
              })
            : null,
          Plot.ruleY(aim, { stroke: 'var(--monsters)', strokeDasharray: '5 4', strokeWidth: 1.5 }),
          Plot.text(aim, {
            y: Plot.identity,
            text: () => 'target',
            frameAnchor: 'right',
            dy: -8,
            fill: 'var(--monsters-ink)',
          }),
          Plot.ruleX(here, { stroke: 'var(--ink)', strokeOpacity: 0.5 }),
          Plot.text(here, {
            x: Plot.identity,
            text: () => 'now',
            frameAnchor: 'top',
            dy: -15,
            fill: 'var(--ink)',
          }),
          Plot.line(points, { ...at, stroke: 'var(--heroes)', strokeWidth: 2.5 }),
          Plot.dot(points, { ...at, fill: 'var(--heroes)', r: points.length > 30 ? 2 : 3.5 }),
          Plot.tip(points, Plot.pointerX({ ...at, title: (point: Point) => tipFor(point, figure, [x]) })),
        ],
      };
    },
    [points, figure.name, x, now, target],
  );
  return (
    <Chart
      label={`The ${figure.label} against ${x.variable.label}, as a curve`}
      height={280}
      options={options}
    />
  );
}

/** Each stays light enough for the dark figures that are written on it. */
const SCALE = { monsters: '#ee8a3c', even: '#f3f1ec', heroes: '#5a9ff0', ink: '#14161a' };

export function HeatMap({ points, figure, x, y, now }: Props & { y: Axis; now: [number, number] }) {
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const centre = (axis: Axis) => (point: Point) => valueOn(axis, point);
      const edge = (axis: Axis, sign: number) => (point: Point) =>
        valueOn(axis, point) + (sign * axis.step) / 2;
      const last = ({ from, to, step }: Axis) => from + Math.floor((to - from) / step + 1e-9) * step;
      const domain = (axis: Axis) => [axis.from - axis.step / 2, last(axis) + axis.step / 2];
      const at = { x: centre(x), y: centre(y) };
      const label = (point: Point) =>
        number(
          Number(((figure.of(point) ?? 0) * (figure.isChance ? 100 : 1)).toFixed(figure.isChance ? 0 : 1)),
        );
      const known = points.filter((point) => typeof figure.of(point) === 'number');
      const range =
        figure.name === 'win' ? [SCALE.monsters, SCALE.even, SCALE.heroes] : [SCALE.even, SCALE.heroes];
      const inside = [x, y].every((axis, i) => (now[i] ?? NaN) >= axis.from && (now[i] ?? NaN) <= last(axis));
      return {
        marginLeft: 54,
        x: { ...scaleOf(x), domain: domain(x), ticks: Math.floor(width / 70) },
        y: { ...scaleOf(y), domain: domain(y), ticks: 8 },
        color: { type: 'linear', range, interpolate: 'lab', domain: figure.isChance ? [0, 1] : undefined },
        marks: [
          Plot.rect(known, {
            x1: edge(x, -1),
            x2: edge(x, 1),
            y1: edge(y, -1),
            y2: edge(y, 1),
            fill: figure.of,
            inset: 0.5,
            rx: 2,
          }),
          Plot.text(known, { ...at, text: label, fill: SCALE.ink, fontSize: width < 420 ? 9 : 11 }),
          Plot.dot(inside ? [now] : [], { r: 12, stroke: SCALE.ink, strokeWidth: 1.5 }),
          Plot.tip(known, Plot.pointer({ ...at, title: (point: Point) => tipFor(point, figure, [x, y]) })),
        ],
      };
    },
    [points, figure.name, x, y, ...now],
  );
  const label = `The ${figure.label} against ${x.variable.label} and ${y.variable.label}, as a heat map`;
  return <Chart label={label} height={360} options={options} />;
}
