// The lists of who fights, wherever the file keeps them.

import { asList, type Data, get, hasName, type Path } from '../yaml/data';

export interface RosterEntry {
  name: string;
  /** A number or a param. */
  count: string;
}

export function readEntry(text: string, defined: readonly string[]): RosterEntry {
  const match = hasName(defined, text) ? null : /^(.*\S)\s+[x×](?:\s*(\d+)|\s+(\S.*))$/i.exec(text);
  return { name: match?.[1] ?? text, count: match?.[2] ?? match?.[3] ?? '1' };
}

export function writeEntry({ name, count }: RosterEntry): string {
  if (count === '1') return name;
  return /^\d+$/.test(count) ? `${name} x${count}` : `${name} x ${count}`;
}

export interface Roster {
  side: 'heroes' | 'monsters';
  title: string;
  path: Path;
  /** The wave, or the alternative within one, that goes when its last fighter does. */
  holder?: Path;
}

function rostersOfWave(wave: Data, path: Path, title: string): Roster[] {
  if (!(wave instanceof Map)) return [{ side: 'monsters', title, path, holder: path }];
  const alternatives = asList(get(wave, ['one_of']));
  if (alternatives.length === 0)
    return [{ side: 'monsters', title, path: [...path, 'monsters'], holder: path }];
  return alternatives.flatMap((alternative, i) =>
    rostersOfWave(alternative, [...path, 'one_of', i], `${title}, draw ${i + 1} of ${alternatives.length}`),
  );
}

export function rostersOf(data: Data | undefined): Roster[] {
  const waves = asList(get(data, ['waves'])).flatMap((wave, i) =>
    rostersOfWave(wave, ['waves', i], `Wave ${i + 1}`),
  );
  const monsters: Roster[] =
    waves.length > 0 ? waves : [{ side: 'monsters', title: 'Monsters', path: ['monsters'] }];
  return [{ side: 'heroes', title: 'Heroes', path: ['heroes'] }, ...monsters];
}
