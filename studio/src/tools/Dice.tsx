import * as Plot from '@observablehq/plot';
import { useCallback, useState } from 'preact/hooks';
import type { Roll } from 'skirmish';
import { engine } from '../engine/engine';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { barSpan, Chart, MOST_MARKS, wholeTicks } from '../ui/Chart';
import { Field, Input } from '../ui/fields';
import { number, percent } from '../ui/format';
import { Panel } from '../ui/surfaces';
import { TablePanel } from '../ui/Table';

const PAUSE_MS = 100;
const SAMPLES = ['2d6 + 3', '4d6kh3', '2d20kh1 + 5 >= 15', 'successes(8d6, 5)', 'reroll(2d6, 2)'];

type Value = Roll['values'][number];

function Bars({ values }: { values: Value[] }) {
  const options = useCallback(
    (width: number): Plot.PlotOptions => {
      // Of very many values, evenly spaced ones show the same shape.
      const bars = values.filter((_, i) => i % Math.ceil(values.length / MOST_MARKS) === 0);
      const tip = ({ value, chance, at_least }: Value) =>
        `${number(value)}: ${percent(chance)}\nat least: ${percent(at_least)}`;
      return {
        marginLeft: 44,
        x: { label: null, ...wholeTicks(width) },
        y: { label: null, grid: true, ticks: 4, tickSize: 0, tickFormat: '~%' },
        marks: [
          Plot.rect(bars, { ...barSpan(bars), y1: 0, y2: 'chance', fill: 'var(--heroes)' }),
          Plot.tip(bars, Plot.pointerX({ x: 'value', y: 'chance', title: tip })),
        ],
      };
    },
    [values],
  );
  return <Chart label="The chance of each value, as bars" options={options} />;
}

export function Dice() {
  const [formula, setFormula] = useState('4d6kh3');
  const task = useTask(async ({ signal }) => (await engine).roll(formula, { signal }), [formula], PAUSE_MS);
  const { value: roll, stale } = task.state.value;
  return (
    <>
      <Panel title="Dice calculator" note="The exact chances of any formula over dice.">
        <Field label="Formula">
          <Input class="code" value={formula} required onChange={setFormula} />
        </Field>
        <div class="row chips">
          {SAMPLES.map((sample) => (
            <button key={sample} type="button" class="chip" onClick={() => setFormula(sample)}>
              {sample}
            </button>
          ))}
        </div>
        <TaskStatus task={task} doing="Counting" />
        {roll && (
          <div class={stale ? 'stack stale' : 'stack'}>
            <p class="result" role="status">
              Mean {number(roll.mean)}, deviation {number(roll.deviation)}
            </p>
            <Bars values={roll.values} />
          </div>
        )}
      </Panel>
      {roll && (
        <div class={stale ? 'stale' : undefined}>
          <TablePanel
            title="Each value"
            rows={roll.values}
            fold={24}
            columns={[
              { heading: 'value', value: ({ value }) => value },
              { heading: 'chance', value: ({ chance }) => chance, format: percent },
              { heading: 'at least', value: ({ at_least }) => at_least, format: percent },
            ]}
            bar={({ at_least }) => ['heroes', at_least]}
          />
        </div>
      )}
    </>
  );
}
