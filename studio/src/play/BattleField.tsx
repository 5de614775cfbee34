// Both sides as they stand, with hp bars and statuses.

import type { BattleState, FighterState, Side } from 'skirmish';
import { number } from '../ui/format';
import { Meter } from '../ui/surfaces';

const MOST_SHOWN = 30;
const UNLISTED = /^(hp|max_.*|position|is_hero)$/;

function statsText(stats: Record<string, number>): string {
  const shown = Object.entries(stats).filter(([name]) => !UNLISTED.test(name));
  return shown
    .map(
      ([name, value]) => `${name}\u00a0${value > 0 && value < 1 ? `${number(value * 100)}%` : number(value)}`,
    )
    .join(' · ');
}

function Combatant({ fighter, isChoosing }: { fighter: FighterState; isChoosing: boolean }) {
  const { name, side, hp, max_hp, stands, statuses, stats } = fighter;
  return (
    <li class={`combatant ${stands ? '' : 'out'}`} aria-current={isChoosing}>
      <div class="row tight">
        <b class="grow clip">{name}</b>
        <span class="hp">{hp === 0 ? 'fallen' : `${number(hp)} / ${number(max_hp)}`}</span>
      </div>
      <Meter parts={[[side, hp / max_hp]]} />
      {hp > 0 && <p class="note">{statsText(stats)}</p>}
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
  const present = state.fighters.filter(
    (fighter) => fighter.side === side && (side === 'heroes' || fighter.wave === state.wave),
  );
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
      <Line state={state} side="heroes" />
      <Line state={state} side="monsters" />
      {Object.keys(state.shared).length > 0 && <p class="note shared">Shared: {statsText(state.shared)}</p>}
    </div>
  );
}
