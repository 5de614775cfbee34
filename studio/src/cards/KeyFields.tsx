// The keys of one mapping as a form. The schema gives each key's shape, and the shape its kind of field.

import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Adder, Input, type Option, Select } from '../ui/fields';
import { spaced } from '../ui/format';
import { asText, distinctNames, hasName, keysOf, type Path, sameName } from '../yaml/data';
import { type Key, keysAt } from '../yaml/keys';
import { inheritedAt } from './inherited';
import { Names, Pairs } from './lists';
import { hasError, namesOf, set, showInText, valueAt } from './source';

/** For keys whose own name would puzzle someone who has not read the manual. */
const LABELS: Record<string, string> = {
  hit: 'chance to hit',
  crit: 'chance of a crit',
  hits: 'number of hits',
  if: 'only if',
  do: 'then do',
  like: 'starts from',
  skip: 'chance to lose the turn',
  order: 'turn order, highest first',
  max_rounds: 'a draw after round',
  cooldown: 'cooldown, in turns',
};

const PLACEHOLDERS: Record<string, string> = {
  damage: 'none, or such as 2d6 + self.atk',
  heal: 'none',
  hit: '100%',
  crit: '0%',
  cooldown: 'none',
  turns: 'until cured',
  skip: '0%',
  on_turn: 'nothing, or such as self.hp -= 2',
  order: 'as listed, or such as d20 + self.speed',
  max_rounds: 'no limit',
};

const WIDE_KEYS = ['damage', 'if', 'order', 'initiative', 'timeline', 'goal', 'win_if', 'lose_if'];
const STATUS_KEYS = ['inflict', 'cure', 'immune'];
const ELEMENT_KEYS = ['element', 'armor_element', 'takes'];

interface KeyProps {
  path: Path;
  owner: string;
  spec: Key;
  /** Whether an absent key comes from another definition, so that its default would mislead. */
  inherits: boolean;
}

function ListField({ path, owner, spec: { name, shape } }: KeyProps) {
  const kind = STATUS_KEYS.includes(name) ? 'statuses' : ELEMENT_KEYS.includes(name) ? 'elements' : 'stats';
  const noun = { statuses: 'status', elements: 'element', stats: shape === 'names' ? 'name' : 'stat' }[kind];
  const known = noun === 'name' ? [] : namesOf(kind);
  const list = { path, owner: `${owner} ${name}`, noun, suggestions: known };
  if (shape === 'names') return <Names {...list} choices={kind === 'statuses' ? known : undefined} />;
  return <Pairs {...list} initial={kind === 'statuses' ? '50%' : name === 'modify' ? 'value * 1.5' : '1'} />;
}

function KeyField(props: KeyProps) {
  const { path, owner, spec, inherits } = props;
  const data = valueAt(path);
  const text = asText(data);
  const title = LABELS[spec.name] ?? spaced(spec.name);
  const label = `${owner} ${title}`;
  const write = (value: string) => set(path, value || undefined);
  const field = (size: '' | 'wide' | 'wide list', control: ComponentChildren) => (
    <div class={`field ${size}`}>
      <span title={spec.meaning}>{title}</span>
      {control}
    </div>
  );

  if (['names', 'pairs', 'names_or_pairs'].includes(spec.shape))
    return field('wide list', <ListField {...props} />);
  if ((data !== undefined && typeof data !== 'string') || text.includes('\n')) {
    const link = (
      <button
        type="button"
        class="link"
        aria-label={`Edit ${label} in Text`}
        onClick={() => showInText(path)}
      >
        Edit in Text
      </button>
    );
    return field('', link);
  }
  if (spec.words.length > 0) {
    const absent: Option = ['', inherits ? 'inherited' : spec.name === 'target' ? 'enemy' : 'default'];
    const words = spec.words
      .filter((word) => word !== absent[1] || word === text)
      .map((word): Option => [word, spaced(word)]);
    return field('', <Select label={label} value={text} options={[absent, ...words]} onChange={write} />);
  }
  const inherited = inheritedAt(path.slice(0, -1)).find(([key]) => key === spec.name)?.[1];
  const isWide =
    WIDE_KEYS.includes(spec.name) ||
    spec.shape === 'script' ||
    !(spec.name in PLACEHOLDERS) ||
    (text || (inherited ?? '')).length > 14;
  const placeholder = inherited ?? PLACEHOLDERS[spec.name] ?? spec.meaning;
  return field(
    isWide ? 'wide' : '',
    <Input
      class="code"
      label={label}
      value={text}
      placeholder={placeholder}
      invalid={hasError(path)}
      onChange={write}
    />,
  );
}

interface Props {
  path: readonly string[];
  owner: string;
  /** Keys that have a field even where the file leaves them out. */
  always?: string[];
  /** Keys that are edited elsewhere. */
  except?: string[];
  /** Stands before the list of further keys. */
  children?: ComponentChildren;
}

export function KeyFields({ path, owner, always = [], except = [], children }: Props) {
  const [asked, setAsked] = useState<string[]>([]);
  // A field stays once it has been shown, or it would vanish when its text is cleared to be typed anew.
  const shown = useRef<string[]>([]);
  shown.current = distinctNames([...always, ...shown.current, ...keysOf(valueAt(path)), ...asked]);
  const keys = keysAt(path).filter(({ name }) => !except.includes(name));
  const specs = shown.current.flatMap((name) => keys.find((key) => sameName(key.name, name)) ?? []);
  const further = keys.filter(({ name }) => !hasName(shown.current, name));
  const inherits =
    path.length > 0 && (valueAt(path) === undefined || valueAt([...path, 'like']) !== undefined);

  return (
    <>
      {specs.length > 0 && (
        <div class="fields">
          {specs.map((spec) => (
            <KeyField
              key={spec.name}
              path={[...path, spec.name]}
              owner={owner}
              spec={spec}
              inherits={inherits}
            />
          ))}
        </div>
      )}
      <div class="row">
        {children}
        <Adder
          label={`More for ${owner}`}
          prompt="more"
          options={further.map(({ name }) => [name, LABELS[name] ?? spaced(name)])}
          onAdd={(name) => setAsked([...asked, name])}
        />
      </div>
    </>
  );
}
