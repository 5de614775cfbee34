// The file's actions or statuses, each folded to one line until it is opened.

import { signal } from '@preact/signals';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../ui/Button';
import { Adder, type Option } from '../ui/fields';
import { spaced } from '../ui/format';
import { Icon } from '../ui/Icon';
import { asPairs, type Data, distinctNames, keysOf, sameName, unusedName } from '../yaml/data';
import { setValue } from '../yaml/edit';
import { renderInline } from '../yaml/render';
import { NEW_ATTACK, NEW_STATUS, STARTING_ACTIONS } from './additions';
import { KeyFields } from './KeyFields';
import { NameField } from './NameField';
import { removeDefinition } from './references';
import { change, hasError, namesOf, valueAt } from './source';

type Kind = 'actions' | 'statuses';

const FOLD = 30;
const ALWAYS: Record<Kind, string[]> = {
  actions: ['damage', 'target', 'hit', 'crit', 'heal', 'cooldown', 'cost', 'inflict'],
  statuses: ['turns', 'skip', 'on_turn', 'modify'],
};

/** The keys of these are the values of NEW_ACTION_OPTIONS. No name starts with a space. */
const NEW_ACTIONS: Record<string, [string, Data]> = {
  ' attack': ['smash', NEW_ATTACK],
  ' area': ['sweep', STARTING_ACTIONS.sweep],
  ' heal': ['mend', STARTING_ACTIONS.mend],
};

export const NEW_ACTION_OPTIONS: Option[] = [
  [' attack', 'A new attack'],
  [' area', 'A new attack on every enemy'],
  [' heal', 'A new heal'],
];

/** The name and keys of the action that an option stands for, if it is one of NEW_ACTION_OPTIONS. */
export function newAction(option: string): [string, Data] | undefined {
  const found = option.startsWith(' ') ? NEW_ACTIONS[option] : undefined;
  return found && [unusedName(found[0], namesOf('actions')), found[1]];
}

export const openCard = signal<{ kind: Kind; name: string } | undefined>(undefined);

function summaryOf(data: Data | undefined): string {
  const show = (value: Data) =>
    typeof value === 'string' ? value : renderInline(value, 'block').slice(1, -1);
  const parts = asPairs(data).map(([key, value]) => `${spaced(key)} ${show(value)}`);
  return parts.join(' · ').slice(0, 200);
}

function OpenCard({ kind, name }: { kind: Kind; name: string }) {
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    card.current?.scrollIntoView({ block: 'nearest' });
    card.current?.focus({ preventScroll: true });
  }, []);
  const isOwn = valueAt([kind, name]) !== undefined;
  function remove() {
    if (change((text) => removeDefinition(text, kind, name))) openCard.value = undefined;
  }

  return (
    <div ref={card} class="stack opened" role="group" aria-label={name} tabIndex={-1}>
      <div class="row tight">
        <NameField section={kind} name={name} onRenamed={(to) => (openCard.value = { kind, name: to })} />
        {isOwn && <Button icon="trash" label={`Delete ${name}`} onClick={remove} />}
        <Button icon="up" label={`Fold ${name}`} onClick={() => (openCard.value = undefined)} />
      </div>
      {!isOwn && (
        <p class="note">This one is built in or included. What you fill in here replaces its own.</p>
      )}
      <KeyFields path={[kind, name]} owner={name} always={ALWAYS[kind]} />
    </div>
  );
}

export function DefinitionCards({ kind }: { kind: Kind }) {
  const [showsAll, setShowsAll] = useState(false);
  const own = keysOf(valueAt([kind]));
  const opened = openCard.value?.kind === kind ? openCard.value.name : undefined;
  const known = opened !== undefined && namesOf(kind).some((name) => sameName(name, opened));
  const names = distinctNames([...(showsAll ? own : own.slice(0, FOLD)), ...(known ? [opened] : [])]);
  function add([name, keys]: [string, Data] = [unusedName('bleeding', namesOf(kind)), NEW_STATUS]) {
    if (change((text) => setValue(text, [kind, name], keys))) openCard.value = { kind, name };
  }

  return (
    <section class="stack" aria-label={kind}>
      <div class="row">
        <h2 class="eyebrow grow">{kind}</h2>
        {kind === 'actions' ? (
          <Adder
            label="Add an action"
            prompt="action"
            options={NEW_ACTION_OPTIONS}
            onAdd={(option) => add(newAction(option))}
          />
        ) : (
          <button type="button" class="adder" aria-label="Add a status" onClick={() => add()}>
            + status
          </button>
        )}
      </div>
      {names.length > 0 && (
        <div class="card folded">
          {names.map((name) =>
            opened !== undefined && sameName(name, opened) ? (
              <OpenCard key="" kind={kind} name={name} />
            ) : (
              <button
                key={name}
                type="button"
                class="row tight"
                onClick={() => (openCard.value = { kind, name })}
              >
                <b class="clip">{name}</b>
                <span class="note clip grow">{summaryOf(valueAt([kind, name]))}</span>
                <Icon name={hasError([kind, name]) ? 'warning' : 'down'} />
              </button>
            ),
          )}
        </div>
      )}
      {!showsAll && own.length > FOLD && (
        <Button onClick={() => setShowsAll(true)}>Show all {own.length}</Button>
      )}
    </section>
  );
}
