// The 5e encounter builder.

import { useEffect, useState } from 'preact/hooks';
import { TaskStatus } from '../engine/TaskStatus';
import { Button } from '../ui/Button';
import { Select, Stepper, stepped } from '../ui/fields';
import { Message } from '../ui/surfaces';
import { bestiary, restoreBestiary } from './bestiary';
import { building, changePlan, plan, savedPlan } from './building';
import { BestiarySource, MonsterSearch } from './Monsters';
import { Party } from './Party';
import { EMPTY_ENCOUNTER, type Encounter, type Plan, RESTS } from './plan';
import './encounter.css';

function withMonster({ rest, monsters }: Encounter, name: string): Encounter {
  const at = monsters.findIndex((monster) => monster.name === name);
  const count = stepped(monsters[at]?.count ?? '0', 1) ?? '1';
  return { rest, monsters: at < 0 ? [...monsters, { name, count }] : monsters.with(at, { name, count }) };
}

function EncounterCard(props: {
  title: string;
  encounter: Encounter;
  onChange: (encounter: Encounter) => void;
  onRemove?: () => void;
}) {
  const { title, encounter, onChange, onRemove } = props;
  const write = (monsters: Encounter['monsters']) => onChange({ ...encounter, monsters });
  return (
    <div class="card stack encounter" role="group" aria-label={title}>
      {onRemove && (
        <div class="row tight">
          <h3 class="grow">{title}</h3>
          <Button icon="trash" label={`Remove ${title}`} onClick={onRemove} />
        </div>
      )}
      {encounter.monsters.map(({ name, count }, i) => (
        <div key={name} class="row tight">
          <span class="name grow clip">{name}</span>
          <div class="count">
            <Stepper
              label={`number of ${name}`}
              numeric
              least={1}
              value={count}
              onChange={(to) => write(encounter.monsters.with(i, { name, count: to }))}
            />
          </div>
          <Button
            icon="close"
            label={`Remove ${name}`}
            onClick={() => write(encounter.monsters.toSpliced(i, 1))}
          />
        </div>
      ))}
      {encounter.monsters.length === 0 && <p class="muted">No monsters yet. Choose some below.</p>}
    </div>
  );
}

function Day({ day, onChange }: { day: Plan['day']; onChange: (day: Plan['day']) => void }) {
  return (
    <section class="stack monsters" aria-label="The monsters">
      <div class="row">
        <h2 class="eyebrow grow">The monsters</h2>
        {day.at(-1)?.monsters.length !== 0 && (
          <button type="button" class="adder" onClick={() => onChange([...day, EMPTY_ENCOUNTER])}>
            + later encounter
          </button>
        )}
      </div>
      {day.map((encounter, i) => (
        <div key={i} class="stack">
          {i > 0 && (
            <Select
              label={`Before encounter ${i + 1}`}
              value={encounter.rest}
              options={RESTS.map((rest) => [rest, `then ${rest}`])}
              onChange={(rest) => onChange(day.with(i, { ...encounter, rest }))}
            />
          )}
          <EncounterCard
            title={`Encounter ${i + 1}`}
            encounter={encounter}
            onChange={(changed) => onChange(day.with(i, changed))}
            onRemove={day.length > 1 ? () => onChange(day.toSpliced(i, 1)) : undefined}
          />
        </div>
      ))}
    </section>
  );
}

export function EncounterView() {
  useEffect(restoreBestiary, []);
  const [chosen, setChosen] = useState<{ index: number; of: number }>();
  const { value: book, status } = bestiary.state.value;
  if (!plan.value) return null;
  const { party, day } = plan.value;
  // Monsters go to the last encounter, unless another was chosen since the day last grew or shrank.
  const target = chosen?.of === day.length ? chosen.index : day.length - 1;
  const add = (name: string) =>
    changePlan({ party, day: day.with(target, withMonster(day[target] ?? EMPTY_ENCOUNTER, name)) });

  if (!book) {
    return (
      <section class="panel" aria-label="Bestiary">
        <h2>The builder needs a bestiary</h2>
        {(book === null || status !== 'running') && <BestiarySource />}
        <TaskStatus task={bestiary} doing="Reading the bestiary" />
      </section>
    );
  }
  return (
    <div class="stack cards">
      {savedPlan.value?.isEdited && (
        <Message kind="warning">
          This fight has been changed under Cards or Text. A change here writes it anew, and Undo brings yours
          back.
        </Message>
      )}
      <Party
        party={party}
        classes={book.classes}
        onChange={(changed) => changePlan({ party: changed, day })}
      />
      <Day day={day} onChange={(changed) => changePlan({ party, day: changed })} />
      {building.state.value.status !== 'running' && <TaskStatus task={building} doing="Writing the fight" />}
      <section class="stack" aria-label="Bestiary">
        <div class="row">
          <h2 class="eyebrow grow">Bestiary</h2>
          {day.length > 1 && (
            <Select
              label="Where monsters are added"
              value={String(target)}
              options={day.map((_, i) => [String(i), `add to encounter ${i + 1}`])}
              onChange={(index) => setChosen({ index: Number(index), of: day.length })}
            />
          )}
        </div>
        <MonsterSearch monsters={book.monsters} onAdd={add} />
        <details>
          <summary class="note">Use another bestiary</summary>
          <BestiarySource />
        </details>
        <TaskStatus task={bestiary} doing="Reading the bestiary" />
      </section>
    </div>
  );
}
