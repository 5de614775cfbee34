// Edits that change only the characters of the value concerned, so that comments, layout and unknown keys
// stay as they were typed. Each takes and gives the file's text, with `\n` for line ends.

import { isCollection, isMap, isScalar, isSeq, type ParsedNode } from 'yaml';
import { asList, asPairs, type Data, get, type Path, withValue } from './data';
import { type Context, renderAfterKey, renderEntry, renderInline, renderKey } from './render';
import { endOf, indexIn, isEntry, itemAt, parse, startOf, valueOf } from './tree';
import type { Collection, Item, Tree } from './tree';

/** The text is written in a way that an edit would damage, so it was left alone. */
export class EditRefused extends Error {
  constructor() {
    super('This part of the file is written in a way that the cards cannot change. Change it under Text.');
  }
}

function splice(text: string, from: number, to: number, insert = ''): string {
  return text.slice(0, from) + insert + text.slice(to);
}

function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

function indentAt(text: string, at: number): string {
  return ' '.repeat(at - lineStart(text, at));
}

function contextIn(tree: Tree, parent: ParsedNode | null): Context {
  if (/^\s*\{\s*"/.test(tree.text)) return 'json';
  return isCollection(parent) && parent.flow ? 'flow' : 'block';
}

function replaceItem(tree: Tree, parent: Collection, item: Item, value: Data): string {
  const { text } = tree;
  const context = contextIn(tree, parent);
  const old = valueOf(item);
  const end = endOf(text, item);
  const wasWord = isScalar(old) && old.range[0] < end && !old.type?.startsWith('BLOCK');
  if (!isEntry(item) || (wasWord && typeof value === 'string')) {
    return splice(text, startOf(old ?? item), end, renderInline(value, context));
  }
  const keyEnd = item.key.range[1];
  if (context !== 'block') return splice(text, keyEnd, end, `: ${renderInline(value, context)}`);

  // A comment after the key stays on the key's line.
  const comment = /^\s*:(\s+#.*)/.exec(text.slice(keyEnd, Math.min(end, lineEnd(text, keyEnd))))?.[1] ?? '';
  const rendered = renderAfterKey(value, indentAt(text, startOf(item)));
  return splice(
    text,
    keyEnd,
    end,
    rendered.startsWith('\n') ? `:${comment}${rendered}` : `:${rendered}${comment}`,
  );
}

function appendItem(tree: Tree, parent: Collection, step: string | number, value: Data): string {
  const { text } = tree;
  const context = contextIn(tree, parent);
  const last = parent.items.at(-1);
  if (last && context === 'block') {
    const indent = indentAt(text, isMap(parent) ? startOf(last) : parent.range[0]);
    const added =
      typeof step === 'number' ? `- ${renderInline(value, context)}` : renderEntry(step, value, indent);
    const at = lineEnd(text, endOf(text, last));
    return splice(text, at, at, `\n${indent}${added}`);
  }
  const added =
    (typeof step === 'number' ? '' : `${renderKey(step, context)}: `) + renderInline(value, context);
  if (!last) return splice(text, parent.range[0] + 1, parent.range[0] + 1, added);
  const before = text.slice(lineStart(text, startOf(last)), startOf(last));
  const at = endOf(text, last);
  return splice(text, at, at, before.trim() === '' ? `,\n${before}${added}` : `, ${added}`);
}

/** `parent` has other items too. */
function removeItem(text: string, parent: Collection, index: number): string {
  const items: Item[] = parent.items;
  const [previous, item, next] = [items[index - 1], items[index], items[index + 1]];
  if (!item) return text;
  const from = lineStart(text, startOf(item));
  const ownsLine = !parent.flow && (isSeq(parent) || text.slice(from, startOf(item)).trim() === '');
  if (ownsLine) return splice(text, from, lineEnd(text, endOf(text, item)) + 1);
  if (next) return splice(text, startOf(item), startOf(next));
  return splice(text, endOf(text, previous ?? item), endOf(text, item));
}

function rewrite(tree: Tree, path: Path, value: Data | undefined): string {
  if (!isMap(tree.root)) {
    const entries = asPairs(withValue('', path, value)).map(
      ([key, item]) => `${renderEntry(key, item, '')}\n`,
    );
    return tree.text.replace(/([^\n])$/, '$1\n') + entries.join('');
  }
  let parent: Collection = tree.root;
  for (const [depth, step] of path.entries()) {
    const rest = path.slice(depth + 1);
    const index = indexIn(parent, step);
    const item: Item | undefined = parent.items[index];
    const old = get(tree.data, path.slice(0, depth + 1));
    const changed = withValue(old, rest, value);
    if (changed === undefined) return removeItem(tree.text, parent, index);
    if (!item) return appendItem(tree, parent, step, changed);

    // Go further in only if the text there has the shape that the path asks for, and will not be left empty.
    const child: ParsedNode | null = valueOf(item);
    const fits = rest.length > 0 && (typeof rest[0] === 'number' ? isSeq(child) : isMap(child));
    const fewest = value === undefined && rest.length === 1 ? 2 : 1;
    if (!fits || !isCollection(child) || child.items.length < fewest)
      return replaceItem(tree, parent, item, changed);
    parent = child;
  }
  throw new EditRefused();
}

function equal(a: Data | undefined, b: Data | undefined): boolean {
  return a !== undefined && b !== undefined && renderInline(a, 'json') === renderInline(b, 'json');
}

/** Gives `after` only if it reads as `expected`. Where there are anchors, aliases may rightly follow an edit. */
function checked(before: Tree, after: string, expected: Data | undefined, path: Path): string {
  const scope = /(^|\s)&\S/.test(before.text) ? path.slice(0, -1) : [];
  if (!equal(get(parse(after).data, scope), get(expected, scope))) throw new EditRefused();
  return after;
}

/** Puts `value` at `path`, making what leads there. With `value` undefined it removes what is there. */
export function setValue(text: string, path: Path, value: Data | undefined): string {
  const tree = parse(text);
  if (tree.data === undefined) throw new EditRefused();
  const old = get(tree.data, path);
  if (old === value || equal(old, value)) return text;
  return checked(tree, rewrite(tree, path, value), withValue(tree.data, path, value), path);
}

export function appendValue(text: string, path: Path, value: Data): string {
  return setValue(text, [...path, asList(get(parse(text).data, path)).length], value);
}

/** Exchanges an item of a list with the one after it. In a block, each takes its comment along. */
export function swapWithNext(text: string, path: Path, index: number): string {
  const tree = parse(text);
  const list = asList(get(tree.data, path));
  const [first, second] = [list[index], list[index + 1]];
  if (first === undefined || second === undefined) return text;
  const swapped = list.toSpliced(index, 2, second, first);
  const holder = itemAt(tree, path);
  const node = holder && valueOf(holder);
  const [a, b] = isSeq(node) ? node.items.slice(index) : [];
  if (!isSeq(node) || !a || !b) return setValue(text, path, swapped);
  const end = (item: Item) => (node.flow ? endOf(text, item) : lineEnd(text, endOf(text, item)));
  const middle =
    text.slice(startOf(b), end(b)) + text.slice(end(a), startOf(b)) + text.slice(startOf(a), end(a));
  return checked(tree, splice(text, startOf(a), end(b), middle), withValue(tree.data, path, swapped), path);
}

export function renameKey(text: string, path: Path, name: string): string {
  const tree = parse(text);
  const item = itemAt(tree, path);
  if (!item || !isEntry(item)) throw new EditRefused();
  const context = contextIn(tree, null) === 'json' ? 'json' : 'flow';
  return splice(text, item.key.range[0], item.key.range[1], renderKey(name, context));
}
