// Editors for the two kinds of list in a fight file: named numbers, and names.

import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../ui/Button';
import { Adder } from '../ui/fields';
import {
  asList,
  asPairs,
  asText,
  type Data,
  distinctNames,
  get,
  hasName,
  type Path,
  withValue,
} from '../yaml/data';
import { inheritedAt } from './inherited';
import { hasError, set, valueAt } from './source';
import { RemoveButton, Tile } from './Tile';

const MOST_INHERITED = 100;
const FOLD = 10;

/** A button that turns into a field for a name. */
export function NameAdder(props: {
  label: string;
  prompt: string;
  suggestions: string[];
  onAdd: (name: string) => void;
}) {
  const [asking, setAsking] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const list = useId();
  useLayoutEffect(() => input.current?.focus(), [asking]);

  function finish(field: HTMLInputElement) {
    const name = field.value.trim();
    field.value = '';
    setAsking(false);
    if (name) props.onAdd(name);
  }

  if (!asking) {
    return (
      <button type="button" class="adder" aria-label={props.label} onClick={() => setAsking(true)}>
        + {props.prompt}
      </button>
    );
  }
  return (
    <>
      <input
        ref={input}
        class="new-name"
        list={list}
        aria-label={props.label}
        placeholder="its name"
        autocapitalize="off"
        onBlur={(event) => finish(event.currentTarget)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape') currentTarget.value = '';
          if (key === 'Enter' || key === 'Escape') finish(currentTarget);
        }}
      />
      <datalist id={list}>
        {props.suggestions.slice(0, 200).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

interface PairsProps {
  path: Path;
  /** Whose they are, to tell apart the fields of two cards. */
  owner: string;
  /** What one of them is called. */
  noun: string;
  /** The value of a new one. */
  initial: string;
  suggestions?: string[];
  /** What their formulas come to. */
  results?: Record<string, number>;
  /** One that cannot be removed. */
  required?: string;
}

export function Pairs({
  path,
  owner,
  noun,
  initial,
  suggestions = [],

  results,
  required,
}: PairsProps) {
  const data = valueAt(path);
  // A bare name among pairs, as under `inflict`, is one that is certain.
  const own = asList(data).flatMap((item): [string, Data][] =>
    typeof item === 'string' ? [[item, '100%']] : asPairs(item),
  );
  // Stats add to those that are inherited, but any other list takes their place.
  const merges = path.length === 1 || path.at(-1) === 'stats';
  const inherited = merges || data === undefined ? inheritedAt(path).slice(0, MOST_INHERITED) : [];
  const ownNames = own.map(([name]) => name);
  const all = asPairs(
    own.reduce<Data | undefined>(
      (pairs, [name, value]) => withValue(pairs, [name], value),
      new Map(inherited),
    ),
  );
  const names = all.map(([name]) => name);
  const [added, setAdded] = useState<string>();
  const [showsAll, setShowsAll] = useState(false);
  // The file's own come first, but a tile keeps its place once it has one, or an edit would move it.
  const order = useRef<string[]>([]);
  order.current = distinctNames([...order.current, ...ownNames, required ?? '', ...names]).filter((name) =>
    hasName(names, name),
  );
  const shown = showsAll || names.length <= FOLD + 2 ? order.current : order.current.slice(0, FOLD);

  function write(name: string, value: string | undefined) {
    if (value === undefined && own.length === 1) set(path, undefined);
    else if (data instanceof Map) set([...path, name], value);
    else set(path, withValue(new Map(merges ? own : all), [name], value));
  }

  return (
    <div class="tiles">
      {shown.map((name) => (
        <Tile
          key={name}
          name={name}
          label={`${owner} ${name}`}
          text={asText(get(new Map(all), [name]))}
          result={results && Object.hasOwn(results, name) ? results[name] : undefined}
          invalid={hasError([...path, name])}
          isNew={name === added}
          onChange={(text) => write(name, text)}
          onRemove={hasName(ownNames, name) && name !== required ? () => write(name, undefined) : undefined}
        />
      ))}
      {shown.length < names.length && (
        <Button kind="quiet" icon="down" onClick={() => setShowsAll(true)}>
          {names.length - shown.length} more
        </Button>
      )}
      <div class="tile-adder">
        <NameAdder
          label={`Add a ${noun} to ${owner}`}
          prompt={noun}
          suggestions={suggestions.filter((name) => !hasName(names, name))}
          onAdd={(name) => {
            if (!hasName(names, name)) write(name, initial);
            setAdded(name);
            setShowsAll(true);
          }}
        />
      </div>
    </div>
  );
}

interface ChipProps {
  name: string;
  /** Where it is removed from. */
  owner: string;
  onOpen?: () => void;
  onRemove?: () => void;
}

export function Chip({ name, owner, onOpen, onRemove }: ChipProps) {
  return (
    <span class="chip">
      {onOpen ? (
        <button type="button" class="clip" title={`Edit ${name}`} onClick={onOpen}>
          {name}
        </button>
      ) : (
        <span class="clip">{name}</span>
      )}
      {onRemove && <RemoveButton label={`${name} from ${owner}`} onClick={onRemove} />}
    </span>
  );
}

/** With `choices`, a name must be one of them. */
export function Names(props: {
  path: Path;
  owner: string;
  noun: string;
  choices?: string[];
  suggestions?: string[];
}) {
  const { path, owner, noun } = props;
  const names = asList(valueAt(path)).map(asText);
  const unused = (all: string[] = []) => all.filter((name) => !hasName(names, name));
  const add = (name: string) => set(names.length === 0 ? path : [...path, names.length], name);
  const remove = (i: number) => set(names.length === 1 ? path : [...path, i], undefined);
  const label = `Add a ${noun} to ${owner}`;
  return (
    <div class="row chips">
      {names.map((name, i) => (
        <Chip key={i} name={name} owner={owner} onRemove={() => remove(i)} />
      ))}
      {props.choices ? (
        <Adder label={label} prompt={noun} options={unused(props.choices)} onAdd={add} />
      ) : (
        <NameAdder label={label} prompt={noun} suggestions={unused(props.suggestions)} onAdd={add} />
      )}
    </div>
  );
}
