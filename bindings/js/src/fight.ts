import { Battle } from "./battle.js";
import type { Call } from "./engine.js";
import type { Notice } from "./errors.js";
import { copyFiles, type Files } from "./files.js";
import { runGrid } from "./grid.js";
import { listenerFor, makeCall, newKey, type Host } from "./host.js";
import type * as O from "./options.js";
import type * as R from "./results.js";

/** What a fight is made from. */
export interface Origin {
  files: Files;
  main: string;
  edits: O.Edits[];
  /** The files need not hold a fight, as a bestiary does not. */
  library: boolean;
}

function loading({ main, edits, files }: Origin, operation = "load"): Call {
  return makeCall(operation, { main, edits }, files);
}

/** A fight file, loaded and checked. It never changes: `edit` gives another. */
export class Fight implements R.Description {
  readonly title: string;
  readonly fighters: R.Fighter[];
  readonly names: R.Names;
  readonly warnings: Notice[];
  readonly caveats: R.Description["caveats"];
  readonly goal: string | null;

  private constructor(
    private readonly host: Host,
    private readonly key: number,
    private readonly origin: Origin,
    description: R.Description,
  ) {
    this.title = description.title;
    this.fighters = description.fighters;
    this.names = description.names;
    this.warnings = description.warnings;
    this.caveats = description.caveats;
    this.goal = description.goal;
  }

  /** @internal */
  static async load(host: Host, origin: Origin, work: O.Work = {}): Promise<Fight> {
    const key = newKey();
    const read: string[] = [];
    const listen = listenerFor(work);
    const job = { key, history: [loading(origin)], call: makeCall("describe", { library: origin.library }) };
    const reply = await host.run(job, work, (kind, text) => {
      if (kind === "file") read.push(text);
      else listen(kind, text);
    });
    const files = copyFiles(origin.files, read);
    return new Fight(host, key, { ...origin, files }, JSON.parse(reply) as R.Description);
  }

  /** The files that it was read from. */
  get files(): Readonly<Files> {
    return this.origin.files;
  }

  async edit(edits: O.Edits, work?: O.Work): Promise<Fight> {
    const all = [...this.origin.edits, JSON.parse(makeCall("edit", edits).json) as O.Edits];
    const library = this.origin.library && !edits.heroes && !edits.monsters;
    return Fight.load(this.host, { ...this.origin, edits: all, library }, work);
  }

  /** Every formula that `edit` can set, with its place in the text. */
  async settings(work: O.Work = {}): Promise<R.Setting[]> {
    return JSON.parse(await this.run("settings", work)) as R.Setting[];
  }

  odds(options: O.EstimateOptions = {}): Promise<R.Odds> {
    return this.ask("odds", this.host.sliced(options));
  }

  /** The odds, the spread of rounds and measures, the use of each action, and what each stat is worth. */
  details(options: O.DetailsOptions = {}): Promise<R.Odds & { details: R.Details }> {
    return this.ask("details", options);
  }

  /** The odds at every point of a grid. Each axis is NAME=A..B, NAME=A..B:STEP or NAME=A,B,C. */
  sweep(vary: string | string[], options: O.SweepOptions = {}): Promise<R.Sweep> {
    return this.ask("sweep", { ...options, vary });
  }

  /** Each of the fighters (by default, all that are defined) against each other. */
  matchups(fighters: string[] = [], options: O.GridOptions = {}): Promise<R.Matchups> {
    return this.ask("matchups", { ...options, fighters });
  }

  /** The value on an axis that meets a target such as "win=70%" or "rounds<=8". */
  tune(vary: string, target: string, options: O.TuneOptions = {}): Promise<R.Tuning> {
    return this.ask("tune", { ...options, vary, target });
  }

  /** How the figures of `other` differ from this fight's. */
  async compare(other: Fight, options: O.CompareOptions = {}): Promise<R.Comparison> {
    const history = [loading(this.origin), loading(other.origin, "load_rival")];
    return JSON.parse(
      await this.host.run({ history, call: makeCall("compare", options) }, options),
    ) as R.Comparison;
  }

  /** Finds what is never used, and tests the ranges under `expect`. */
  check(options: O.CheckOptions = {}): Promise<R.Check> {
    return this.ask("check", options);
  }

  strategy(options: O.StrategyOptions = {}): Promise<R.Strategy> {
    return this.ask("strategy", options);
  }

  /** The search player, trained for the perfect players, as text to ship and pass as the option `trained`. */
  train(options: O.Work & Pick<O.OddsOptions, "effort" | "seed" | "maxTurns"> = {}): Promise<string> {
    return this.run("train", options);
  }

  /** One HTML page, with a curve or a heat map if there are one or two axes. */
  report(vary: string | string[] = [], options: O.OddsOptions = {}): Promise<string> {
    return this.run("report", { ...options, vary });
  }

  /** An analysis as the command line writes it. */
  write(layout: O.Layout, analysis: O.Analysis, options: O.OddsOptions = {}): Promise<string> {
    const [operation, given] = Object.entries(analysis as Record<string, object>)[0] ?? ["", {}];
    return this.run(operation, { ...options, ...given, layout });
  }

  /** A battle that has not begun. Equal seeds and choices give equal events on every machine. */
  async start(options: O.BattleOptions = {}): Promise<Battle> {
    return Battle.open(this.host, [loading(this.origin), makeCall("start", options)], options);
  }

  /** Goes on from `Battle.save`. `onNotice` hears of what was changed to fit a patched fight. */
  async restore(save: string, options: O.BattleOptions = {}): Promise<Battle> {
    return Battle.open(this.host, [loading(this.origin), makeCall("start", { ...options, save })], options);
  }

  private async run<Options extends O.Work>(operation: string, options: Options): Promise<string> {
    if (operation === "sweep" || operation === "matchups") {
      const { layout, ...plan } = options as Options & { layout: O.Layout };
      return runGrid(this.host, [loading(this.origin), makeCall(operation, plan)], layout, options);
    }
    const call = makeCall(
      operation,
      operation === "check" ? { ...options, name: this.origin.main } : options,
    );
    return this.host.run({ key: this.key, history: [loading(this.origin)], call }, options);
  }

  private async ask<Result, Options extends O.Work>(operation: string, options: Options): Promise<Result> {
    return JSON.parse(await this.run(operation, { ...options, layout: "json" })) as Result;
  }
}
