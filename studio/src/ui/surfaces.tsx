// The boxes that views are made of.

import type { ComponentChildren } from 'preact';
import { Icon } from './Icon';

interface PanelProps {
  title: string;
  note?: string;
  /** Stands at the right of the title. */
  tools?: ComponentChildren;
  wide?: boolean;
  children?: ComponentChildren;
}

export function Panel({ title, note, tools, wide, children }: PanelProps) {
  return (
    <section class={wide ? 'panel wide' : 'panel'} aria-label={title}>
      <header>
        <div class="grow">
          <h2>{title}</h2>
          {note && <p class="note">{note}</p>}
        </div>
        {tools}
      </header>
      {children}
    </section>
  );
}

interface MessageProps {
  kind?: 'error' | 'warning';
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Message({ kind, actions, children }: MessageProps) {
  return (
    <div class={`message ${kind ?? ''}`} role={kind === 'error' ? 'alert' : undefined}>
      {kind && <Icon name="warning" />}
      <div>{typeof children === 'string' ? <WithCode text={children} /> : children}</div>
      {actions}
    </div>
  );
}

/** The library's messages put names and formulas between backticks. */
export function WithCode({ text }: { text: string }) {
  return text.split(/`([^`]*)`/).map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part));
}

export function Empty(props: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      {props.children}
    </div>
  );
}

export type Tone = 'heroes' | 'monsters' | 'neither';

/** A bar that repeats a figure beside it, so screen readers skip it. Each share is from 0 to 1. */
export function Meter({ parts }: { parts: [Tone, number][] }) {
  return (
    <div class={parts.length === 1 ? 'meter single' : 'meter'} aria-hidden="true">
      {parts.map(
        ([tone, share]) =>
          share > 1e-9 && <span key={tone} class={tone} style={{ width: `${share * 100}%` }} />,
      )}
    </div>
  );
}

export function Legend({ entries }: { entries: [Tone, string][] }) {
  return (
    <div class="row legend">
      {entries.map(([tone, text]) => (
        <span key={text}>
          <span class={`swatch ${tone}`} />
          {text}
        </span>
      ))}
    </div>
  );
}
