// Completion, and a key's meaning on hover.

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { EditorState } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import type { Term } from 'skirmish';
import { engine } from '../engine/engine';
import { lastFight } from '../engine/live';
import { keyAt, keysAt } from '../yaml/keys';
import { type Position, positionAfter } from './position';

const WORD = /[\p{L}\d_]*$/u;
const LINES_READ = 2000;

type Kind = keyof NonNullable<typeof lastFight.value>['names'];

/** The kind of name that a key's values, or the keys of its pairs, are. */
const NAMED_BY: Record<string, Kind> = {
  heroes: 'fighters',
  monsters: 'fighters',
  waves: 'fighters',
  actions: 'actions',
  deck: 'actions',
  tactics: 'actions',
  use: 'actions',
  inflict: 'statuses',
  cure: 'statuses',
  immune: 'statuses',
  element: 'elements',
  armor_element: 'elements',
  takes: 'elements',
  stats: 'stats',
  cost: 'stats',
  gain: 'stats',
  modify: 'stats',
};

/** The functions and words of formulas. If the engine fails to start, the verdict says so. */
let builtIn: Term[] = [];
engine
  .then((skirmish) => skirmish.terms())
  .then((terms) => (builtIn = terms.filter(({ kind }) => kind !== 'key')))
  .catch(() => undefined);

function positionAt(state: EditorState, offset: number): Position {
  const line = state.doc.lineAt(offset);
  const start = state.doc.line(Math.max(1, line.number - LINES_READ));
  return positionAfter(state.sliceDoc(start.from, offset).split('\n'));
}

function named(kind: Kind, inFormula = false): Completion[] {
  const names = lastFight.value?.names[kind] ?? [];
  return names.map((name) => ({ label: inFormula ? name.replace(/[ -]/g, '_') : name, detail: kind }));
}

function optionsAt({ path, atKey }: Position, before: string): Completion[] {
  if (/shared\.$/i.test(before)) return named('shared', true);
  if (/[\p{L}_]\.$/u.test(before)) return named('stats', true);

  const key = keyAt(path);
  const definesNames = path.length === 1 && path[0] === 'actions';
  const kind =
    key?.name === 'like' ? (path[0] === 'actions' ? 'actions' : 'fighters') : key && NAMED_BY[key.name];
  const names = kind && !definesNames ? named(kind) : [];
  if (atKey) {
    const keys = keysAt(path).map(({ name, meaning }) => ({
      label: name,
      apply: `${name}: `,
      info: meaning,
    }));
    return [...keys, ...names];
  }
  if (key?.words.length) return key.words.map((label) => ({ label }));
  if (kind || key?.name === 'title' || key?.name === 'caveats') return names;
  const words = builtIn.map(({ name, usage, about }) => ({ label: name, detail: usage, info: about }));
  return [...words, ...(['params', 'fighters', 'statuses'] as const).flatMap((other) => named(other, true))];
}

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.sliceDoc(state.doc.lineAt(pos).from, pos).slice(-1000);
  const word = WORD.exec(line)?.[0] ?? '';
  const before = line.slice(0, line.length - word.length);
  const isWanted = explicit || /^\p{L}/u.test(word) || /[\p{L}_]\.$/u.test(before);
  if (!isWanted || /(^|\s)#/.test(before)) return null;
  const from = pos - word.length;
  return { from, options: optionsAt(positionAt(state, from), before), validFor: /^[\p{L}\d_]*$/u };
}

function meaningOf(state: EditorState, from: number, to: number): string | undefined {
  const name = state.sliceDoc(from, to);
  if (state.sliceDoc(to, to + 1) === ':') return keyAt([...positionAt(state, from).path, name])?.meaning;
  const isCall = state.sliceDoc(to, to + 1) === '(';
  const term = builtIn.find((each) => each.name === name && (each.kind === 'function') === isCall);
  return term && [term.usage, term.about].filter(Boolean).join(': ');
}

const meanings = hoverTooltip(({ state }, offset) => {
  const word = state.wordAt(offset);
  const textContent = word && meaningOf(state, word.from, word.to);
  if (!word || !textContent) return null;
  const dom = Object.assign(document.createElement('div'), { className: 'meaning', textContent });
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom }) };
});

export const assistance = [autocompletion({ override: [complete], icons: false }), meanings];
