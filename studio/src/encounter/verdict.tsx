// A game master's verdict: who drops and who dies, and not only who wins.

import type { Odds } from 'skirmish';
import { number, percent, share } from '../ui/format';
import { TablePanel } from '../ui/Table';

type Verdict = NonNullable<Odds['encounter']>;

export function encounterFacts({
  drops,
  falls,
  hp_spent,
  slots_spent,
  rating,
  xp,
}: Verdict): [string, string][] {
  const facts: [string, string | null][] = [
    ['someone drops', drops === null ? null : percent(drops)],
    ['all fall', falls === null ? null : percent(falls)],
    ['hp spent', hp_spent === null ? null : share(hp_spent)],
    ['slots spent', slots_spent === null ? null : share(slots_spent)],
    ['by the book', rating && `${rating}${xp === null ? '' : `, ${number(xp)} XP`}`],
  ];
  return facts.filter((fact): fact is [string, string] => fact[1] !== null);
}

export function DayTable({ day }: { day: NonNullable<Verdict['day']> }) {
  return (
    <TablePanel
      title="Encounter by encounter"
      note="Each row is among the days that reach it."
      wide
      rows={day.map((encounter, i) => ({ ...encounter, number: i + 1 }))}
      columns={[
        { heading: 'encounter', value: (row) => row.number },
        { heading: 'reached', value: (row) => row.reached, format: percent },
        { heading: 'someone drops', value: (row) => row.drops, format: percent },
        { heading: 'someone dies', value: (row) => row.dies, format: percent },
        { heading: 'all fall', value: (row) => row.falls, format: percent },
        { heading: 'hp spent', value: (row) => row.hp_spent, format: share },
        { heading: 'slots spent', value: (row) => row.slots_spent, format: share },
        { heading: 'by the book', value: (row) => row.rating },
        { heading: 'XP', value: (row) => row.xp, format: number },
      ]}
    />
  );
}
