// How a fighter plays: perfectly, at random, or by a list of rules.

import { useRef } from 'preact/hooks';
import { Button } from '../ui/Button';
import { Adder, Input, type Option, Select } from '../ui/fields';
import { asList, asText, type Data, get, hasName, keysOf, mapping, type Path } from '../yaml/data';
import { appendValue, swapWithNext } from '../yaml/edit';
import { Pairs } from './lists';
import { change, hasError, set, valueAt } from './source';

export type Manner = 'best' | 'random' | 'written';

const MANNERS: Option<Manner>[] = [
  ['best', 'plays perfectly'],
  ['random', 'plays at random'],
  ['written', 'plays by rules'],
];

const PREFERENCES: Option[] = [
  ['', 'on anyone'],
  ['-target.hp', 'on the weakest'],
  ['target.hp', 'on the strongest'],
];

export function mannerOf(tactics: Data | undefined): Manner | undefined {
  if (tactics === undefined) return undefined;
  const word = asText(tactics).toLowerCase();
  return word === 'best' || word === 'random' ? word : 'written';
}

interface Props {
  fighter: string;
  actions: string[];
}

export function MannerSelect({ fighter, actions, manner }: Props & { manner: Manner }) {
  const path = ['fighters', fighter, 'tactics'];
  // Trying perfect play and coming back gives the same rules again.
  const rules = useRef<Data>(undefined);
  function choose(next: Manner) {
    if (manner === 'written') rules.current = valueAt(path);
    set(path, next === 'written' ? (rules.current ?? actions.toReversed()) : next);
  }
  return <Select label={`How ${fighter} plays`} value={manner} options={MANNERS} onChange={choose} />;
}

function usedBy(rule: Data): string[] {
  const use = typeof rule === 'string' ? rule : get(rule, ['use']);
  return asList(use).flatMap((item) => (typeof item === 'string' ? [item] : keysOf(item)));
}

export function unusedActions(fighter: string, actions: string[]): string[] {
  const used = asList(valueAt(['fighters', fighter, 'tactics'])).flatMap(usedBy);
  return actions.filter((action) => !hasName(used, action));
}

function Rule({ fighter, actions, path, index }: Props & { path: Path; index: number }) {
  const here = [...path, index];
  const rule = valueAt(here);
  const use = typeof rule === 'string' ? rule : get(rule, ['use']);
  const owner = `${fighter} rule ${index + 1}`;
  const text = (key: string) => asText(get(rule, [key]));
  function write(key: string, value: string) {
    if (typeof rule !== 'string') set([...here, key], value || undefined);
    else set(here, key === 'use' ? value : mapping({ use: rule, [key]: value }));
  }
  const input = (key: string, placeholder: string) => (
    <label class="row tight clause">
      <span class="note">{key}</span>
      <Input
        class="code grow"
        label={`${owner} ${key}`}
        value={text(key)}
        placeholder={placeholder}
        invalid={hasError([...here, key])}
        onChange={(value) => write(key, value)}
      />
    </label>
  );

  return (
    <li class="rule">
      <span class="note">{index + 1}</span>
      <div class="row">
        {typeof use === 'string' ? (
          <Select
            label={`${owner} action`}
            value={use}
            options={actions}
            onChange={(value) => write('use', value)}
          />
        ) : (
          <Pairs path={[...here, 'use']} owner={owner} noun="weight" initial="1" suggestions={actions} />
        )}
        <Select
          label={`${owner} target`}
          value={text('prefer')}
          options={PREFERENCES}
          onChange={(value) => write('prefer', value)}
        />
        {input('if', 'always, or such as self.hp < 10')}
        {text('chance') && input('chance', '100%')}
      </div>
      <Button
        icon="up"
        label={`Move ${owner} up`}
        disabled={index === 0}
        onClick={() => change((file) => swapWithNext(file, path, index - 1))}
      />
      <Button icon="close" label={`Remove ${owner}`} onClick={() => set(here, undefined)} />
    </li>
  );
}

export function Rules({ fighter, actions }: Props) {
  const path = ['fighters', fighter, 'tactics'];
  const rules = asList(valueAt(path));
  // A new rule goes first, since the last one usually fires whenever it is reached.
  const add = (action: string) =>
    change((text) =>
      rules.reduceRight<string>(
        (moved, _, i) => swapWithNext(moved, path, i),
        appendValue(text, path, action),
      ),
    );
  return (
    <div class="stack rules">
      <p class="note">The first rule that can fire decides.</p>
      <ol class="plain stack">
        {rules.map((_, i) => (
          <Rule key={i} fighter={fighter} actions={actions} path={path} index={i} />
        ))}
      </ol>
      <Adder label={`Add a rule to ${fighter}`} prompt="rule" options={actions} onAdd={add} />
    </div>
  );
}
