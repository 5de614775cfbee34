// Results are the command line's JSON, field for field. docs/balancing.md and docs/strategy.md explain them.
import type { Notice } from "./errors.js";
import type { Side, Tactics } from "./options.js";

export type Method = "exact" | "bounded" | "simulated" | "searched";
export type Outcome = "open" | "win" | "loss" | "draw";
export type Interval = [low: number, high: number];

export interface Qualified {
  /** What the model or the method leaves out. Show them beside the verdict. */
  caveats?: string[];
}

export interface Move {
  /** null for a pass. */
  action: string | null;
  /** null for a group or a random target. */
  target: string | null;
}

export interface Chance {
  method: Method;
  win: number;
  /** A true bound if solved, else half the width of the 95% interval. */
  error: number;
  interval?: Interval;
  fights?: number;
  /** If the fight has one. */
  goal?: { mean: number; error: number };
}

/** What a 5e encounter costs the party. docs/srd.md explains each figure. */
export interface EncounterCost {
  drops: number | null;
  dies: number | null;
  falls: number | null;
  hp_spent: number | null;
  slots_spent: number | null;
  xp: number | null;
  rating: string | null;
}

export interface Odds extends Chance, Qualified {
  encounter?: EncounterCost & {
    adjusted_xp: number | null;
    measures: string[];
    day?: (EncounterCost & { reached: number })[];
  };
  loss?: number;
  draw?: number;
  states?: number;
  unfinished?: number;
  endless?: number;
  effort?: number;
  /** If searched: which end of `interval` holds for perfect play. */
  bound?: "lower" | "upper" | "neither";
  /** A solved mean has an `error` only if it is not good to nine digits; null is unbounded. */
  rounds?: { mean: number | null; error?: number | null };
  measures?: Record<
    string,
    { mean: number | null; error?: number | null; if_win?: number | null; if_win_error?: number | null }
  >;
  fighters?: Record<string, { survives: number }>;
  opening?: Move & { fighter: string; mix?: (Move & { chance: number })[] };
  waves?: { reached: number; measures: Record<string, { mean: number }> }[];
  note?: string;
}

/** The chance that a fight ends with this value, and that it does so in a win. */
export interface Share {
  value: number;
  chance: number;
  win: number;
}

export interface Details {
  exact: boolean;
  fights: number;
  rounds: Share[];
  measures: Record<string, Share[]>;
  fighters: Record<
    string,
    {
      actions: Record<string, { uses: number; damage: number; share: number }>;
      passes: number;
      hp: number[];
      max_hp: number;
    }
  >;
  other_damage: Record<Side, number>;
  worth_of?: string;
  worth: { stat: string; value: number; step: number; change: number | null; interval: Interval | null }[];
}

/** One version of a fight. One that could not be worked out has `failure` and no figures. */
export interface Point extends Partial<Omit<Odds, "method">> {
  method: Method | "failed";
  values?: Record<string, number | string>;
  hero?: string;
  monster?: string;
  failure?: string;
}

export interface Sweep extends Qualified {
  title: string;
  vary: string[];
  points: Point[];
  failed: number;
  figure: string;
  breakpoints: {
    name: string;
    from: number | string;
    to: number | string;
    change: number;
    values: Record<string, number | string>;
  }[];
}

export interface Matchups extends Qualified {
  title: string;
  matchups: Point[];
  failed: number;
  ratings: { fighter: string; elo: number | null; rank: string | null; score: number | null }[];
}

export interface Tuning extends Odds {
  values: Record<string, number | string>;
  target: string;
  met: boolean;
  solves: number;
  monotone: boolean;
  crossings: number;
  neighbours: Point[];
}

export interface Difference {
  a: number;
  b: number;
  change: number;
  interval: Interval | null;
  significant: boolean;
}

export interface Comparison extends Qualified {
  a: { label: string; method: Method };
  b: { label: string; method: Method };
  win: Difference;
  goal?: Difference;
  loss?: Difference;
  draw?: Difference;
  rounds?: Difference;
  measures?: Record<string, Difference>;
}

export interface Check {
  files: ({
    file: string;
    messages: Record<string, unknown>[];
    ranges: Record<string, unknown>[];
    passed: boolean;
  } & Qualified)[];
  passed: boolean;
}

interface Situation {
  round: number;
  heroes_hp: number;
  monsters_hp: number;
  fighter: string;
}

export interface Strategy extends Qualified {
  who: string;
  side: Side;
  method: Method;
  written?: Chance | null;
  random: Chance;
  best: Chance;
  opening?:
    | (Situation & {
        share: number;
        moves: (Move & { win: number | null; goal?: number; chance?: number })[];
      })
    | null;
  line?: {
    outcome: Outcome;
    rounds: number;
    cut_short: boolean;
    moves: (Situation & Move & { win: number | null; goal?: number })[];
  } | null;
  mistakes?: {
    fighter: string;
    if: string | null;
    played: string | null;
    better: string | null;
    times: number;
    cost_each: number;
    cost: number;
    text: string;
  }[];
  actions?: { fighter: string; action: string; uses: number; best: string }[];
  distilled?: Chance;
  /** By who: YAML, as `Edits.rules` takes it. */
  tactics?: Record<string, string>;
}

export interface Fighter {
  /** "goblin_2" if its definition appears more than once. */
  name: string;
  definition: string;
  side: Side;
  wave: number;
  tactics: Tactics;
  has_choices: boolean;
  actions: string[];
  /** At the start. A stat that is always 0 is left out. */
  stats: Record<string, number>;
  /** The stats that the file keeps from players. */
  hidden: Record<string, number>;
}

export type Names = Record<
  "fighters" | "actions" | "statuses" | "stats" | "shared" | "elements" | "params" | "measures",
  string[]
>;

export interface Description {
  title: string;
  /** Those who fight, in order. */
  fighters: Fighter[];
  /** All that the files define. */
  names: Names;
  warnings: Notice[];
  /** What the model leaves out. `about` is a fighter, an action or a status, or null for the file. */
  caveats: { text: string; about: string | null }[];
  /** As typed. */
  goal: string | null;
}

/** A formula that `Edits.set` can replace. */
export interface Setting {
  name: string;
  section: "params" | "shared" | "fighters" | "statuses" | "actions" | "goal";
  /** The fighter, status or action; else empty. */
  owner: string;
  key: string;
  formula: string;
  /** null unless the formula is one number. */
  number: number | null;
  /** It comes by `like`, so the place is in another definition. */
  inherited: boolean;
  /** Empty for a built-in, and for a value that an edit gave. */
  file: string;
  line: number;
  column: number;
  /** In bytes of the file as UTF-8 without a BOM. `size` is 0 if it cannot be replaced in place. */
  offset: number;
  size: number;
}

/** A word of the fight format. include/skirmish/editor.h lists what each field may hold. */
export interface Term {
  name: string;
  kind: "key" | "function" | "variable" | "group" | "pile" | "keyword";
  owner: string;
  holds: string;
  usage: string;
  about: string;
  words: string[];
  reads: string[];
}

export interface Choice extends Move {
  index: number;
  label: string;
}

export interface FighterState {
  name: string;
  side: Side;
  wave: number;
  stands: boolean;
  /** "away" is in another wave. */
  presence: "away" | "standing" | "benched" | "fallen";
  /** Its place in its side's line. */
  position: number;
  /** The ticks until its turn; null without a timeline. */
  delay: number | null;
  /** How many of each card; null without a deck. */
  cards: Record<"draw" | "hand" | "discard", Record<string, number>> | null;
  hidden: Record<string, number>;
  hp: number;
  max_hp: number;
  /** As statuses modify them. */
  stats: Record<string, number>;
  statuses: { name: string; stacks: number; turns: number }[];
  cooldowns: Record<string, number>;
}

export interface BattleState {
  outcome: Outcome;
  round: number;
  wave: number;
  /** Which of a whole run's waves that is, from 1. */
  wave_number: number;
  wave_total: number;
  chooser: string | null;
  /** What the chooser is asked for. A replacement has a target and no action. */
  prompt: "turn" | "plan" | "reaction" | "replacement" | null;
  /** The prompt in words. */
  question: string;
  /** What a reaction would answer. */
  window: { name: string; action: string | null; other: string | null; amount: number | null } | null;
  /** Of the round; null without a timeline. */
  ticks_left: number | null;
  /** A person has to choose now. */
  waits: boolean;
  can_undo: boolean;
  choices: Choice[];
  /** The chooser's actions that have no legal move. */
  refused: { action: string; why: string }[];
  shared: Record<string, number>;
  hidden: Record<string, number>;
  fighters: FighterState[];
}

export interface BattleSource {
  files: Record<string, string>;
  main: string;
  edited: boolean;
}

export type BattleEvent = { event: string; round: number } & Record<string, unknown>;

/** Its text is not escaped for HTML. */
export interface StoryLine {
  kind: string;
  /** 0 a round, a wave or the end; 1 a move; 2 a move's effect. */
  depth: number;
  fighter: string | null;
  text: string;
  why: string;
}

export interface Step {
  events: BattleEvent[];
  story: StoryLine[];
}

/** What a move is worth to the side that makes it, with perfect play after it. */
export interface Rating extends Move {
  chance: number;
  /** How much worse it is than the best move. */
  cost: number;
  estimated: boolean;
  /** If the fight has one, `cost` is in it. */
  goal?: number | null;
  /** How often perfect play makes it. */
  mix?: number;
}

export interface Review {
  choices: number;
  judged: number;
  estimated: boolean;
  mistakes: { move: number; round: number; fighter: string; hp: number; made: Rating; best: Rating }[];
}

/** The figures come once it is finished, and are at `value`. docs/audit.md explains them. */
export interface AuditFight extends Qualified {
  name: string;
  troop: number;
  finished: boolean;
  error?: string;
  value?: number | null;
  met?: boolean;
  always_met?: boolean;
  win?: number;
  interval?: Interval;
  method?: Method;
  sampled?: number;
  unfinished?: number;
  figure?: number;
  rounds?: number | null;
  hp_spent?: number | null;
  mp_spent?: number | null;
  encounter: "random" | "event" | "boss" | "never" | "unknown";
  may_be_lost: boolean;
  places: { name: string; share: number; events: number }[];
}

export interface AuditMap {
  name: string;
  map: number;
  finished: boolean;
  error?: string;
  value?: number | null;
  met?: boolean;
  lasts?: number | null;
  outlasts?: boolean;
  steps: number;
  experience: number;
  next_value?: number | null;
  fights_to_next?: number | null;
}

export interface Audit {
  title: string;
  vary: string | null;
  target: string;
  notes: string[];
  fights: AuditFight[];
  maps: AuditMap[];
  remarks: { kind: string; fight: number | null; hero: string | null; action: string | null; text: string }[];
}

/** What there is to build a 5e encounter from. */
export interface SrdList {
  classes: string[];
  monsters: {
    name: string;
    challenge: number | null;
    xp: number;
    type: string;
    size: string;
    hp: number;
    ac: number;
    caveats: string[];
  }[];
}

export interface Roll {
  mean: number;
  deviation: number;
  /** Every one that can come up, lowest first. */
  values: { value: number; chance: number; at_least: number }[];
}

export interface Imported {
  files: Record<string, string>;
  omissions: string[];
}

/** A classic problem's answer, as the command writes it and as its JSON lines. */
export interface Answer {
  text: string;
  results: Record<string, unknown>[];
}
