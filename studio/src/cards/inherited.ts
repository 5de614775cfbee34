import { lastFight } from '../engine/live';
import { sameName } from '../yaml/data';

/** A fighter's stats as the library has worked them out, after `like`, includes and sheets. */
export function inheritedStats(name: string): [string, string][] {
  const stats = lastFight.value?.fighters.find(({ definition }) => sameName(definition, name))?.stats ?? {};
  return Object.entries(stats)
    .filter(
      ([stat, value]) =>
        !['position', 'is_hero'].includes(stat) && value !== stats[/^max_(.*)/.exec(stat)?.[1] ?? ''],
    )
    .map(([stat, value]) => [stat, String(value)]);
}
