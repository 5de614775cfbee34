import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './Icon';

interface Props {
  onClick: () => unknown;
  icon?: IconName;
  kind?: 'primary' | 'quiet';
  /** The name for screen readers and on hover. A button with only an icon needs one. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon, kind, label, pressed, disabled, children }: Props) {
  return (
    <button
      type="button"
      class={children ? `button ${kind ?? ''}` : 'button quiet icon-only'}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A large button with a line of explanation. */
export function Choice(props: { title: string; note?: string; current?: boolean; onClick: () => unknown }) {
  return (
    <button type="button" class="choice grow" aria-current={props.current} onClick={() => props.onClick()}>
      <span>{props.title}</span>
      {props.note && <span class="note">{props.note}</span>}
    </button>
  );
}
