// The browser's storage. It is localStorage, whose writes are done before the next key press or a reload.
// Each fight has a key of its own, so tabs that work on different fights never touch each other's.

import { type Fight, isFiles } from './fight';

const FIGHT_PREFIX = 'skirmish.fight.';
const FORMAT = 1;

export type WriteResult = 'kept' | 'full' | 'off';
type Area = 'localStorage' | 'sessionStorage';

function read(key: string, area: Area = 'localStorage'): unknown {
  try {
    return JSON.parse(globalThis[area].getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

function write(key: string, value: unknown, area: Area = 'localStorage'): WriteResult {
  try {
    if (value === undefined) globalThis[area].removeItem(key);
    else globalThis[area].setItem(key, JSON.stringify(value));
    return 'kept';
  } catch (error) {
    return error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'off';
  }
}

export function readSetting(name: string, area?: Area): unknown {
  return read(`skirmish.${name}`, area);
}

export function writeSetting(name: string, value: unknown, area?: Area): WriteResult {
  return write(`skirmish.${name}`, value, area);
}

/** The id of the fight that is stored under `key`, if one is. */
export function fightIdOf(key: string | null): string | undefined {
  return key?.startsWith(FIGHT_PREFIX) ? key.slice(FIGHT_PREFIX.length) : undefined;
}

export function readFight(id: string): Fight | undefined {
  const stored = read(FIGHT_PREFIX + id) as Record<string, unknown> | null;
  if (stored?.format !== FORMAT || !isFiles(stored.files)) return undefined;
  return {
    id,
    files: stored.files,
    editedAt: Number(stored.editedAt) || 0,
    fromLink: stored.fromLink === true,
  };
}

export function writeFight({ id, ...fight }: Fight): WriteResult {
  return write(FIGHT_PREFIX + id, { format: FORMAT, ...fight });
}

export function eraseFight(id: string): void {
  write(FIGHT_PREFIX + id, undefined);
}

export function readAllFights(): Fight[] {
  try {
    return Object.keys(localStorage).flatMap((key) => {
      const id = fightIdOf(key);
      return (id && readFight(id)) || [];
    });
  } catch {
    return [];
  }
}
