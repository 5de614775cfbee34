import type { Notice } from "./errors.js";
import type { Audit, Odds, Point } from "./results.js";

export type Side = "heroes" | "monsters";
export type Tactics = "written" | "random" | "best";
export type Layout = "text" | "json" | "csv";

export interface SkirmishOptions {
  /** The most workers at once. Default: one less than the cores, from 2 to 4. With 0, this thread works. */
  workers?: number;
  /** The most bytes for each of them. Default: 2 GiB. */
  memory?: number;
}

export interface Progress {
  /** A verb, such as "solving". */
  stage: string;
  done: number;
  /** 0 if unknown. */
  total: number;
}

/** What every slow call takes. */
export interface Work {
  /** Aborting rejects the call at once with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** A warning, or the error of a part that failed while the work went on. */
  onNotice?(notice: Notice): void;
}

export interface OddsOptions extends Work {
  /** Default: solve if that takes a few seconds at most, else simulate. */
  approach?: "automatic" | "solve" | "simulate" | "search";
  /** Default 1. */
  seed?: number | bigint;
  /** To sample. Default 200,000, or fewer if they are long. */
  fights?: number;
  /** In place of `fights`: sample until the error is at most this. */
  precision?: number;
  /** Of the search player, 1 to 5. Default 2. */
  effort?: number;
  /** A sampled fight this long is an unfinished draw. Default 10,000. */
  maxTurns?: number;
  /** The most bytes that the solver may take. Default 1 GiB. */
  memory?: number;
  /** Skip every figure but `win`. */
  onlyWin?: boolean;
  /** From `Fight.train`: the search player goes by it, in place of training anew. */
  trained?: string;
}

export interface EstimateOptions extends OddsOptions {
  /** The odds so far, while they are being worked out. */
  onEstimate?(odds: Odds): void;
}

export interface DetailsOptions extends OddsOptions {
  /** Leave out what a point of each stat is worth, which is the slow part. */
  skipWorth?: boolean;
}

export interface GridOptions extends OddsOptions {
  /** Each point as it is finished, in no set order. `index` is its place among `count`. */
  onPoint?(point: Point, index: number, count: number): void;
}

export interface SweepOptions extends GridOptions {
  /** That breakpoints follow: "win" (default), "loss", "draw", "rounds" or a measure. */
  figure?: string;
}

export interface TuneOptions extends OddsOptions {
  tryAll?: boolean;
}

export interface CompareOptions extends OddsOptions {
  labels?: [string, string];
}

export interface CheckOptions extends OddsOptions {
  /** A warning fails the check. */
  strict?: boolean;
}

export interface StrategyOptions extends OddsOptions {
  who?: string;
  /** Also find a short list of tactic rules. */
  distill?: boolean;
  mostRules?: number;
}

/** The options of OddsOptions apply to perfect players, hints and the review, and `seed` gives the dice. */
export interface BattleOptions extends OddsOptions {
  /** Whom people play: fighters, "heroes" or "monsters". */
  humans?: string[];
  /** How the side without people plays. */
  opponent?: "as-defined" | "scripted" | "random" | "perfect";
}

/** They apply in this order. `who` is a fighter, a numbered one such as "goblin_2", "heroes" or "monsters". */
export interface Edits {
  /** A whole side, as entries such as "knight" or "goblin x3". */
  heroes?: string[];
  monsters?: string[];
  /** Stats that the game will write with `setStat`. */
  declare?: string[];
  /** Numbers or formulas, by names such as "troll.hp" or "fireball.damage". */
  set?: Record<string, number | string>;
  /** By who. */
  tactics?: Record<string, Tactics>;
  /** By who: YAML, as under `tactics:`. */
  rules?: Record<string, string>;
}

/** One analysis, for `Fight.write`. */
export type Analysis =
  | { odds: object }
  | { details: { skipWorth?: boolean } }
  | { sweep: { vary: string | string[]; figure?: string } }
  | { matchups: { fighters?: string[] } }
  | { tune: { vary: string; target: string; tryAll?: boolean } }
  | { check: { strict?: boolean } }
  | { strategy: { who?: string; distill?: boolean; mostRules?: number } };

interface ProjectOptions {
  /** The project's folder among the files, or its data folder. Default ".". */
  folder?: string;
  /** Actors' IDs. */
  party?: number[];
  /** Such as "Knight=Excalibur", "all" or "price<=500". */
  equip?: string[];
  /** How the heroes play. Default: "attack" in an import, and "sensible" in an audit. */
  tactics?: "attack" | "sensible";
}

export interface RollOptions extends Work {
  /** The names that the formula may read. */
  set?: Record<string, number>;
  memory?: number;
}

export interface RpgMakerOptions extends ProjectOptions, Work {
  /** A troop's ID. Default: the database, and a fight for each troop. */
  troop?: number;
  level?: number;
}

export interface AuditOptions extends ProjectOptions, OddsOptions {
  /** Default: every level. */
  vary?: string;
  /** Default "win>=90%". */
  target?: string;
  /** Each as NAME=VALUE. */
  settings?: string[];
  /** The audit so far: first with no row finished, and then a few times a second. */
  onUpdate?(audit: Audit): void;
}

export interface SrdOptions extends Work {
  /** Entries such as "goblin x4". Default: a whole bestiary. */
  monsters?: string[];
  /** Such as "fighter 11, Mira: wizard 11 ac=15". Default: four heroes at level 5. */
  party?: string;
  /** In place of `monsters`: encounters and rests, such as "goblin x4 + ogre; short rest; troll". */
  day?: string;
}
