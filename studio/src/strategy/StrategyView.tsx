// Best play: how much skill matters, what the written tactics lose, and short tactics that come close.

import { useState } from 'preact/hooks';
import type { Chance, Fight, Side, Strategy } from 'skirmish';
import { store } from '../app/state';
import { change, setInFile } from '../cards/source';
import { lastFight, settledFight } from '../engine/live';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { AfterVerdict, NoAnswer } from '../odds/waiting';
import { certainty, chanceText, moveText } from '../odds/wording';
import { Button } from '../ui/Button';
import { number, percent, tenths } from '../ui/format';
import { Empty, Message, Panel } from '../ui/surfaces';
import { type Column, TablePanel } from '../ui/Table';
import { Tabs } from '../ui/Tabs';
import { toast } from '../ui/toasts';
import { sameName } from '../yaml/data';
import { parse } from '../yaml/tree';

const PAUSE_MS = 300;
const SIDES: readonly Side[] = ['heroes', 'monsters'];

/** With a goal, perfect play is after that and not the win, so the tables show it too. */
function worthColumns<Row extends { win: number | null; goal?: number | null }>(
  rows: readonly Row[],
): Column<Row>[] {
  const goal: Column<Row>[] = rows.some((row) => typeof row.goal === 'number')
    ? [{ heading: 'goal', value: (row) => row.goal, format: number }]
    : [];
  return [...goal, { heading: 'heroes win', value: ({ win }) => win, format: percent }];
}

function SkillGap({ strategy }: { strategy: Strategy }) {
  const { random, written, distilled, best, method } = strategy;
  const plays: [string, Chance | null | undefined][] = [
    ['at random', random],
    ['as written', written],
    ['as distilled', distilled],
    [method === 'searched' ? 'as learned' : 'perfectly', best],
  ];
  const rows = plays.flatMap(([play, chance]) => (chance ? [{ play, ...chance }] : []));
  type Row = (typeof rows)[number];
  return (
    <TablePanel
      title="How much skill matters"
      wide
      rows={rows}
      columns={[
        { heading: `the ${strategy.side} play`, value: ({ play }) => play },
        ...(best.goal ? [{ heading: 'goal', value: ({ goal }: Row) => goal?.mean, format: number }] : []),
        { heading: 'heroes win', value: ({ win }) => win, format: (_, row) => chanceText(row) },
        { heading: 'how sure', value: certainty },
      ]}
      bar={({ win }) => ['heroes', win]}
    />
  );
}

function Findings({ strategy: { mistakes, written, opening, line, actions, best } }: { strategy: Strategy }) {
  const cost = (value: number) => (best.goal ? number(value) : tenths(value * 100));
  return (
    <>
      {written && mistakes?.length === 0 && (
        <Panel wide title="The costliest mistakes" note="None was found in the written tactics." />
      )}
      {mistakes && mistakes.length > 0 && (
        <TablePanel
          title="The costliest mistakes"
          note={`In the written tactics. The cost is in ${best.goal ? 'the goal’s units' : 'percentage points'}, over a whole fight.`}
          wide
          rows={mistakes}
          columns={[
            { heading: 'mistake', value: ({ text }) => text },
            { heading: 'times', value: ({ times }) => times, format: tenths },
            { heading: 'cost', value: (mistake) => mistake.cost, format: cost },
          ]}
        />
      )}
      <div class="stack">
        {opening && (
          <TablePanel
            title={`First move of ${opening.fighter}`}
            note="With best play after it."
            rows={opening.moves}
            columns={[
              { heading: 'move', value: (move) => moveText(move, opening.fighter) },
              ...(opening.moves.some(({ chance }) => chance && chance < 1)
                ? [
                    {
                      heading: 'how often',
                      value: (move: { chance?: number }) => move.chance,
                      format: percent,
                    },
                  ]
                : []),
              ...worthColumns(opening.moves),
            ]}
          />
        )}
        {actions && (
          <TablePanel
            title="Actions in best play"
            rows={actions}
            columns={[
              { heading: 'fighter', value: ({ fighter }) => fighter },
              { heading: 'action', value: ({ action }) => action },
              { heading: 'is best', value: (action) => action.best },
              { heading: 'uses', value: ({ uses }) => uses, format: tenths },
            ]}
          />
        )}
      </div>
      {line && (
        <TablePanel
          title="A well-played fight"
          note={
            line.cut_short
              ? 'It goes on after these moves.'
              : `It ends in a ${line.outcome} for the heroes in round ${line.rounds}.`
          }
          rows={line.moves}
          columns={[
            { heading: 'round', value: ({ round }) => round },
            { heading: 'move', value: (move) => `${move.fighter}: ${moveText(move, move.fighter)}` },
            ...worthColumns(line.moves),
          ]}
        />
      )}
    </>
  );
}

/** Tactics are written on a definition, so those of a numbered fighter go to all of its kind. */
function applyTactics(fight: Fight, tactics: Record<string, string>): void {
  const edit = (text: string) =>
    Object.entries(tactics).reduce((edited, [who, rules]) => {
      const name = fight.fighters.find((fighter) => sameName(fighter.name, who))?.definition ?? who;
      return setInFile(edited, ['fighters', name, 'tactics'], parse(rules).data);
    }, text);
  if (change(edit)) toast('The tactics are written into the fight.', { undo: () => store.undo() });
}

function Distilled({
  strategy: { tactics = {}, distilled },
  onApply,
}: {
  strategy: Strategy;
  onApply?: () => void;
}) {
  if (!distilled) return null;
  const apply = (
    <Button kind="primary" disabled={!onApply} onClick={() => onApply?.()}>
      Apply
    </Button>
  );
  return (
    <Panel
      title="Distilled tactics"
      note={`A few rules that come near best play. With them the heroes win ${chanceText(distilled)}.`}
      wide
      tools={apply}
    >
      {Object.entries(tactics).map(([who, rules]) => (
        <pre key={who} tabIndex={0}>
          <b>{who}</b>
          {`\n${rules.trimEnd()}`}
        </pre>
      ))}
    </Panel>
  );
}

export function StrategyView() {
  const fight = settledFight.value;
  const [chosen, setChosen] = useState<Side>('heroes');
  const sides = SIDES.filter((side) =>
    lastFight.value?.fighters.some((fighter) => fighter.side === side && fighter.has_choices),
  );
  const who = sides.includes(chosen) ? chosen : sides[0];
  const task = useTask<Strategy>(
    fight &&
      who &&
      (async (work, show) => {
        show(await fight.strategy({ ...work, who }));
        return fight.strategy({ ...work, who, distill: true });
      }),
    [fight, who],
    PAUSE_MS,
  );
  const { value: strategy, stale } = task.state.value;

  if (!lastFight.value) return <NoAnswer />;
  if (!who)
    return (
      <Empty
        title="Nobody has a choice to make"
        text="Give a fighter a second action, and this shows when each is the better one."
      />
    );
  const onApply = fight && !stale ? () => applyTactics(fight, strategy?.tactics ?? {}) : undefined;
  return (
    <div class="stack">
      <div class="row">
        <span class="muted">Best play for the</span>
        <Tabs pills label="Side" tabs={sides} selected={who} onSelect={setChosen} />
        <span class="grow" />
        <AfterVerdict />
        <TaskStatus task={task} doing={strategy && !stale ? 'Distilling tactics' : 'Finding best play'} />
      </div>
      {strategy?.method === 'searched' && (
        <Message kind="warning">
          This fight is too large to solve, so a learned player stands in. Perfect play may do better.
        </Message>
      )}
      {strategy && (
        <div class={stale ? 'panels stale' : 'panels'}>
          <SkillGap strategy={strategy} />
          <Distilled strategy={strategy} onApply={onApply} />
          <Findings strategy={strategy} />
        </div>
      )}
    </div>
  );
}
