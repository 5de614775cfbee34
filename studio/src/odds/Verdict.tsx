// The one answer that is always in sight.

import type { Odds } from 'skirmish';
import { hasBothSides } from '../cards/source';
import { encounterFacts } from '../encounter/verdict';
import { fight, isInFiles, loading, odds, problems, settledFight } from '../engine/live';
import { TaskStatus } from '../engine/TaskStatus';
import { Button } from '../ui/Button';
import { number, percent, plural, points, tenths } from '../ui/format';
import { Icon } from '../ui/Icon';
import { Meter } from '../ui/surfaces';
import { comparison, pin, pinned } from './pin';
import { certainty, chanceText, methodText } from './wording';
import './odds.css';

function Pin() {
  if (!pinned.value) {
    return (
      <Button
        kind="quiet"
        icon="pin"
        label="Pin this version, to see what each change does"
        disabled={!settledFight.value}
        onClick={pin}
      >
        Pin
      </Button>
    );
  }
  const { value, stale } = comparison.state.value;
  const isOfDeaths = odds.state.value.value?.encounter !== undefined;
  const figure = isOfDeaths ? value?.measures?.dies : value?.win;
  const side = !figure?.significant ? '' : figure.change > 0 !== isOfDeaths ? 'heroes' : 'monsters';
  const isNoise = !figure?.significant && value?.b.method !== 'exact';
  return (
    <span class={`chip change ${side} ${stale ? 'stale' : ''}`}>
      <span>
        {figure ? `${points(figure.change)} since pinned${isNoise ? ', within noise' : ''}` : 'Pinned'}
      </span>
      <button
        type="button"
        class="remove"
        aria-label="Unpin"
        title="Unpin"
        onClick={() => (pinned.value = undefined)}
      >
        <Icon name="close" />
      </button>
    </span>
  );
}

export function Caveats({ caveats = [] }: { caveats?: readonly string[] }) {
  const [first, ...rest] = caveats;
  if (first === undefined) return null;
  return (
    <details class="caveats">
      <summary class="clip">
        <b>{plural(caveats.length, 'caveat')}:</b> {first}
      </summary>
      <ul tabIndex={0}>
        {[first, ...rest].map((caveat) => (
          <li key={caveat}>{caveat}</li>
        ))}
      </ul>
    </details>
  );
}

/** A label and its figure. */
type Fact = [string, string];

function factsOf({ method, loss = 0, draw = 0, rounds, goal, unfinished = 0, encounter }: Odds): Fact[] {
  // With a bound, the other figures describe only its low end.
  if (method === 'bounded') return [];
  const facts: (Fact | false | undefined)[] = [
    ...(encounter ? encounterFacts(encounter) : [['lose', percent(loss)] as Fact]),
    percent(draw) !== '0%' && ['draw', percent(draw)],
    !encounter && typeof rounds?.mean === 'number' && ['rounds', tenths(rounds.mean)],
    goal && ['goal', number(goal.mean) + (method === 'exact' ? '' : ` ±${number(goal.error)}`)],
    unfinished > 0 && ['fights cut short', number(unfinished)],
  ];
  return facts.filter((fact) => !!fact);
}

function Headline({ answer }: { answer: Odds }) {
  const dies = answer.encounter?.dies;
  return typeof dies === 'number' ? (
    <>
      <span>Someone dies </span>
      <strong class="monsters">{percent(dies)}</strong>
    </>
  ) : (
    <>
      <span>The heroes win </span>
      <strong class="heroes">{chanceText(answer)}</strong>
    </>
  );
}

function Figures({ answer }: { answer: Odds }) {
  const { method, win, draw = 0, interval } = answer;
  const { drops, dies } = answer.encounter ?? {};
  // A party's bar runs from nobody dropping, through someone dropping, to someone dying.
  const ofParty = typeof drops === 'number' && typeof dies === 'number' ? [1 - drops, 1 - dies] : undefined;
  const [low = 0, high = 0] = ofParty ?? (method === 'bounded' && interval ? interval : [win, win + draw]);
  return (
    <>
      <Meter
        parts={[
          ['heroes', low],
          ['neither', high - low],
          ['monsters', 1 - high],
        ]}
      />
      <p class="row facts">
        {factsOf(answer).map(([label, figure]) => (
          <span key={label}>
            {label} <b>{figure}</b>
          </span>
        ))}
      </p>
    </>
  );
}

function waitingText(): string {
  if (problems.value.some(({ severity }) => severity === 'error')) {
    return hasBothSides.value ? 'Mend the error to see the odds' : 'Add a hero and a monster to see the odds';
  }
  return [loading, odds].some(({ state }) => state.value.status === 'running')
    ? 'Working out the odds…'
    : 'No odds yet';
}

export function Verdict() {
  const { value: answer, stale, status } = odds.state.value;
  const task = fight.value ? odds : loading;
  const isOutdated = stale && problems.value.some(({ severity }) => severity === 'error');
  return (
    <section
      class="verdict"
      aria-label="Verdict"
      aria-busy={task.state.value.status === 'running'}
      data-status={status}
    >
      <div class={stale ? 'stack stale' : 'stack'}>
        <div class="row">
          <p class="headline grow" role="status">
            {answer ? (
              <>
                <Headline answer={answer} />{' '}
                <span class="chip" title={methodText(answer)}>
                  {isOutdated
                    ? 'before the error'
                    : answer.encounter && answer.fights
                      ? plural(answer.fights, 'fight')
                      : certainty(answer)}
                </span>
              </>
            ) : (
              <span class="muted">{waitingText()}</span>
            )}
          </p>
          {answer && <Pin />}
        </div>
        {answer ? <Figures answer={answer} /> : <Meter parts={[]} />}
        <Caveats caveats={answer?.caveats} />
      </div>
      {!isInFiles(task.state.value.error) && (
        <TaskStatus task={task} doing={answer && !stale ? 'Tightening' : 'Working'} />
      )}
    </section>
  );
}
