import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Stepper, stepped } from '../ui/fields';
import { number } from '../ui/format';
import { Icon } from '../ui/Icon';

export function RemoveButton({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button type="button" class="remove" aria-label={`Remove ${label}`} title="Remove" onClick={onClick}>
      <Icon name="close" />
    </button>
  );
}

interface Props {
  name: string;
  label: string;
  text: string;
  /** What a formula comes to. It is shown in the formula's place until that is asked for. */
  result: number | undefined;
  invalid: boolean;
  /** It has just been added, so its value is to be typed next. */
  isNew: boolean;
  onChange: (text: string) => void;
  onRemove: (() => void) | undefined;
}

/** One named number or formula. */
export function Tile({ name, label, text, result, invalid, isNew, onChange, onRemove }: Props) {
  const tile = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    const input = tile.current?.querySelector('input');
    if (!isNew && !(isOpen && document.activeElement === document.body)) return;
    input?.focus();
    if (isNew) input?.select();
  }, [isOpen, isNew]);

  const isLong = text.length > 9 && stepped(text, 0) === undefined;
  const isFolded = isLong && result !== undefined && !isOpen && !invalid;
  function write(typed: string) {
    if (stepped(typed, 0) === undefined) setOpen(true);
    onChange(typed);
  }

  return (
    <div ref={tile} class={isLong && !isFolded ? 'tile formula' : 'tile'}>
      <div class="tile-name">
        <span class="clip" title={name}>
          {name}
        </span>
        {onRemove && <RemoveButton label={label} onClick={onRemove} />}
      </div>
      {isFolded ? (
        <button type="button" class="stepper worked-out" title={text} onClick={() => setOpen(true)}>
          <span class="for-readers">Edit the formula of {label}</span> = {number(result)}
        </button>
      ) : (
        <Stepper label={label} value={text} invalid={invalid} onChange={write} />
      )}
    </div>
  );
}
