import type { Call, Session } from "./engine.js";
import { SkirmishError } from "./errors.js";
import { listenerFor, makeCall, newKey, type Host } from "./host.js";
import type { EstimateOptions, Work } from "./options.js";
import type { BattleSource, BattleState, Description, Odds, Rating, Review, Step } from "./results.js";

const forgotten = new FinalizationRegistry<Session>((session) => session.close());

/**
 * One fight in progress. Its steps are quick and run on this thread. For slow questions a worker repeats those
 * steps, which brings it to the same point.
 */
export class Battle {
  private readonly key = newKey();
  private view: BattleState | undefined;

  private constructor(
    private readonly host: Host,
    private readonly session: Session,
    private readonly history: Call[],
  ) {
    forgotten.register(this, session);
  }

  /** @internal */
  static async open(host: Host, history: Call[], work: Work): Promise<Battle> {
    const session = (await host.localRunner()).engine.open();
    try {
      for (const call of history) session.call(call, listenerFor(work));
    } catch (error) {
      session.close();
      throw error;
    }
    return new Battle(host, session, history);
  }

  /** Where it stands. Each step gives a new object. */
  get state(): BattleState {
    this.host.checkOpen();
    return (this.view ??= JSON.parse(this.read("view")) as BattleState);
  }

  /** The fight's title, fighters and names. */
  get fight(): Description {
    return JSON.parse(this.read("describe")) as Description;
  }

  /** The fight's files, as `Skirmish.load` takes them. If it was `edited` after loading, they lack those edits. */
  get source(): BattleSource {
    return JSON.parse(this.read("source")) as BattleSource;
  }

  /** One step by the rules: whoever is choosing follows its tactics, or else plays perfectly. */
  async step(work?: Work): Promise<Step> {
    const quick = this.change<Step | null>("step", { quick: true });
    if (quick) return quick;
    const length = this.history.length;
    const index = await this.bestChoice(work);
    if (this.history.length === length) return this.apply(index);
    throw new SkirmishError({
      code: "bad-input",
      message: "the battle moved on while a move was worked out",
    });
  }

  /** Runs on while nobody has to choose, for one turn at most. */
  advance(): Step {
    return this.change("advance");
  }

  /** Makes a move: one of `state.choices`, its index, or an action and its target if there could be several. */
  apply(choice: number | { index: number } | { action: string | null; target?: string | null }): Step {
    if (typeof choice === "number") return this.change("apply", { index: choice });
    if ("index" in choice) return this.apply(choice.index);
    return this.change("apply", choice);
  }

  /** Makes the move that the chooser's tactics pick; a random one if it has none. */
  applyTactics(): Step {
    return this.change("apply_tactics");
  }

  /** The next step of a record that was read, or null at its end. */
  replay(): Step | null {
    return this.change("replay");
  }

  /** Takes back a person's latest move, with the same dice to come. False if there is none. */
  undo(): boolean {
    return this.change("undo");
  }

  /** Writes hp, or a stat that `Edits.declare` named; a shared one if `fighter` is null. It ends the record. */
  setStat(fighter: string | null, stat: string, value: number): void {
    this.change("set_stat", { fighter, stat, value });
  }

  /** The file's measures, as if the fight ended now. */
  measures(): Record<string, number> {
    return JSON.parse(this.read("measures")) as Record<string, number>;
  }

  /** The state and its dice, for `Fight.restore`. */
  save(): string {
    return this.read("save");
  }

  /** The files, the seed and the moves, for `Skirmish.replay` or the command line. */
  record(): string {
    return this.read("record");
  }

  /** The odds from here. The dice to come are not seen. */
  odds(options: EstimateOptions = {}): Promise<Odds> {
    return this.ask("odds", this.host.sliced(options), options);
  }

  /** The index of the chooser's best move. */
  bestChoice(work: Work = {}): Promise<number> {
    return this.ask("best_choice", {}, work);
  }

  /** What each of `state.choices` is worth. */
  hints(work: Work = {}): Promise<Rating[]> {
    return this.ask("hints", {}, work);
  }

  /** Judges each choice that people made. */
  async review(work: Work = {}): Promise<Review> {
    const job = { history: [...this.history], call: makeCall("review") };
    return JSON.parse(await this.host.run(job, work)) as Review;
  }

  /** Frees its memory now, which otherwise waits for the garbage collector. */
  close(): void {
    this.view = undefined;
    this.session.close();
  }

  private read(operation: string): string {
    this.host.checkOpen();
    return this.session.call(makeCall(operation));
  }

  private change<Result>(operation: string, given?: object): Result {
    this.host.checkOpen();
    const call = makeCall(operation, given);
    const reply = this.session.call(call);
    this.history.push(call);
    this.view = undefined;
    return JSON.parse(reply) as Result;
  }

  private async ask<Result>(operation: string, options: object, work: Work): Promise<Result> {
    this.read("version"); // fails if it is closed
    const job = {
      key: this.key,
      history: [...this.history],
      call: makeCall(operation, options),
      precious: true,
    };
    return JSON.parse(await this.host.run(job, work)) as Result;
  }
}
