// Short messages about what has just happened. An error stays until it is dismissed.

import { signal } from '@preact/signals';
import { messageOf } from '../document/fight';
import { Button } from './Button';
import { Message } from './surfaces';

interface Toast {
  text: string;
  kind?: 'error' | 'warning';
  undo?: () => void;
}

const SHOWN_MS = 7000;
const toasts = signal<Toast[]>([]);

function dismiss(toast: Toast): void {
  toasts.value = toasts.value.filter((other) => other !== toast);
}

export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const added = { text, ...options };
  toasts.value = [
    ...toasts
      .peek()
      .filter((other) => other.kind && other.text !== text)
      .slice(-1),
    added,
  ];
  if (!added.kind) setTimeout(() => dismiss(added), SHOWN_MS);
}

export function toastError(error: unknown): void {
  if (error instanceof Error && error.name === 'AbortError') return;
  toast(messageOf(error), { kind: 'error' });
}

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((shown) => {
        const undo = () => {
          shown.undo?.();
          dismiss(shown);
        };
        const actions = (
          <>
            {shown.undo && <Button onClick={undo}>Undo</Button>}
            <Button icon="close" label="Dismiss" onClick={() => dismiss(shown)} />
          </>
        );
        return (
          <Message key={shown.text} kind={shown.kind} actions={actions}>
            {shown.text}
          </Message>
        );
      })}
    </div>
  );
}
