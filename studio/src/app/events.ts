// What the page as a whole listens for: keys, drops, links, other tabs, and being closed.

import { effect, signal } from '@preact/signals';
import { downloadFight } from '../document/download';
import { titleOf } from '../document/fight';
import { fromDrop } from '../document/gather';
import { openAddress, openIncoming, openLink } from './open';
import { dialog, store } from './state';

export const isDragging = signal(false);

/** A field outside the fight's own pane, such as the dice formula, keeps the browser's undo and paste. */
function isInField({ target }: Event, within = 'body'): boolean {
  return (
    target instanceof Element &&
    target.matches(`${within} :is(input, textarea, [contenteditable] *, [contenteditable])`)
  );
}

function onKeyDown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = event.key.toLowerCase();
  const undoesFight = !dialog.value && !isInField(event, ':is(.pane.answer, .cm-panels)');
  if (key === 's') downloadFight(store.files.value);
  else if (key === 'o') dialog.value = 'open';
  else if (undoesFight && (key === 'y' || (key === 'z' && event.shiftKey))) store.redo();
  else if (undoesFight && key === 'z') store.undo();
  else return;
  event.preventDefault();
}

function onPaste(event: ClipboardEvent): void {
  const fragment = /#fight=\S*/.exec(event.clipboardData?.getData('text') ?? '')?.[0];
  if (fragment && !isInField(event)) void openLink(fragment);
}

/** These listen on the way down, so that the editor does not take a dropped file for text to insert. */
function listenForDrops(): void {
  const on = (
    name: 'dragover' | 'dragleave' | 'drop',
    handle: (event: DragEvent, data: DataTransfer) => void,
  ) => {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      handle(event, event.dataTransfer);
    };
    addEventListener(name, listener, { capture: true });
  };
  on('dragover', () => (isDragging.value = true));
  on('dragleave', (event) => (isDragging.value = event.relatedTarget !== null));
  on('drop', (_, data) => {
    isDragging.value = false;
    void openIncoming(fromDrop(data));
  });
}

export function listen(): void {
  listenForDrops();
  addEventListener('keydown', onKeyDown);
  addEventListener('paste', onPaste);
  addEventListener('hashchange', () => void openAddress());
  addEventListener('storage', ({ key }) => store.follow(key));
  addEventListener('beforeunload', (event) => {
    if (store.trouble.value) event.preventDefault();
  });
  effect(() => {
    document.title = `${titleOf(store.files.value)} · Skirmish`;
  });
}
