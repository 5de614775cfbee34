// One file in CodeMirror. The store holds the text and the history, so undo here is the page's own.

import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { Annotation, type ChangeSpec } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { effect } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { store, textTarget } from '../app/state';
import { isSheet, withFile, withLineEndsOf, withPlainLineEnds } from '../document/fight';
import { type Problem, problems } from '../engine/live';
import { offsetOf } from '../yaml/tree';
import { assistance } from './assistance';
import { highlighting } from './highlighting';

const fromStore = Annotation.define<boolean>();

function storedText(name: string): string {
  return store.files.value.find((file) => file.name === name)?.text ?? '';
}

/** The one stretch in which two texts differ, so that the cursor and the scroll stay where they are. */
function difference(before: string, after: string): ChangeSpec & { from: number; insert: string } {
  const most = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (tail < most - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

function showStored(view: EditorView, name: string): void {
  const [before, after] = [view.state.doc.toString(), withPlainLineEnds(storedText(name))];
  if (before === after) return;
  const changes = difference(before, after);
  const selection = view.hasFocus ? { anchor: changes.from + changes.insert.length } : undefined;
  view.dispatch({ changes, selection, scrollIntoView: view.hasFocus, annotations: fromStore.of(true) });
}

function underline(view: EditorView, found: Problem[]): void {
  const text = found.length > 0 ? view.state.doc.toString() : '';
  const diagnostics = found.map(({ line, column, severity, message, hint }): Diagnostic => {
    const from = offsetOf(text, line, column);
    const length = /^([\p{L}\d_%]+|\S?)/u.exec(text.slice(from, from + 100))?.[0].length ?? 0;
    return { from, to: from + length, severity, message: hint ? `${message}\n${hint}` : message };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function createView(parent: HTMLElement, name: string): EditorView {
  return new EditorView({
    parent,
    doc: withPlainLineEnds(storedText(name)),
    extensions: [
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      isSheet(name)
        ? []
        : [highlighting, assistance, bracketMatching(), closeBrackets(), EditorView.lineWrapping],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': `The text of ${name}`, tabindex: '0' }),
    ],
    dispatchTransactions(transactions, view) {
      view.update(transactions);
      if (!transactions.some((each) => each.docChanged && !each.annotation(fromStore))) return;
      const text = withLineEndsOf(storedText(name), view.state.doc.toString());
      store.edit(withFile(store.files.value, { name, text }), `typing in ${name}`);
    },
  });
}

export function Editor({ name }: { name: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!holder.current) return;
    const view = createView(holder.current, name);
    // The list of errors takes room from the editor as it appears, and must not hide the line being typed.
    const resizing = new ResizeObserver(() => {
      if (view.hasFocus) view.dispatch({ scrollIntoView: true });
    });
    resizing.observe(holder.current);
    const effects = [
      effect(() => showStored(view, name)),
      effect(() =>
        underline(
          view,
          problems.value.filter(({ file, line }) => file === name && line > 0),
        ),
      ),
    ];
    return () => {
      for (const dispose of effects) dispose();
      resizing.disconnect();
      view.destroy();
    };
  }, [name]);

  const target = textTarget.value;
  useLayoutEffect(() => {
    const view = holder.current && EditorView.findFromDOM(holder.current);
    if (!view || target === undefined) return;
    const anchor = Math.min(target, view.state.doc.length);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
    textTarget.value = undefined;
  }, [target]);

  return <div ref={holder} class="editor" />;
}
