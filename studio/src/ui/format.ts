// Figures as text. Nothing is worked out here but rounding.

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const FIXED = new Intl.NumberFormat('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** Solved chances are right to this, so anything nearer to 0 or 1 is shown as 0% or 100%. */
const EXACTNESS = 1e-9;

/** A chance that is neither 0 nor 1 is never rounded to either. */
export function percent(chance: number): string {
  if (chance < EXACTNESS) return '0%';
  if (chance > 1 - EXACTNESS) return '100%';
  if (chance < 0.0005) return '<0.1%';
  return chance >= 0.9995 ? '>99.9%' : `${FIXED.format(chance * 100)}%`;
}

/** A part of a whole, to the nearest percent. */
export function share(part: number): string {
  return `${Math.round(part * 100)}%`;
}

export function number(value: number): string {
  return NUMBER.format(value).replace('-', '−');
}

export function tenths(value: number): string {
  return FIXED.format(value).replace('-', '−');
}

export function signed(value: number): string {
  const size = FIXED.format(Math.abs(value));
  return size === '0.0' ? size : (value < 0 ? '−' : '+') + size;
}

/** A change in a chance, in percentage points. */
export function points(change: number): string {
  return signed(change * 100);
}

export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function sentence(text: string): string {
  return (
    text.replace(/^\p{L}+(?= )/u, (word) => word.charAt(0).toUpperCase() + word.slice(1)) +
    (/[.?!]$/.test(text) ? '' : '.')
  );
}

export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}
