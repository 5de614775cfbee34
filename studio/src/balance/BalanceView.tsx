import { useLayoutEffect } from 'preact/hooks';
import type { Fight, Point, Sweep } from 'skirmish';
import { hasFreshSettings, lastFight, odds, settledFight } from '../engine/live';
import { type Job, useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { AfterVerdict, NoAnswer } from '../odds/waiting';
import { isSampled, sampleLike } from '../odds/wording';
import { Field, Input, type Option, Select } from '../ui/fields';
import { number, plural, points as pointsText, signed } from '../ui/format';
import { Empty, Message, Panel } from '../ui/surfaces';
import { TablePanel } from '../ui/Table';
import { type Axis, axisOf, type Figure, figuresOf, rangeAround, valueOn, varyText } from './axis';
import { Curve, HeatMap } from './charts';
import { type Choice, choose, settings, variableFight } from './settings';
import { Target, targetValue } from './Target';
import { type Variable, variables } from './variables';
import './balance.css';

const PAUSE_MS = 200;
const REDRAW_MS = 200;
const FIGHTS_A_POINT = 2000;
const STEPS = { exact: 60, sampled: 20, map: 12 };

/** The points so far, with the question that they answer, since the controls may have moved on. */
interface Chartable {
  axes: Axis[];
  points: Point[];
  whole?: Sweep;
}

function sweeping(fight: Fight, axes: Axis[], figure: Figure): Job<Chartable> {
  return async (work, show) => {
    const arrived: Point[] = [];
    let shownAt = performance.now();
    const whole = await (
      await variableFight(fight, axes, work)
    ).sweep(axes.map(varyText), {
      ...work,
      ...sampleLike(odds.state.peek().value, FIGHTS_A_POINT),
      figure: figure.name,
      onPoint(point, index) {
        arrived[index] = point;
        if (performance.now() - shownAt < REDRAW_MS) return;
        show({ axes, points: arrived.filter(Boolean) });
        shownAt = performance.now();
      },
    });
    return { axes, points: whole.points, whole };
  };
}

function choiceOf(variable: Variable | undefined): Choice | undefined {
  return variable && { name: variable.name, ...rangeAround(variable) };
}

function AxisFields({ label, which, options }: { label: string; which: 'x' | 'y'; options: Option[] }) {
  const choice = settings.value[which];
  const pick = (name: string) =>
    choose({ [which]: choiceOf(variables.value.find((variable) => variable.name === name)) });
  const end = (key: 'from' | 'to') =>
    choice && (
      <Field label={key} size="short">
        <Input
          label={`${label} ${key}`}
          value={String(choice[key])}
          required
          invalid={!(choice.from < choice.to)}
          onChange={(text) => {
            if (Number.isFinite(parseFloat(text)))
              choose({ [which]: { ...choice, [key]: parseFloat(text) } });
          }}
        />
      </Field>
    );
  return (
    <div class="row tight bottom axis">
      <Field label={label} size="long">
        <Select label={label} value={choice?.name ?? ''} options={options} onChange={pick} />
      </Field>
      {end('from')}
      {end('to')}
    </div>
  );
}

function Results({ chart: { axes, points, whole }, figure }: { chart: Chartable; figure: Figure }) {
  const [x, y] = axes;
  if (!x) return null;
  const now = ({ variable }: Axis) =>
    variables.value.find(({ name }) => name === variable.name)?.value ?? NaN;
  const sample = points.find((point) => point.fights);
  const failure = points.find((point) => point.failure)?.failure;
  const notes = [
    sample
      ? `Points are from ${number(sample.fights ?? 0)} sampled fights each.`
      : points.some(({ method }) => method === 'bounded')
        ? 'The band is the range that is proved.'
        : 'Each point is exact.',
    y && figure.isChance && 'Figures are in percent.',
    y && 'The ring is the fight as it is now.',
  ];
  const chart = y ? (
    <HeatMap points={points} figure={figure} x={x} y={y} now={[now(x), now(y)]} />
  ) : (
    <Curve points={points} figure={figure} x={x} now={now(x)} target={targetValue(figure)} />
  );
  return (
    <>
      <TablePanel
        title={`The ${figure.label} by ${axes.map(({ variable }) => variable.label).join(' and ')}`}
        note={notes.filter(Boolean).join(' ')}
        rows={points}
        columns={[
          ...axes.map((axis) => ({
            heading: axis.variable.label + (axis.variable.unit && ' (%)'),
            value: (point: Point) => valueOn(axis, point),
          })),
          { heading: figure.label, value: figure.of, format: figure.format },
          { heading: 'method', value: (point) => point.failure ?? point.method },
        ]}
        chart={chart}
      />
      {whole && failure && (
        <Message kind="warning">
          {plural(whole.failed, 'point')} could not be worked out: {failure}
        </Message>
      )}
      {whole && !y && whole.breakpoints.length > 0 && (
        <TablePanel
          title="Breakpoints"
          note="The steps that move the figure most, often because a blow more or less is needed."
          rows={whole.breakpoints}
          columns={[
            {
              heading: x.variable.label,
              value: ({ from, to }) =>
                [from, to]
                  .map((end) => number(valueOn(x, { values: { [x.variable.name]: end } })) + x.variable.unit)
                  .join(' → '),
            },
            {
              heading: 'change',
              value: ({ change }) => change,
              format: figure.isChance ? pointsText : signed,
            },
          ]}
        />
      )}
    </>
  );
}

export function BalanceView() {
  const [loaded, fight] = [hasFreshSettings.value, settledFight.value];
  const verdict = odds.state.value.value;
  const { x, y } = settings.value;
  const all = variables.value;
  const find = (choice: Choice | undefined) => all.find(({ name }) => name === choice?.name);
  useLayoutEffect(() => {
    if (loaded && all.length > 0 && !find(x)) choose({ x: choiceOf(all[0]), y: undefined });
  }, [loaded, all]);

  const figures = figuresOf(lastFight.value?.names.measures ?? [], verdict?.goal !== undefined);
  const figure = figures.find(({ name }) => name === settings.value.figure) ?? figures[0];
  const chosen = [x, y?.name === x?.name ? undefined : y].flatMap((choice) => {
    const variable = find(choice);
    return choice && variable ? [{ variable, choice }] : [];
  });
  const steps = chosen.length > 1 ? STEPS.map : verdict && isSampled(verdict) ? STEPS.sampled : STEPS.exact;
  const axes = chosen.map(({ variable, choice }) => axisOf(variable, choice, steps));
  const isReady = axes.length > 0 && axes.every(({ from, to }) => from < to);
  const task = useTask(
    fight && isReady ? sweeping(fight, axes, figure) : undefined,
    [fight, axes.map(varyText).join(), figure.name],
    PAUSE_MS,
  );
  const { value: chart, stale } = task.state.value;

  if (!lastFight.value) return <NoAnswer />;
  if (all.length === 0 && !loaded) return null;
  if (all.length === 0)
    return (
      <Empty title="No number to vary" text="Give the fight a param, or a stat that is a plain number." />
    );
  const options = all.map(({ name, label }): Option => [name, label]);
  const setFigure = (name: string) =>
    choose({ figure: name, target: figures.find((other) => other.name === name)?.isChance ? '70' : '5' });
  return (
    <div class="stack">
      <Panel title="Try a range of values">
        <div class="row bottom">
          <AxisFields label="Vary" which="x" options={options} />
          <AxisFields
            label="And also"
            which="y"
            options={[['', 'nothing else'], ...options.filter(([name]) => name !== x?.name)]}
          />
          <Field label="Show" size="long">
            <Select
              label="Show"
              value={figure.name}
              options={figures.map(({ name, label }) => [name, label])}
              onChange={setFigure}
            />
          </Field>
        </div>
        {isReady && axes[0] && <Target axis={axes[0]} figure={figure} />}
      </Panel>
      {chart && (
        <div class={stale ? 'stack stale' : 'stack'}>
          <Results chart={chart} figure={figure} />
        </div>
      )}
      <AfterVerdict />
      <TaskStatus task={task} doing="Working out each point" />
    </div>
  );
}
