import { DayTable } from '../encounter/verdict';
import { lastFight, odds, settledFight } from '../engine/live';
import { useTask } from '../engine/task';
import { TaskStatus } from '../engine/TaskStatus';
import { number } from '../ui/format';
import { AfterVerdict, NoAnswer } from './waiting';
import { Message, Panel } from '../ui/surfaces';
import { Distribution, HpOverTime } from './charts';
import { comparison } from './pin';
import { ActionUse, Measures, Opening, OpeningMix, SincePinned, Survivors, Waves, Worth } from './tables';
import { methodText, sampleLike } from './wording';

const PAUSE_MS = 150;
const DETAIL_FIGHTS = 10_000;
const MOST_MEASURE_CHARTS = 4;

export function OddsView() {
  const fight = settledFight.value;
  const { value: answer, stale, status } = odds.state.value;
  const options = { fights: DETAIL_FIGHTS, ...sampleLike(answer, DETAIL_FIGHTS) };
  const spread = useTask(
    fight && ((work) => fight.details({ ...work, ...options, skipWorth: true })),
    [fight],
    PAUSE_MS,
  );
  // What a point is worth takes an answer for each stat, so it waits for the rest.
  const spreadIsIn = spread.state.value.status === 'done';
  const worth = useTask(fight && spreadIsIn ? (work) => fight.details({ ...work, ...options }) : undefined, [
    fight,
  ]);
  if (!answer) return status === 'running' ? null : <NoAnswer />;

  const fighters = lastFight.value?.fighters ?? [];
  const details = spread.state.value.value?.details;
  const valued = worth.state.value.value;
  const compared = comparison.state.value.value;
  const dimmed = (isStale: boolean) => (isStale ? 'contents stale-within' : 'contents');
  const weighing = <TaskStatus task={worth} doing="Weighing each stat" />;
  const source = details?.exact ? 'Exact.' : `From ${number(details?.fights ?? 0)} sampled fights.`;
  return (
    <div class="stack">
      {answer.method === 'bounded' && (
        <Message kind="warning">{`${methodText(answer)} The figures below are for the low end.`}</Message>
      )}
      <div class="panels">
        <div class={dimmed(comparison.state.value.stale)}>
          {compared && <SincePinned comparison={compared} />}
        </div>
        <div class={dimmed(stale)}>
          {answer.encounter?.day ? <DayTable day={answer.encounter.day} /> : <Waves odds={answer} />}
          <OpeningMix odds={answer} />
        </div>
        {details && (
          <div class={dimmed(spread.state.value.stale)}>
            <Distribution title="How long it lasts" axis="round" note={source} shares={details.rounds} />
            <HpOverTime details={details} fighters={fighters} />
          </div>
        )}
        <div class={dimmed(stale)}>
          <div class="stack">
            <Survivors odds={answer} fighters={fighters} />
            <Measures odds={answer} />
            <Opening odds={answer} />
          </div>
        </div>
        <div class={dimmed(worth.state.value.stale)}>
          {valued ? (
            <Worth odds={valued} worth={valued.details.worth} />
          ) : (
            details && <Panel title="What a point is worth…">{weighing}</Panel>
          )}
        </div>
        {details && (
          <div class={dimmed(spread.state.value.stale)}>
            <ActionUse details={details} fighters={fighters} />
            {Object.entries(details.measures)
              .filter(([name]) => !answer.encounter?.measures.includes(name))
              .slice(0, MOST_MEASURE_CHARTS)
              .map(([name, shares]) => (
                <Distribution
                  key={name}
                  title={`${name} at the end`}
                  axis={name}
                  note={source}
                  shares={shares}
                />
              ))}
          </div>
        )}
      </div>
      {spreadIsIn ? valued && weighing : <TaskStatus task={spread} doing="Working out the details" />}
      <AfterVerdict />
      <p class="note">{methodText(answer)}</p>
    </div>
  );
}
