import * as Plot from '@observablehq/plot';
import { useEffect, useRef, useState } from 'preact/hooks';

/** More marks than this are slow to draw and too thin to see. */
export const MOST_MARKS = 400;

interface Props {
  /** What the chart shows, for a screen reader. */
  label: string;
  height?: number;
  /** The chart is drawn again when this function is another one, so keep it with useCallback. */
  options: (width: number) => Plot.PlotOptions;
}

export function Chart({ label, height = 180, options }: Props) {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    if (width === 0) return;
    // Drawing several charts in one task would hold up typing, so each gets a task of its own.
    const timer = setTimeout(() => {
      const plot = Plot.plot({
        width,
        height,
        marginTop: 12,
        marginRight: 12,
        marginBottom: 34,
        ...options(width),
      });
      plot.setAttribute('aria-hidden', 'true');
      holder.current?.replaceChildren(plot);
    });
    return () => clearTimeout(timer);
  }, [options, width, height]);

  return <div ref={holder} class="chart" style={{ height: `${height}px` }} role="img" aria-label={label} />;
}

/** Ticks for an axis of whole numbers, which Plot would otherwise give halves. */
export function wholeTicks(width: number): Plot.ScaleOptions {
  return {
    ticks: Math.floor(width / 60),
    tickFormat: (n: number) => (Number.isInteger(n) ? String(n) : ''),
    tickSize: 0,
  };
}

type Bar = { value: number };

/** The edges of bars that stand at their values, in rising order, and do not touch. */
export function barSpan(bars: readonly Bar[]): Record<'x1' | 'x2', (bar: Bar) => number> {
  const gaps = bars.slice(1).map(({ value }, i) => value - (bars[i]?.value ?? 0));
  const half = 0.42 * (gaps.length > 0 ? Math.min(...gaps) : 1);
  return { x1: ({ value }) => value - half, x2: ({ value }) => value + half };
}
