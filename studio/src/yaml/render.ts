// Writes data as YAML in the manner of the examples: short things on one line, nested things as blocks.

import type { Data } from './data';

/** Where a value is to stand, which decides what must be quoted. */
export type Context = 'block' | 'flow' | 'json';

// eslint-disable-next-line no-control-regex -- control characters are among what needs quotes
const NEEDS_QUOTES = /^$|^[\s!"#%&'*,>?@[\]`{|}:]|^-(\s|$|--)|[\s:]$|:\s|\s#|[\0-\x1f\x7f-\x9f\u2028\u2029]/;
const NEEDS_QUOTES_IN_FLOW = /[,[\]{}:?]/;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

export function renderKey(key: string, context: Context): string {
  const plain =
    context !== 'json' && !NEEDS_QUOTES.test(key) && !(context === 'flow' && NEEDS_QUOTES_IN_FLOW.test(key));
  return plain ? key : JSON.stringify(key);
}

export function renderInline(data: Data, context: Context): string {
  if (typeof data === 'string') return JSON_NUMBER.test(data) ? data : renderKey(data, context);
  const inner = context === 'json' ? 'json' : 'flow';
  if (Array.isArray(data)) return `[${data.map((item) => renderInline(item, inner)).join(', ')}]`;
  const pairs = [...data].map(([key, value]) => `${renderKey(key, inner)}: ${renderInline(value, inner)}`);
  return `{${pairs.join(', ')}}`;
}

export function isNested(data: Data): boolean {
  return typeof data !== 'string' && [...data.values()].some((item) => typeof item !== 'string');
}

/** What follows the colon of a key that stands in a block at `indent`. */
export function renderAfterKey(data: Data, indent: string): string {
  const inner = `${indent}  `;
  if (typeof data === 'string' && /^\S.*\n$/s.test(data))
    return ` |${`\n${data.slice(0, -1)}`.replace(/\n(?=.)/g, `\n${inner}`)}`;
  if (typeof data === 'string' || !isNested(data)) return ` ${renderInline(data, 'block')}`;
  const lines = Array.isArray(data)
    ? data.map((item) => `- ${renderInline(item, 'block')}`)
    : [...data].map(([key, value]) => renderEntry(key, value, inner));
  return lines.map((line) => `\n${inner}${line}`).join('');
}

export function renderEntry(key: string, value: Data, indent: string): string {
  return `${renderKey(key, 'block')}:${renderAfterKey(value, indent)}`;
}
