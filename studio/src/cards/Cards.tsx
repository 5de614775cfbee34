// The fight as a form. It shows the main file, and every change to it is an edit of that file's text.

import { useState } from 'preact/hooks';
import { showFight, store } from '../app/state';
import { lastFight } from '../engine/live';
import { Button } from '../ui/Button';
import { Adder, Field, Input } from '../ui/fields';
import { Empty } from '../ui/surfaces';
import { asList, asText, distinctNames, hasName, keysOf, unusedName } from '../yaml/data';
import { setValue } from '../yaml/edit';
import { addWave, defineFighter } from './additions';
import { DefinitionCards } from './DefinitionCards';
import { FighterCard } from './FighterCard';
import { KeyFields } from './KeyFields';
import { Chip, Pairs } from './lists';
import { removeDefinition } from './references';
import { readEntry, type Roster, type RosterEntry, rostersOf, writeEntry } from './roster';
import { change, fitsCards, namesOf, set, source, valueAt } from './source';
import './cards.css';

/** No name starts with a space. */
const NEW_FIGHTER = ' new';
const MOST_CARDS = 40;

const NUMBERS = [
  {
    key: 'params',
    title: 'Params',
    noun: 'param',
    initial: '1',
    note: 'Numbers that any formula can read by name.',
  },
  {
    key: 'shared',
    title: 'Shared stats',
    noun: 'stat',
    initial: '1',
    note: 'Such as a party’s potions: shared.potions.',
  },
  {
    key: 'measures',
    title: 'Measures',
    noun: 'measure',
    initial: 'count(heroes)',
    note: 'Worked out as a fight ends.',
  },
];

const EDITED_ELSEWHERE = [
  ...['skirmish', 'title', 'include', 'fighters', 'actions', 'statuses', 'heroes', 'monsters', 'waves'],
  ...['elements', 'functions', 'expect', ...NUMBERS.map(({ key }) => key)],
];

function entriesOf({ path, side }: Roster): RosterEntry[] {
  const defined = namesOf('fighters');
  if (valueAt(path) !== undefined || valueAt(['include']) === undefined) {
    return asList(valueAt(path)).map((entry) => readEntry(asText(entry), defined));
  }
  // The list is an included file's.
  const fighters = (lastFight.value?.fighters ?? []).filter((fighter) => fighter.side === side);
  const names = fighters.map(({ definition }) => definition);
  return distinctNames(names).map((name) => ({
    name,
    count: String(names.filter((other) => other === name).length),
  }));
}

function RosterSection({ roster, earlier }: { roster: Roster; earlier: string[] }) {
  const entries = entriesOf(roster);
  const names = entries.map(({ name }) => name);
  const noun = roster.side === 'heroes' ? 'hero' : 'monster';
  const others = namesOf('fighters').filter((name) => !hasName(names, name));

  function withEntry(text: string, index: number, entry: RosterEntry | undefined): string {
    if (!entry && entries.length === 1 && roster.holder) return setValue(text, roster.holder, undefined);
    if (valueAt(roster.path) !== undefined)
      return setValue(text, [...roster.path, index], entry && writeEntry(entry));
    return setValue(
      text,
      roster.path,
      entries.toSpliced(index, 1, ...(entry ? [entry] : [])).map(writeEntry),
    );
  }
  const write = (index: number, entry?: RosterEntry) =>
    change((text) => withEntry(text, index, entry), entry && `count of ${entry.name}`);
  const add = (option: string) =>
    change((text) => {
      const name = option === NEW_FIGHTER ? unusedName(noun, namesOf('fighters')) : option;
      if (option === NEW_FIGHTER)
        text = defineFighter(text, name, roster.side, hasName(namesOf('actions'), 'strike'));
      return withEntry(text, entries.length, { name, count: '1' });
    });

  return (
    <section class={`stack ${roster.side}`} aria-label={roster.title}>
      <div class="row">
        <h2 class="eyebrow grow">{roster.title}</h2>
        {entries.length > 0 && (
          <Adder
            label={`Add to ${roster.title}`}
            prompt={noun}
            options={[[NEW_FIGHTER, `A new ${noun}`], ...others]}
            onAdd={add}
          />
        )}
      </div>
      {entries.slice(0, MOST_CARDS).map((entry, i) => (
        <FighterCard
          key={i}
          {...entry}
          repeated={hasName([...earlier, ...names.slice(0, i)], entry.name)}
          onCount={(count) => write(i, { ...entry, count })}
          onRemove={() => write(i)}
        />
      ))}
      {entries.length > MOST_CARDS && (
        <p class="note">The other {entries.length - MOST_CARDS} are under Text.</p>
      )}
      {entries.length === 0 && (
        <div class="card vacant row">
          <Button icon="add" onClick={() => add(NEW_FIGHTER)}>
            Add a {noun}
          </Button>
          {others.length > 0 && (
            <Adder label={`Add to ${roster.title}`} prompt="one already made" options={others} onAdd={add} />
          )}
        </div>
      )}
    </section>
  );
}

function Sides() {
  const rosters = rostersOf(source.value.data).slice(0, MOST_CARDS);
  const names = rosters.map((roster) => entriesOf(roster).map(({ name }) => name));
  const last = rosters.at(-1)?.path ?? [];
  const idle = keysOf(valueAt(['fighters'])).filter((name) => !hasName(names.flat(), name));
  return (
    <>
      {rosters.map((roster, i) => (
        <RosterSection key={roster.title} roster={roster} earlier={names.slice(0, i).flat()} />
      ))}
      <div class="row chips">
        {asList(valueAt(last)).length > 0 && (
          <button type="button" class="adder" onClick={() => change((text) => addWave(text, last))}>
            + wave after these
          </button>
        )}
        {idle.length > 0 && <span class="note">Not in the fight:</span>}
        {idle.slice(0, MOST_CARDS).map((name) => (
          <Chip
            key={name}
            name={name}
            owner="the file"
            onRemove={() => change((text) => removeDefinition(text, 'fighters', name))}
          />
        ))}
      </div>
    </>
  );
}

function Numbers({ entry: { key, title, noun, initial, note } }: { entry: (typeof NUMBERS)[number] }) {
  return (
    <section class="stack" aria-label={title}>
      <div>
        <h2 class="eyebrow">{title}</h2>
        <p class="note">{note}</p>
      </div>
      <div class={valueAt([key]) === undefined ? undefined : 'card'}>
        <Pairs path={[key]} owner={key} noun={noun} initial={initial} />
      </div>
    </section>
  );
}

export function Cards() {
  const { data } = source.value;
  // The params that a file comes with are what its author meant to be changed, so they stand first.
  const [leading] = useState(() =>
    NUMBERS.filter(({ key }) => key === 'params' && valueAt([key]) !== undefined),
  );
  const toText = <Button onClick={() => showFight('Text')}>Go to Text</Button>;
  if (!fitsCards.value) {
    return (
      <Empty
        title="This file is too long for cards"
        text="Edit it as text, or move most of it into a file that it includes."
      >
        {toText}
      </Empty>
    );
  }
  if (data !== '' && !(data instanceof Map)) {
    return (
      <Empty title="The cards cannot read this text" text="Mend the error below, and they will be back.">
        <div class="row">
          {toText}
          {store.canUndo.value && <Button onClick={() => store.undo()}>Undo the last edit</Button>}
        </div>
      </Empty>
    );
  }

  return (
    <div class="stack cards">
      <Field label="Title">
        <Input value={asText(valueAt(['title']))} onChange={(title) => set(['title'], title || undefined)} />
      </Field>
      {leading.map((entry) => (
        <Numbers key={entry.key} entry={entry} />
      ))}
      <Sides />
      <DefinitionCards kind="actions" />
      <DefinitionCards kind="statuses" />
      {NUMBERS.filter((entry) => !leading.includes(entry)).map((entry) => (
        <Numbers key={entry.key} entry={entry} />
      ))}
      <section class="stack" aria-label="Rules of the fight">
        <h2 class="eyebrow">Rules of the fight</h2>
        <div class="card stack">
          <KeyFields path={[]} owner="the fight" always={['max_rounds']} except={EDITED_ELSEWHERE} />
        </div>
      </section>
    </div>
  );
}
