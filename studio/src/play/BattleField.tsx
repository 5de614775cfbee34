// Both sides as they stand, with hp bars and statuses.

import type { BattleState, FighterState, Side } from 'skirmish';
import { number, plural } from '../ui/format';
import { Meter } from '../ui/surfaces';

const MOST_SHOWN = 30;
const MOST_STATS = 12;
const UNLISTED = /^(hp|max_.*|position|is_hero|delay)$/;

function Stats({ stats }: { stats: Record<string, number> }) {
  const all = Object.entries(stats)
    .filter(([name]) => !UNLISTED.test(name))
    .map(
      ([name, value]) => `${name}\u00a0${value > 0 && value < 1 ? `${number(value * 100)}%` : number(value)}`,
    );
  if (all.length <= MOST_STATS) return <p class="note">{all.join(' · ')}</p>;
  return (
    <details class="note">
      <summary>{all.length} stats</summary>
      {all.join(' · ')}
    </details>
  );
}

function Piles({ cards }: { cards: NonNullable<FighterState['cards']> }) {
  const listed = (pile: Record<string, number>) =>
    Object.entries(pile)
      .filter(([, count]) => count > 0)
      .map(([card, count]) => (count > 1 ? `${card}\u00a0×${count}` : card));
  return (
    <>
      <div class="row chips" role="group" aria-label="Hand">
        <span class="note">hand</span>
        {listed(cards.hand).map((card) => (
          <span key={card} class="chip playing-card">
            {card}
          </span>
        ))}
        {listed(cards.hand).length === 0 && <span class="note">empty</span>}
      </div>
      <p class="note">to draw: {listed(cards.draw).join(', ') || 'none'}</p>
      <p class="note">discarded: {listed(cards.discard).join(', ') || 'none'}</p>
    </>
  );
}

function Combatant({ fighter, isChoosing }: { fighter: FighterState; isChoosing: boolean }) {
  const { name, side, hp, max_hp, presence, statuses, stats, delay, cards } = fighter;
  return (
    <li class={`combatant ${presence === 'standing' ? '' : 'out'}`} aria-current={isChoosing}>
      <div class="row tight">
        <b class="grow clip">{name}</b>
        <span class="hp">{hp === 0 ? 'fallen' : `${number(hp)} / ${number(max_hp)}`}</span>
      </div>
      <Meter parts={[[side, hp / max_hp]]} />
      {presence === 'benched' && <p class="note">on the bench</p>}
      {presence === 'standing' && <Stats stats={stats} />}
      {presence === 'standing' && delay !== null && delay > 0 && (
        <p class="note">next turn in {plural(delay, 'tick')}</p>
      )}
      {presence === 'standing' && cards && <Piles cards={cards} />}
      {statuses.length > 0 && (
        <div class="row chips">
          {statuses.map(({ name: status, stacks, turns }) => (
            <span key={status} class="chip">
              {status}
              {stacks > 1 && ` ×${stacks}`}
              {turns > 0 && `, ${turns} left`}
            </span>
          ))}
        </div>
      )}
    </li>
  );
}

function Line({ state, side }: { state: BattleState; side: Side }) {
  const present = state.fighters
    .filter((fighter) => fighter.side === side && fighter.presence !== 'away')
    .sort((a, b) => a.position - b.position);
  const shown =
    present.length > MOST_SHOWN ? present.filter(({ stands }) => stands).slice(0, MOST_SHOWN) : present;
  return (
    <ul class={`plain stack line ${side}`} aria-label={side}>
      {shown.map((fighter) => (
        <Combatant
          key={fighter.name}
          fighter={fighter}
          isChoosing={state.waits && fighter.name === state.chooser}
        />
      ))}
      {shown.length < present.length && <li class="note">and {present.length - shown.length} more</li>}
    </ul>
  );
}

export function BattleField({ state }: { state: BattleState }) {
  return (
    <div class="battlefield">
      {state.wave_total > 1 && (
        <p class="eyebrow shared">
          Wave {state.wave_number} of {state.wave_total}
        </p>
      )}
      <Line state={state} side="heroes" />
      <Line state={state} side="monsters" />
      {Object.keys(state.shared).length > 0 && (
        <div class="row shared">
          <span class="eyebrow">Shared</span>
          <Stats stats={state.shared} />
        </div>
      )}
    </div>
  );
}
