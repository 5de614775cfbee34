// The main file as the cards read and change it.

import { computed, type ReadonlySignal } from '@preact/signals';
import { showText, store } from '../app/state';
import { withFile, withLineEndsOf, withPlainLineEnds } from '../document/fight';
import { lastFight, problems } from '../engine/live';
import { toastError } from '../ui/toasts';
import { asList, type Data, distinctNames, get, hasName, keysOf, type Path } from '../yaml/data';
import { setValue } from '../yaml/edit';
import { keyAt } from '../yaml/keys';
import { endOf, itemAt, offsetOf, parse, startOf } from '../yaml/tree';

/** Each key press parses the file on the page's own thread, which past this size would be felt. */
export const MOST_CARD_CHARACTERS = 100_000;

export type Section = 'fighters' | 'actions' | 'statuses';
const SECTIONS: readonly unknown[] = ['fighters', 'actions', 'statuses'];

const mainText = computed(() => withPlainLineEnds(store.files.value[0].text));
export const fitsCards = computed(() => mainText.value.length <= MOST_CARD_CHARACTERS);
export const source = computed(() => parse(fitsCards.value ? mainText.value : ''));

export function valueAt(path: Path): Data | undefined {
  return get(source.value.data, path);
}

type Kind = Section | 'stats' | 'elements' | 'params';
const namesByKind = new Map<Kind, ReadonlySignal<string[]>>();

/** The names of one kind, from this file, its includes and what is built in. A sheet may give thousands. */
export function namesOf(kind: Kind): string[] {
  const names =
    namesByKind.get(kind) ??
    computed(() => distinctNames([...keysOf(valueAt([kind])), ...(lastFight.value?.names[kind] ?? [])]));
  namesByKind.set(kind, names);
  return names.value;
}

/** Applies an edit of the main file's text as one step of undo, or says why it cannot. */
export function change(edit: (text: string) => string, group?: string): boolean {
  const files = store.files.value;
  try {
    const text = withLineEndsOf(files[0].text, edit(mainText.value));
    store.edit(withFile(files, { name: files[0].name, text }), group);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** A definition from an included file is changed by a new one of its name, which starts from it. */
function withOwnDefinition(text: string, [section, name, ...rest]: Path): string {
  if (!SECTIONS.includes(section) || typeof name !== 'string' || rest.length === 0) return text;
  const path = [section as Section, name] as const;
  const isIncluded =
    get(parse(text).data, path) === undefined && hasName(lastFight.value?.names[path[0]] ?? [], name);
  return isIncluded ? setValue(text, [...path, 'like'], name) : text;
}

export function setInFile(text: string, path: Path, value: Data | undefined): string {
  return setValue(withOwnDefinition(text, path), path, value);
}

/** With `value` undefined, removes what is at `path`. */
export function set(path: Path, value: Data | undefined): boolean {
  return change(
    (text) => setInFile(text, path, value),
    typeof value === 'string' ? JSON.stringify(path) : undefined,
  );
}

const errorOffset = computed(() => {
  const error = problems.value.find(({ severity }) => severity === 'error');
  const isHere = error && error.line > 0 && error.file === store.files.value[0].name;
  return isHere ? offsetOf(source.value.text, error.line, error.column) : undefined;
});

/** Whether the library's error lies in the value at `path`. */
export function hasError(path: Path): boolean {
  const [tree, at] = [source.value, errorOffset.value];
  const item = at === undefined ? undefined : itemAt(tree, path);
  return item !== undefined && at !== undefined && startOf(item) <= at && at <= endOf(tree.text, item);
}

export function showInText(path: Path): void {
  const item = itemAt(source.value, path);
  showText(store.files.value[0].name, item ? startOf(item) : 0);
}

/** False for a fight that is only begun, where the library's complaint would be no news. */
export const hasBothSides = computed(() => {
  const lists = (...keys: string[]) => keys.some((key) => asList(valueAt([key])).length > 0);
  const isPlain = fitsCards.value && source.value.data !== undefined && !lists('include');
  const isMisspelt = keysOf(source.value.data).some((key) => keyAt([key]) === undefined);
  return !isPlain || isMisspelt || (lists('heroes') && lists('monsters', 'waves'));
});
