// The tables of the Odds view.

import type { Comparison, Details, Difference, Fighter, Odds } from 'skirmish';
import { store } from '../app/state';
import { Button } from '../ui/Button';
import { number, percent, points, signed, tenths } from '../ui/format';
import { Panel, type Tone } from '../ui/surfaces';
import { type Column, CsvButton, Table, TablePanel } from '../ui/Table';
import { pin, pinned } from './pin';
import { isSampled, moveText } from './wording';

export function sideOf(fighters: readonly Fighter[], name: string): Tone {
  return fighters.find((fighter) => fighter.name === name)?.side ?? 'neither';
}

export function Survivors({ odds, fighters }: { odds: Odds; fighters: readonly Fighter[] }) {
  const rows = Object.entries(odds.fighters ?? {});
  return (
    <TablePanel
      title="Who survives"
      rows={rows}
      columns={[
        { heading: 'fighter', value: ([name]) => name },
        { heading: 'survives', value: ([, { survives }]) => survives, format: percent },
      ]}
      bar={([name, { survives }]) => [sideOf(fighters, name), survives]}
    />
  );
}

export function Measures({ odds }: { odds: Odds }) {
  const rows = Object.entries(odds.measures ?? {}).filter(
    ([name]) => !odds.encounter?.measures.includes(name),
  );
  if (rows.length === 0) return null;
  return (
    <TablePanel
      title="Measures at the end"
      rows={rows}
      columns={[
        { heading: 'measure', value: ([name]) => name },
        { heading: 'mean', value: ([, { mean }]) => mean, format: number },
        { heading: 'in a win', value: ([, { if_win }]) => if_win, format: number },
      ]}
    />
  );
}

export function Opening({ odds: { opening } }: { odds: Odds }) {
  if (!opening || (opening.mix?.length ?? 0) > 1) return null;
  return (
    <Panel title="The best opening" note={`${opening.fighter}: ${moveText(opening, opening.fighter)}`} />
  );
}

export function OpeningMix({ odds: { opening } }: { odds: Odds }) {
  if (!opening?.mix || opening.mix.length < 2) return null;
  return (
    <TablePanel
      title="The best opening is a mix"
      note={`Plans are made unseen, so ${opening.fighter} must be hard to guess.`}
      rows={opening.mix}
      columns={[
        { heading: 'move', value: (move) => moveText(move, opening.fighter) },
        { heading: 'how often', value: ({ chance }) => chance, format: percent },
      ]}
      bar={({ chance }) => ['heroes', chance]}
    />
  );
}

export function Waves({ odds }: { odds: Odds }) {
  const rows = (odds.waves ?? []).map((wave, i) => ({ ...wave, number: i + 1 }));
  if (rows.length === 0) return null;
  type Row = (typeof rows)[number];
  const measures = Object.keys(odds.measures ?? {});
  return (
    <TablePanel
      title="Wave by wave"
      note={measures.length > 0 ? 'Measures are means as the wave enters.' : undefined}
      wide={measures.length > 2}
      rows={rows}
      columns={[
        { heading: 'wave', value: (wave) => wave.number },
        ...measures.map((name) => ({
          heading: name,
          value: (wave: Row) => wave.measures[name]?.mean,
          format: number,
        })),
        { heading: 'reached', value: ({ reached }) => reached, format: percent },
      ]}
      bar={({ reached }) => ['heroes', reached]}
    />
  );
}

export function ActionUse({ details, fighters }: { details: Details; fighters: readonly Fighter[] }) {
  const rows = Object.entries(details.fighters).flatMap(([fighter, { actions }]) =>
    Object.entries(actions).map(([action, use]) => ({ fighter, action, ...use })),
  );
  return (
    <TablePanel
      title="What they do"
      note={`Means for one fight. Damage is from ${number(details.fights)} sampled fights, and the bar is its share of the side’s.`}
      rows={rows}
      columns={[
        { heading: 'fighter', value: ({ fighter }) => fighter },
        { heading: 'action', value: ({ action }) => action },
        { heading: 'uses', value: ({ uses }) => uses, format: tenths },
        { heading: 'damage', value: ({ damage }) => damage, format: tenths },
      ]}
      bar={({ fighter, share }) => [sideOf(fighters, fighter), share]}
    />
  );
}

export function Worth({ odds, worth }: { odds: Odds; worth: Details['worth'] }) {
  const format = odds.goal ? signed : points;
  const largest = Math.max(...worth.map(({ change }) => Math.abs(change ?? 0)), Number.MIN_VALUE);
  const amount = (value: number, step: number) => (step < 1 ? `${number(value * 100)}%` : number(value));
  const range: Column<Details['worth'][number]> = {
    heading: '95% range',
    value: ({ interval }) => interval?.map(format).join(' to '),
  };
  return (
    <TablePanel
      title="What a point is worth"
      note={odds.goal ? 'The change in the mean of the goal.' : 'In percentage points of the heroes’ chance.'}
      rows={worth}
      fold={8}
      columns={[
        { heading: 'stat', value: ({ stat }) => stat },
        {
          heading: 'step',
          value: ({ value, step }) => `${amount(value, step)} → ${amount(value + step, step)}`,
        },
        { heading: odds.goal ? 'goal' : 'win', value: ({ change }) => change, format },
        ...(isSampled(odds) ? [range] : []),
      ]}
      bar={
        isSampled(odds)
          ? undefined
          : ({ change }) => [(change ?? 0) > 0 ? 'heroes' : 'monsters', Math.abs(change ?? 0) / largest]
      }
    />
  );
}

export function SincePinned({ comparison }: { comparison: Comparison }) {
  const { win, loss, draw, rounds, goal, measures = {} } = comparison;
  const row =
    (isChance: boolean) =>
    ([name, figure]: [string, Difference | undefined]) =>
      figure && (name !== 'draw' || figure.a + figure.b > 0) ? [{ name, isChance, ...figure }] : [];
  const rows = [
    ...Object.entries({ win, loss, draw }).flatMap(row(true)),
    ...[...Object.entries({ goal, rounds }), ...Object.entries(measures)].flatMap(row(false)),
  ];
  type Row = (typeof rows)[number];
  const level = (value: number, { isChance }: Row) => (isChance ? percent : number)(value);
  const wasSampled = isSampled(comparison.a) || isSampled(comparison.b);
  const change = (value: number, { isChance, significant }: Row) =>
    (isChance ? points : signed)(value) + (wasSampled && !significant ? ', within noise' : '');
  const columns: Column<Row>[] = [
    { heading: 'figure', value: ({ name }) => name },
    { heading: 'pinned', value: ({ a }) => a, format: level },
    { heading: 'now', value: ({ b }) => b, format: level },
    { heading: 'change', value: (each) => each.change, format: change },
  ];
  const table = { title: 'Since the pinned version', rows, columns };
  return (
    <Panel title={table.title} wide tools={<CsvButton {...table} />}>
      <Table {...table} />
      <div class="row">
        <Button icon="pin" onClick={pin}>
          Pin this one instead
        </Button>
        <Button icon="undo" onClick={() => store.edit(pinned.value?.files ?? store.files.value)}>
          Go back to the pinned one
        </Button>
      </div>
    </Panel>
  );
}
