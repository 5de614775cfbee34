// What the Add buttons write. Each is a working example, so that the odds show at once and can be changed.

import { asList, type Data, get, mapping, type Path } from '../yaml/data';
import { appendValue, renameKey, setValue } from '../yaml/edit';
import { parse } from '../yaml/tree';
import type { Roster } from './roster';

export const STARTING_ACTIONS = {
  strike: mapping({ hit: '85%', damage: 'd6 + self.atk - target.def' }),
  sweep: mapping({ target: 'all_enemies', damage: '2d4', cooldown: '2' }),
  mend: mapping({ target: 'ally', heal: '2d4', cooldown: '3' }),
};

/** A new attack reads no stats, since the fight may have none but hp. */
export const NEW_ATTACK = mapping({ hit: '75%', damage: '2d6' });
export const NEW_STATUS = mapping({ turns: '2', on_turn: 'self.hp -= 2' });

export function defineFighter(text: string, name: string, side: Roster['side'], hasStrike: boolean): string {
  const isHero = side === 'heroes';
  const fighter = mapping({
    stats: mapping(isHero ? { hp: '24', atk: '3', def: '1' } : { hp: '22', atk: '3', def: '1' }),
    actions: ['strike'],
    ...(isHero ? {} : { tactics: 'random' }),
  });
  if (!hasStrike) text = setValue(text, ['actions', 'strike'], STARTING_ACTIONS.strike);
  return setValue(text, ['fighters', name], fighter);
}

/** The new wave starts as a copy of the last, since an empty one is an error. */
export function addWave(text: string, last: Path): string {
  const { data } = parse(text);
  const monsters: Data = asList(get(data, last));
  if (get(data, ['waves']) !== undefined) return appendValue(text, ['waves'], monsters);
  return setValue(renameKey(text, ['monsters'], 'waves'), ['waves'], [monsters, monsters]);
}
