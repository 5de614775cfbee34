// What the encounter builder holds: a party and a day of encounters. It is kept in the first line of the fight
// file that is made from it, so undo, links and saved files carry it along.

import { readSetting, writeSetting } from '../document/storage';

export interface Member {
  name: string;
  class: string;
  level: string;
  /** Such as "ac=15 hp=60". */
  stats: string;
}

export const RESTS = ['no rest', 'short rest', 'long rest'] as const;

export interface Encounter {
  /** Taken before it. */
  rest: (typeof RESTS)[number];
  monsters: { name: string; count: string }[];
}

export interface Plan {
  party: Member[];
  day: Encounter[];
}

const PREFIX = '# Studio encounter 1: ';
const CLASSIC_PARTY = ['fighter', 'rogue', 'cleric', 'wizard'].map((name) => ({
  name: '',
  class: name,
  level: '3',
  stats: '',
}));
export const EMPTY_ENCOUNTER: Encounter = { rest: 'no rest', monsters: [] };

function isListOf(value: unknown, texts: string[]): value is Record<string, unknown>[] {
  const fits = (item: unknown) =>
    texts.every((key) => typeof (item as Record<string, unknown> | null)?.[key] === 'string');
  return Array.isArray(value) && value.length <= 100 && value.every(fits);
}

function isParty(value: unknown): value is Member[] {
  return isListOf(value, ['name', 'class', 'level', 'stats']) && value.length > 0;
}

function isDay(value: unknown): value is Encounter[] {
  return (
    isListOf(value, ['rest']) &&
    value.length > 0 &&
    value.every(({ monsters }) => isListOf(monsters, ['name', 'count']))
  );
}

/** Tells whether the text under the plan is still as it was made. */
function checksum(text: string): number {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum = (sum * 31 + text.charCodeAt(i)) % 1_000_000_007;
  return sum;
}

export function withPlan({ party, day }: Plan, fight: string): string {
  return `${PREFIX}${JSON.stringify({ party, day, checksum: checksum(fight) })}\n${fight}`;
}

/** `text` has `\n` for line ends. `isEdited`: the fight has been changed by hand since it was made. */
export function planIn(text: string): (Plan & { isEdited: boolean }) | undefined {
  if (!text.startsWith(PREFIX)) return undefined;
  const end = text.indexOf('\n');
  try {
    const {
      party,
      day,
      checksum: sum,
    } = JSON.parse(text.slice(PREFIX.length, end)) as Record<string, unknown>;
    return isParty(party) && isDay(day)
      ? { party, day, isEdited: sum !== checksum(text.slice(end + 1)) }
      : undefined;
  } catch {
    return undefined;
  }
}

export function rememberParty(party: Member[]): void {
  writeSetting('party', party);
}

export function newPlan(): Plan {
  const party = readSetting('party');
  return { party: isParty(party) ? party : CLASSIC_PARTY, day: [EMPTY_ENCOUNTER] };
}

/** As the library takes it. Its separators cannot stand in a name. */
export function partyText({ party }: Plan): string {
  const plain = (text: string) =>
    text
      .replace(/[,:]/g, ' ')
      .replace(/\s*=\s*/g, '=')
      .trim();
  const entry = (member: Member) =>
    `${plain(member.name) && `${plain(member.name)}: `}${member.class} ${member.level} ${plain(member.stats)}`;
  return party.map((member) => entry(member).trim()).join(', ');
}

/** As the library takes it. Encounters without monsters are left out, so it may be empty. */
export function dayText({ day }: Plan): string {
  return day
    .filter(({ monsters }) => monsters.length > 0)
    .flatMap(({ rest, monsters }, i) => [
      ...(i > 0 && rest !== 'no rest' ? [rest] : []),
      monsters.map(({ name, count }) => `${name} x${count}`).join(' + '),
    ])
    .join('; ');
}
