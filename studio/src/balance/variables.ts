// The numbers of a fight that Balance can vary, and how a value of each is written back into the file.

import { computed } from '@preact/signals';
import { inheritedStats } from '../cards/inherited';
import { readEntry, rostersOf, writeEntry } from '../cards/roster';
import { namesOf, setInFile, source, valueAt } from '../cards/source';
import { lastFight } from '../engine/live';
import { asNames, asPairs, asText, type Data, distinctNames, hasName, type Path } from '../yaml/data';
import { setValue } from '../yaml/edit';

export interface Variable {
  /** As the library takes it. */
  name: string;
  label: string;
  /** In `unit`s: 15 for 15%. */
  value: number;
  unit: '' | '%';
  least: number;
  write: (text: string, value: number) => string;
  /** Turns it into a param, if the library cannot vary it as it is written. */
  prepare?: (text: string) => string;
}

function numberAt(name: string, path: Path, data: Data | undefined): Variable[] {
  const [, digits, sign] = /^(-?\d+(?:\.\d+)?)(%?)$/.exec(asText(data)) ?? [];
  if (digits === undefined) return [];
  const [value, unit] = [Number(digits), sign ? '%' : ''] as const;
  const least = value < 0 ? -Infinity : /hp$/i.test(name) || path[0] === 'params' ? Math.min(1, value) : 0;
  return [
    { name, label: name, value, unit, least, write: (text, to) => setInFile(text, path, `${to}${unit}`) },
  ];
}

function numbersUnder(prefix: string, path: Path): Variable[] {
  return asPairs(valueAt(path)).flatMap(([key, data]) =>
    data instanceof Map
      ? numbersUnder(`${prefix}${key}.`, [...path, key])
      : numberAt(prefix + key, [...path, key], data),
  );
}

function statsOf(fighter: string): Variable[] {
  const path = ['fighters', fighter, 'stats'];
  const inherits =
    valueAt(path.slice(0, 2)) === undefined || valueAt(['fighters', fighter, 'like']) !== undefined;
  const inherited = inherits
    ? inheritedStats(fighter).filter(([stat]) => valueAt([...path, stat]) === undefined)
    : [];
  return [...asPairs(valueAt(path)), ...inherited].flatMap(([stat, data]) =>
    numberAt(`${fighter}.${stat}`, [...path, stat], data),
  );
}

function counts(): Variable[] {
  return rostersOf(source.value.data).flatMap(({ path, title }, list) =>
    asNames(valueAt(path)).flatMap((written, i): Variable[] => {
      const entry = readEntry(written, namesOf('fighters'));
      if (!/^\d+$/.test(entry.count)) return [];
      const name = `count_${list}_${i}`;
      const withCount = (text: string, count: string) =>
        setValue(text, [...path, i], writeEntry({ ...entry, count }));
      return [
        {
          name,
          label: `number of ${entry.name}${path.length > 1 ? ` in ${title.toLowerCase()}` : ''}`,
          value: Number(entry.count),
          unit: '',
          least: 1,
          write: (text, value) => withCount(text, String(value)),
          prepare: (text) => withCount(setValue(text, ['params', name], entry.count), name),
        },
      ];
    }),
  );
}

/** The monsters' come before the heroes', since they are what a designer tunes. */
export const variables = computed((): Variable[] => {
  const fighters = (lastFight.value?.fighters ?? []).toSorted((a, b) => b.side.localeCompare(a.side));
  const used = fighters.flatMap(({ actions }) => actions);
  const actions = namesOf('actions').filter((action) => hasName(used, action));
  return [
    ...numbersUnder('', ['params']),
    ...distinctNames(fighters.map(({ definition }) => definition)).flatMap(statsOf),
    ...counts(),
    ...numbersUnder('shared.', ['shared']),
    ...actions.flatMap((action) => numbersUnder(`${action}.`, ['actions', action])),
    ...namesOf('statuses').flatMap((status) => numbersUnder(`${status}.`, ['statuses', status])),
  ];
});
