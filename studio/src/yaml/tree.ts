// The syntax tree of a fight file, for finding where in the text a value stands.

import { isAlias, isCollection, isMap, isPair, isScalar, isSeq, parseDocument } from 'yaml';
import type { Pair, ParsedNode, YAMLMap, YAMLSeq } from 'yaml';
import { type Data, type Path, sameName } from './data';

export type Entry = Pair<ParsedNode, ParsedNode | null>;
export type Item = Entry | ParsedNode;
export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

export interface Tree {
  text: string;
  root: ParsedNode | null;
  /** Undefined if the text is not YAML. */
  data: Data | undefined;
}

function toData(value: unknown): Data {
  if (Array.isArray(value)) return value.map(toData);
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [String(key), toData(item)]));
  return typeof value === 'string' ? value : '';
}

let latest: Tree | undefined;

/** The latest tree is kept, since an edit, its check and the cards all read the same text. */
export function parse(text: string): Tree {
  if (latest?.text === text) return latest;
  latest = { text, root: null, data: undefined };
  try {
    const document = parseDocument(text, { schema: 'failsafe', uniqueKeys: false, logLevel: 'silent' });
    const data = document.errors.length === 0 ? toData(document.toJS({ mapAsMap: true })) : undefined;
    latest = { text, root: document.contents, data };
  } catch {
    // Nesting or aliases without end. The library gives the message, with its place.
  }
  return latest;
}

export function isEntry(item: Item): item is Entry {
  return isPair(item);
}

export function valueOf(item: Item): ParsedNode | null {
  return isEntry(item) ? item.value : item;
}

export function keyOf(entry: Entry): string {
  return isScalar(entry.key) ? String(entry.key.value) : '';
}

/** The number of the item that `step` names, or -1. */
export function indexIn(node: Collection, step: string | number): number {
  if (typeof step === 'number') return isSeq(node) && step < node.items.length ? step : -1;
  return isMap(node) ? node.items.findIndex((entry) => sameName(keyOf(entry), step)) : -1;
}

export function itemAt(tree: Tree, path: Path): Item | undefined {
  let item: Item | undefined = tree.root ?? undefined;
  for (const step of path) {
    const node: ParsedNode | null = item ? valueOf(item) : null;
    if (step === 0 && !isSeq(node)) continue;
    item = isCollection(node) ? node.items[indexIn(node, step)] : undefined;
  }
  return item;
}

export function startOf(item: Item): number {
  return (isEntry(item) ? item.key : item).range[0];
}

/** Where an item's own text ends, before any comment or blank line that follows it. */
export function endOf(text: string, item: Item): number {
  if (isEntry(item)) return endOf(text, item.value ?? item.key);
  const last = isCollection(item) && !item.flow ? item.items.at(-1) : undefined;
  if (last) return endOf(text, last);
  let end = item.range[1];
  while (!isAlias(item) && end > 0 && /\s/.test(text.charAt(end - 1))) end--;
  return end;
}

/** The offset of a line and a column that count from 1. Columns count characters, as the library's do. */
export function offsetOf(text: string, line: number, column: number): number {
  let start = 0;
  for (let i = 1; i < line; i++) {
    const next = text.indexOf('\n', start);
    if (next < 0) return text.length;
    start = next + 1;
  }
  const end = text.indexOf('\n', start);
  const before = Array.from(text.slice(start, end < 0 ? undefined : end)).slice(0, Math.max(0, column - 1));
  return start + before.join('').length;
}
