// The numbers of a fight that Balance can vary, and how a value of each is written back into the file.

import { computed } from '@preact/signals';
import type { Setting } from 'skirmish';
import { inheritedAt, isHidden, pathOf, settingsOf } from '../cards/inherited';
import { readEntry, rostersOf, writeEntry } from '../cards/roster';
import { namesOf, setInFile, source, valueAt } from '../cards/source';
import { lastFight, settings } from '../engine/live';
import { asNames, distinctNames, withValue } from '../yaml/data';
import { setValue } from '../yaml/edit';
import { tidy } from './axis';

const MOST_VARIABLES = 1000;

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

function variableOf(setting: Setting): Variable[] {
  const { name, section, key, number, formula } = setting;
  if (number === null || section === 'goal' || isHidden(setting)) return [];
  const unit = formula.endsWith('%') ? '%' : '';
  const value = tidy(unit ? number * 100 : number);
  const least = value < 0 ? -Infinity : /hp$/i.test(key) || section === 'params' ? Math.min(1, value) : 0;
  return [
    { name, label: name, value, unit, least, write: (text, to) => write(text, setting, `${to}${unit}`) },
  ];
}

/** A list such as `cost` replaces an inherited one whole, so its other entries are written out with it. */
function write(text: string, setting: Setting, formula: string): string {
  const path = pathOf(setting);
  const list = path.slice(0, -1);
  if (setting.section === 'fighters' || path.length < 4 || valueAt(list) !== undefined)
    return setInFile(text, path, formula);
  return setInFile(text, list, withValue(new Map(inheritedAt(list)), path.slice(-1), formula));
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
  const of = (section: Setting['section'], owner = '') => settingsOf(section, owner).flatMap(variableOf);
  const statuses = settings.value.filter(({ section, file }) => section === 'statuses' && file !== '');
  return [
    ...of('params'),
    ...distinctNames(fighters.map(({ definition }) => definition)).flatMap((fighter) =>
      of('fighters', fighter),
    ),
    ...counts(),
    ...of('shared'),
    ...distinctNames(fighters.flatMap(({ actions }) => actions)).flatMap((action) => of('actions', action)),
    ...statuses.flatMap(variableOf),
  ].slice(0, MOST_VARIABLES);
});
