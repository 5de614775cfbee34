// The two classic fights, each as a small form.

import { useState } from 'preact/hooks';
import type { Answer, Skirmish, Work } from 'skirmish';
import { engine } from '../engine/engine';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { Field, Input, Stepper } from '../ui/fields';
import { Panel } from '../ui/surfaces';

const PAUSE_MS = 100;
const MOST_LOG_LINES = 200;

/** The answer is the last line that the library writes, and the lines before it tell the fight. */
function Outcome(props: {
  input: string;
  ask: (skirmish: Skirmish, work: Work) => Promise<Answer>;
  suffix?: string;
}) {
  const task = useTask(
    async (work) => props.ask(await engine, { signal: work.signal }),
    [props.input],
    PAUSE_MS,
  );
  const { value, stale } = task.state.value;
  const lines = value?.text.trimEnd().split('\n') ?? [];
  const log = lines.slice(0, -1);
  return (
    <>
      <TaskStatus task={task} doing="Working" />
      {value && (
        <div class={stale ? 'stack stale' : 'stack'}>
          <p class="result" role="status">
            {lines.at(-1)}
            {props.suffix}
          </p>
          {log.length > 0 && (
            <pre tabIndex={0}>
              {[...log.slice(0, MOST_LOG_LINES), ...(log.length > MOST_LOG_LINES ? ['…'] : [])].join('\n')}
            </pre>
          )}
        </div>
      )}
    </>
  );
}

const BATTLE_FIELDS = [
  ['heroes', 'hero', { pHP: 'hp', pATT: 'attack', pDEF: 'defence', pPOT: 'potions' }],
  ['monsters', 'monster', { mHP: 'hp', mATT: 'attack', mDEF: 'defence' }],
] as const;

export function HeroAndMonster() {
  const [values, setValues] = useState<Record<string, string>>({
    pHP: '12',
    pATT: '7',
    pDEF: '6',
    pPOT: '2',
    mHP: '30',
    mATT: '8',
    mDEF: '10',
  });
  const input = `{${Object.entries(values)
    .map(([key, value]) => `"${key}": ${/^(0|[1-9]\d*)$/.test(value) ? value : JSON.stringify(value)}`)
    .join(', ')}}`;
  return (
    <Panel
      title="Hero against monster"
      note="A blow deals twice the attack less the defence. The hero goes first, and drinks a potion at 10 hp or less."
    >
      {BATTLE_FIELDS.map(([side, who, fields]) => (
        <div key={who} class={`tiles ${side}`}>
          <h3 class="eyebrow tile formula">{who}</h3>
          {Object.entries(fields).map(([key, name]) => (
            <div key={key} class="tile">
              <div class="tile-name">{name}</div>
              <Stepper
                label={`${who} ${name}`}
                numeric
                least={0}
                value={values[key] ?? ''}
                onChange={(value) => setValues({ ...values, [key]: value })}
              />
            </div>
          ))}
        </div>
      ))}
      <Outcome input={input} ask={(skirmish, work) => skirmish.battle(input, { ...work, log: true })} />
    </Panel>
  );
}

type Duelist = Record<'name' | 'hp' | 'mana' | 'damages' | 'costs', string>;

function DuelistFields({
  who,
  duelist,
  onChange,
}: {
  who: string;
  duelist: Duelist;
  onChange: (duelist: Duelist) => void;
}) {
  const field = (key: keyof Duelist, label: string, size: 'short' | 'long') => (
    <Field label={label} size={size}>
      <Input
        label={`${who} ${label}`}
        value={duelist[key]}
        required={size === 'short'}
        onChange={(value) => onChange({ ...duelist, [key]: value })}
      />
    </Field>
  );
  return (
    <div class="row">
      {field('name', 'name', 'short')}
      {field('hp', 'hp', 'short')}
      {field('mana', 'mana', 'short')}
      {field('damages', 'each ability’s damage', 'long')}
      {field('costs', 'each one’s cost', 'long')}
    </div>
  );
}

export function ManaDuel() {
  const [first, setFirst] = useState<Duelist>({
    name: 'Ann',
    hp: '12',
    mana: '10',
    damages: '5, 3',
    costs: '6, 2',
  });
  const [second, setSecond] = useState<Duelist>({ name: 'Bo', hp: '9', mana: '4', damages: '7', costs: '4' });
  const words = (text: string) => text.split(/[\s,;]+/).filter(Boolean);
  const both = [first, second];
  const isPaired = both.every(({ damages, costs }) => words(damages).length === words(costs).length);
  const input = [
    ...both.flatMap(({ name, hp, mana }) => [name, hp, mana].map((word) => word.replace(/\s/g, '_'))),
    ...both.flatMap(({ damages, costs }) => [words(damages).length, ...words(damages), ...words(costs)]),
  ].join(' ');
  return (
    <Panel
      title="The mana duel"
      note="Both play perfectly. An ability costs mana; the plain attack takes 1 hp and restores 5 mana."
    >
      <h3 class="eyebrow heroes">Who starts</h3>
      <DuelistFields who="first" duelist={first} onChange={setFirst} />
      <h3 class="eyebrow monsters">The other</h3>
      <DuelistFields who="second" duelist={second} onChange={setSecond} />
      {isPaired ? (
        <Outcome
          input={input}
          suffix=" wins"
          ask={(skirmish, work) => skirmish.duel(input, { ...work, log: true })}
        />
      ) : (
        <p class="note">Give each ability one damage and one cost.</p>
      )}
    </Panel>
  );
}
