import * as Plot from '@observablehq/plot';
import { useCallback } from 'preact/hooks';
import type { Details, Fighter, Share } from 'skirmish';
import { barSpan, Chart, MOST_MARKS, wholeTicks } from '../ui/Chart';
import { number, percent } from '../ui/format';
import { Legend } from '../ui/surfaces';
import { type Column, TablePanel } from '../ui/Table';

const MOST_LINES = 16;
const LABEL_HEIGHT = 12;

export function Distribution(props: { title: string; axis: string; note: string; shares: Share[] }) {
  const { title, axis, shares } = props;
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const bars = shares.slice(0, MOST_MARKS);
      const span = barSpan(bars);
      const tip = (share: Share) =>
        `${axis} ${number(share.value)}: ${percent(share.chance)}\nand a win: ${percent(share.win)}`;
      return {
        marginLeft: 36,
        x: {
          label: axis,
          labelAnchor: 'center',
          labelArrow: 'none',
          ...wholeTicks(width),
          insetLeft: bars.length < 4 ? 60 : 0,
          insetRight: bars.length < 4 ? 60 : 0,
        },
        y: { label: null, grid: true, ticks: 4, tickSize: 0, tickFormat: '~%' },
        marks: [
          Plot.rect(bars, { ...span, y1: 'win', y2: 'chance', fill: 'var(--monsters)' }),
          Plot.rect(bars, { ...span, y1: 0, y2: 'win', fill: 'var(--heroes)' }),
          Plot.tip(bars, Plot.pointerX({ x: 'value', y: 'chance', title: tip })),
        ],
      };
    },
    [shares, axis],
  );
  const chart = (
    <>
      <Chart label={`${title}, as bars`} options={options} />
      <Legend
        entries={[
          ['heroes', 'a win'],
          ['monsters', 'a loss or a draw'],
        ]}
      />
    </>
  );
  const columns: Column<Share>[] = [
    { heading: axis, value: ({ value }) => value },
    { heading: 'chance', value: ({ chance }) => chance, format: percent },
    { heading: 'and a win', value: ({ win }) => win, format: percent },
  ];
  const note =
    shares.length > MOST_MARKS ? `${props.note} The chart has the first ${MOST_MARKS} values.` : props.note;
  return <TablePanel title={title} note={note} rows={shares} columns={columns} chart={chart} />;
}

interface HpPoint {
  name: string;
  side: string;
  round: number;
  hp: number;
}

/** Moves the labels at the ends of the lines apart, where they would cover each other. */
function spreadOut(ends: HpPoint[], gap: number): HpPoint[] {
  let floor = 0;
  return ends
    .toSorted((a, b) => a.hp - b.hp)
    .map((end) => {
      const hp = Math.max(end.hp, floor);
      floor = hp + gap;
      return { ...end, hp };
    });
}

export function HpOverTime({ details, fighters }: { details: Details; fighters: readonly Fighter[] }) {
  const lines = fighters.map(({ name, side }) =>
    (details.fighters[name]?.hp ?? [])
      .slice(0, MOST_MARKS)
      .map((hp, round): HpPoint => ({ name, side, round, hp })),
  );
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      const drawn = lines.slice(0, MOST_LINES);
      const all = drawn.flat();
      const top = Math.max(1, ...all.map(({ hp }) => hp));
      const ends = spreadOut(
        drawn.flatMap((line) => line.slice(-1)),
        (top * LABEL_HEIGHT) / 130,
      );
      const ink = ({ side }: HpPoint) => `var(--${side}-ink)`;
      const line = (side: string, strokeDasharray?: string) =>
        Plot.line(
          all.filter((point) => point.side === side),
          { x: 'round', y: 'hp', z: 'name', stroke: `var(--${side})`, strokeWidth: 2, strokeDasharray },
        );
      const tip = ({ name, round, hp }: HpPoint) => `${name}\n${number(hp)} hp after round ${round}`;
      return {
        marginLeft: 40,
        marginRight: 72,
        x: { label: 'round', labelAnchor: 'center', labelArrow: 'none', ...wholeTicks(width - 70) },
        y: { label: null, grid: true, ticks: 4, tickSize: 0, zero: true, tickFormat: '~s' },
        color: { type: 'identity' },
        marks: [
          line('heroes'),
          line('monsters', '5 4'),
          Plot.text(ends, {
            x: 'round',
            y: 'hp',
            text: 'name',
            fill: ink,
            dx: 6,
            textAnchor: 'start',
            lineWidth: 6,
            textOverflow: 'ellipsis',
          }),
          Plot.tip(all, Plot.pointer({ x: 'round', y: 'hp', title: tip })),
        ],
      };
    },
    [details],
  );
  const columns: Column<HpPoint>[] = [
    { heading: 'fighter', value: ({ name }) => name },
    { heading: 'after round', value: ({ round }) => round, format: number },
    { heading: 'mean hp', value: ({ hp }) => hp, format: number },
  ];
  const note = `The mean after each round${lines.length > MOST_LINES ? `, for the first ${MOST_LINES} fighters` : ''}.`;
  const chart = <Chart label="Each fighter's mean hp by round, as lines" height={209} options={options} />;
  return <TablePanel title="Hp over time" note={note} rows={lines.flat()} columns={columns} chart={chart} />;
}
