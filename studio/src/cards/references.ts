// Renaming and removing a definition, together with the places in the same file that name it.

import { asList, asText, type Data, get, keysOf, type Path, sameName } from '../yaml/data';
import { renameKey, setValue } from '../yaml/edit';
import { parse } from '../yaml/tree';
import { readEntry, rostersOf, writeEntry } from './roster';
import type { Section } from './source';

/** A place that names a definition: a value, which may have a count after the name, or a key. */
interface Reference {
  path: Path;
  isKey: boolean;
}

/** Under each section, the keys whose values or pairs name a definition of one kind. */
const NAMING_KEYS: Record<Section, [Section, string][]> = {
  fighters: [['fighters', 'like']],
  actions: [
    ['actions', 'like'],
    ['fighters', 'actions'],
    ['fighters', 'deck'],
    ['statuses', 'forbids'],
  ],
  statuses: [
    ['actions', 'inflict'],
    ['actions', 'cure'],
    ['fighters', 'immune'],
  ],
};

function rulePaths(data: Data | undefined): Path[] {
  return keysOf(get(data, ['fighters'])).flatMap((fighter) => {
    const path = ['fighters', fighter, 'tactics'];
    const tactics = get(data, path);
    if (!Array.isArray(tactics)) return [tactics instanceof Map ? [...path, 'use'] : path];
    return tactics.map((rule, i) => (rule instanceof Map ? [...path, i, 'use'] : [...path, i]));
  });
}

function referencesIn(data: Data | undefined, path: Path, name: string): Reference[] {
  const value = get(data, path);
  if (Array.isArray(value)) return value.flatMap((_, i) => referencesIn(data, [...path, i], name));
  if (value instanceof Map)
    return get(value, [name]) === undefined ? [] : [{ path: [...path, name], isKey: true }];
  return sameName(readEntry(asText(value), [name]).name, name) ? [{ path, isKey: false }] : [];
}

function referencesTo(data: Data | undefined, section: Section, name: string): Reference[] {
  const paths: Path[] = NAMING_KEYS[section].flatMap(([owners, key]) =>
    keysOf(get(data, [owners]))
      // A definition that is like its own name starts from an included one, which keeps that name.
      .filter((owner) => !(key === 'like' && sameName(owner, name)))
      .map((owner) => [owners, owner, key]),
  );
  if (section === 'fighters') paths.push(...rostersOf(data).map(({ path }) => path));
  if (section === 'actions') paths.push(...rulePaths(data));
  return paths.flatMap((path) => referencesIn(data, path, name));
}

function textsIn(data: Data | undefined, path: Path = []): [Path, string][] {
  if (data === undefined) return [];
  if (typeof data === 'string') return [[path, data]];
  return [...data.entries()].flatMap(([step, item]) => textsIn(item, [...path, step]));
}

/** Formulas name a fighter before a dot, and a status or an action as an argument. */
function renameInFormulas(text: string, section: Section, from: string, to: string): string {
  const word =
    section === 'fighters'
      ? /(?<![\p{L}\d_.])[\p{L}\d_]+(?=\.\p{L})/gu
      : /(?<=[(,] ?)[\p{L}\d_]+(?= ?[,)])/gu;
  const written = to.replace(/[ -]/g, '_');
  const isBuiltIn = (found: string) => /^(self|target|a|b|shared|attacker|source|actor|it)$/i.test(found);
  const rename = (found: string) => (sameName(found, from) && !isBuiltIn(found) ? written : found);
  return textsIn(parse(text).data)
    .filter(([path]) => !path.some((step) => step === 'title' || step === 'include' || step === 'caveats'))
    .reduce((result, [path, formula]) => setValue(result, path, formula.replace(word, rename)), text);
}

export function renameDefinition(text: string, section: Section, from: string, to: string): string {
  const { data } = parse(text);
  for (const { path, isKey } of referencesTo(data, section, from)) {
    const entry = readEntry(asText(get(data, path)), [from]);
    text = isKey ? renameKey(text, path, to) : setValue(text, path, writeEntry({ ...entry, name: to }));
  }
  return renameInFormulas(renameKey(text, [section, from], to), section, from, to);
}

/** The path to remove so that a reference is gone: the whole rule, if it is all that the rule uses. */
function removable(data: Data | undefined, { path, isKey }: Reference): Path {
  const isAlone = isKey && keysOf(get(data, path.slice(0, -1))).length === 1;
  const whole = isAlone ? path.slice(0, -1) : path;
  return whole.at(-1) === 'use' ? whole.slice(0, -1) : whole;
}

function removeReferences(text: string, references: Reference[]): string {
  const { data } = parse(text);
  for (const reference of references.toReversed()) {
    const path = removable(data, reference);
    const isLast =
      typeof path.at(-1) === 'number' && asList(get(parse(text).data, path.slice(0, -1))).length === 1;
    text = setValue(text, isLast ? path.slice(0, -1) : path, undefined);
  }
  return text;
}

/** Takes an action from one fighter, with the rules that use it. */
export function removeAction(text: string, fighter: string, action: string): string {
  const references = referencesTo(parse(text).data, 'actions', action);
  const own = references.filter(
    ({ path: [section, owner] }) => section === 'fighters' && sameName(String(owner), fighter),
  );
  return removeReferences(text, own);
}

/** What is `like` the definition, or reads it in a formula, is left for the library's error to point at. */
export function removeDefinition(text: string, section: Section, name: string): string {
  const references = referencesTo(parse(text).data, section, name).filter(
    ({ path }) => path.at(-1) !== 'like',
  );
  return setValue(removeReferences(text, references), [section, name], undefined);
}
