// Finds the value that meets a target, and writes it into the fight.

import { change } from '../cards/source';
import { odds, settledFight } from '../engine/live';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { certainty, isSampled, sampleLike } from '../odds/wording';
import { Button } from '../ui/Button';
import { Select, Stepper } from '../ui/fields';
import { number } from '../ui/format';
import { Icon } from '../ui/Icon';
import { type Axis, type Figure, grainOf, tidy, valueOn, varyText } from './axis';
import { choose, settings, variableFight } from './settings';

const PAUSE_MS = 250;
const TUNING_FIGHTS = 10_000;

export function targetValue(figure: Figure): number | undefined {
  const value = parseFloat(settings.value.target.replace(',', '.'));
  return Number.isFinite(value) ? tidy(figure.isChance ? value / 100 : value) : undefined;
}

export function Target({ axis, figure }: { axis: Axis; figure: Figure }) {
  const fight = settledFight.value;
  const { relation, target } = settings.value;
  const { variable, from, to } = axis;
  const fine = { ...axis, step: grainOf(variable) };
  const wanted = targetValue(figure);
  const goal = `${figure.name}${relation}${figure.isChance ? `${tidy((wanted ?? 0) * 100)}%` : String(wanted)}`;
  const task = useTask(
    fight && wanted !== undefined
      ? async (work) => {
          const options = { ...work, ...sampleLike(odds.state.peek().value, TUNING_FIGHTS) };
          const tuning = await (await variableFight(fight, [fine], work)).tune(varyText(fine), goal, options);
          return { tuning, value: valueOn(fine, tuning), name: variable.name, figure };
        }
      : undefined,
    [fight, varyText(fine), goal],
    PAUSE_MS,
  );
  const { value: found, stale } = task.state.value;
  const widen = () =>
    choose({
      x: {
        name: variable.name,
        from: Math.max(variable.least, tidy(from - (to - from))),
        to: tidy(to + (to - from)),
      },
    });

  return (
    <div class="stack target">
      <div class="row">
        <b>Target</b>
        <span class="wide-only">{figure.label}</span>
        <Select
          label="How the target is met"
          value={relation}
          options={[
            ['=', 'near'],
            ['>=', 'at least'],
            ['<=', 'at most'],
          ]}
          onChange={(chosen) => choose({ relation: chosen })}
        />
        <div class="count">
          <Stepper
            label="target"
            numeric
            value={target}
            invalid={wanted === undefined}
            onChange={(text) => choose({ target: text })}
          />
        </div>
        {figure.isChance && '%'}
      </div>
      {found?.name === variable.name && (
        <div class={stale ? 'row stale' : 'row'} role="status">
          <p class="grow finding">
            {!found.tuning.met && 'Nothing in this range meets it. The nearest: '}
            <b>
              {variable.label} = {number(found.value)}
              {variable.unit}
            </b>{' '}
            gives <b>{found.figure.format(found.figure.of(found.tuning) ?? NaN)}</b>
            {isSampled(found.tuning) && found.figure.name === 'win' && ` (${certainty(found.tuning)})`}.
            {found.tuning.crossings > 1 && ` The curve crosses the target ${found.tuning.crossings} times.`}
          </p>
          {!found.tuning.met && <Button onClick={widen}>Widen the range</Button>}
          {found.value === variable.value ? (
            <span class="row note">
              <Icon name="check" /> The fight has this value
            </span>
          ) : (
            <Button
              kind="primary"
              disabled={stale}
              onClick={() => change((text) => variable.write(text, found.value))}
            >
              Apply
            </Button>
          )}
        </div>
      )}
      <TaskStatus task={task} doing="Looking for the value" />
    </div>
  );
}
