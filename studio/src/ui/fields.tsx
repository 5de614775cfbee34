// Inputs. None has a Submit button: what is typed takes effect as it is typed.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './Icon';

export function Field(props: {
  label: string;
  size?: 'short' | 'long' | 'wide';
  children: ComponentChildren;
}) {
  return (
    <label class={`field ${props.size ?? ''}`}>
      <span>{props.label}</span>
      {props.children}
    </label>
  );
}

export interface InputProps {
  value: string;
  /** Gets the text without spaces at its ends. */
  onChange: (value: string) => void;
  label?: string;
  placeholder?: string;
  class?: string;
  invalid?: boolean;
  /** While it is empty, the value stays what it was. */
  required?: boolean;
  /** Report only a finished text, on Enter or on leaving: for a name, whose first letters may be another's. */
  whenDone?: boolean;
  numeric?: boolean;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** Shows what is being typed until the value changes some other way, as by undo. */
export function Input({ value, onChange, whenDone, required, ...props }: InputProps) {
  const [draft, setDraft] = useState<string>();
  const reported = useRef(value);
  useLayoutEffect(() => {
    if (value !== reported.current) setDraft(undefined);
    reported.current = value;
  }, [value]);

  function report(typed: string) {
    const text = typed.trim();
    if (text === value || (required && text === '')) return;
    reported.current = text;
    onChange(text);
  }

  return (
    <input
      type="text"
      class={props.class}
      value={draft ?? value}
      placeholder={props.placeholder}
      aria-label={props.label}
      aria-invalid={props.invalid}
      inputMode={props.numeric ? 'decimal' : undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={({ currentTarget }) => {
        setDraft(currentTarget.value);
        if (!whenDone) report(currentTarget.value);
      }}
      onChange={({ currentTarget }) => {
        if (!whenDone) return;
        report(currentTarget.value);
        setDraft(undefined);
      }}
      onBlur={() => setDraft(undefined)}
      onKeyDown={props.onKeyDown}
    />
  );
}

const NUMBER = /^(-?\d+(?:\.(\d+))?)(%?)$/;

/** `text` with its last digit moved by `steps`; undefined if it is a formula. */
export function stepped(text: string, steps: number, least = -Infinity, most = Infinity): string | undefined {
  const [, digits, decimals = '', unit = ''] = NUMBER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const places = Math.min(decimals.length, 20);
  return Math.min(most, Math.max(least, Number(digits) + steps / 10 ** places)).toFixed(places) + unit;
}

/** A number or a formula. The arrow keys step a number, by ten with Shift, as the buttons beside it do. */
export function Stepper(props: InputProps & { label: string; least?: number; most?: number }) {
  const isNumber = NUMBER.test(props.value);
  function step(event: MouseEvent | KeyboardEvent, direction: number) {
    const next = stepped(props.value, direction * (event.shiftKey ? 10 : 1), props.least, props.most);
    if (next === undefined) return;
    event.preventDefault();
    props.onChange(next);
  }
  const button = (direction: number) =>
    isNumber && (
      <button
        type="button"
        tabIndex={-1}
        aria-label={`${direction < 0 ? 'Lower' : 'Raise'} ${props.label}`}
        onClick={(event) => step(event, direction)}
      >
        <Icon name={direction < 0 ? 'subtract' : 'add'} />
      </button>
    );

  return (
    <div class="stepper">
      {button(-1)}
      <Input
        {...props}
        required
        onKeyDown={(event) => {
          if (event.key === 'ArrowUp' || event.key === 'ArrowDown')
            step(event, event.key === 'ArrowUp' ? 1 : -1);
        }}
      />
      {button(1)}
    </div>
  );
}

/** A value, or a value and the words that stand for it. */
export type Option<T extends string = string> = T | readonly [T, string];

const MOST_OPTIONS = 1000;

function Options<T extends string>({ options }: { options: readonly Option<T>[] }) {
  return options.slice(0, MOST_OPTIONS).map((option) => {
    const [value, text] = typeof option === 'string' ? [option, option] : option;
    return (
      <option key={value} value={value}>
        {text}
      </option>
    );
  });
}

interface SelectProps<T extends string> {
  value: T;
  options: readonly Option<T>[];
  onChange: (value: T) => void;
  label?: string;
}

/** A value that is not among the options is shown all the same. */
export function Select<T extends string>({ value, options, onChange, label }: SelectProps<T>) {
  const listed = options.some((option) => (typeof option === 'string' ? option : option[0]) === value);
  return (
    <select
      aria-label={label}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value as T)}
    >
      <Options options={listed ? options : [value, ...options]} />
    </select>
  );
}

/** A list that hands over the entry chosen from it, and goes back to its prompt. */
export function Adder(props: {
  label: string;
  prompt: string;
  options: readonly Option[];
  onAdd: (value: string) => void;
}) {
  // On some systems a key would choose an entry of the closed list, and so add it unseen.
  function openFirst(event: KeyboardEvent) {
    const list = event.currentTarget as HTMLSelectElement;
    const choosesEntry = /^(Arrow.*|Home|End|Page.*|\S)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (!choosesEntry || typeof list.showPicker !== 'function') return;
    event.preventDefault();
    list.showPicker();
  }

  return (
    <span class="adder">
      <span aria-hidden="true">+ {props.prompt}</span>
      <select
        aria-label={props.label}
        onKeyDown={openFirst}
        onChange={({ currentTarget }) => {
          const { value } = currentTarget;
          currentTarget.selectedIndex = 0;
          props.onAdd(value);
        }}
      >
        <option value="" hidden />
        <Options options={props.options} />
      </select>
    </span>
  );
}

export function Checkbox(props: { label: string; checked: boolean; onChange: (checked: boolean) => void }) {
  return (
    <label class="row tight">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
