import { Battle } from "./battle.js";
import { SkirmishError } from "./errors.js";
import { Fight } from "./fight.js";
import { copyFiles, type Files } from "./files.js";
import { runAudit } from "./grid.js";
import { compileModule, Host, makeCall } from "./host.js";
import type * as O from "./options.js";
import type * as R from "./results.js";
import { coreCount } from "./threads.js";

export { SkirmishError, type ErrorCode, type Notice } from "./errors.js";
export type { Battle, Fight, Files, Skirmish };
export type * from "./options.js";
export type * from "./results.js";

declare const VERSION: string;

/** One file's text, or files by path. */
export type Source =
  | string
  | {
      files: Files;
      /** Default: the first. */
      main?: string;
      /** The files need not hold a fight, as a bestiary does not. An edit can then give it sides. */
      library?: boolean;
    };

/** The engine and its workers. Idle workers do not keep Node from ending. */
class Skirmish {
  readonly version: string = VERSION;

  /** @internal */
  constructor(private readonly host: Host) {}

  /** Loads and compiles a fight. Nothing but the given files is ever read. */
  async load(source: Source, work?: O.Work): Promise<Fight> {
    const given = typeof source === "string" ? { files: { "fight.yaml": source } } : source;
    const files = copyFiles(given.files ?? {});
    const main = given.main ?? Object.keys(files)[0];
    if (main === undefined)
      throw new SkirmishError({ code: "bad-input", message: "`load` takes a fight's text, or { files }" });
    return Fight.load(this.host, { files, main, edits: [], library: given.library ?? false }, work);
  }

  /** Every key, hook and built-in name of the fight format, for an editor. */
  async terms(): Promise<R.Term[]> {
    return JSON.parse(await this.run("terms", {})) as R.Term[];
  }

  /** The battle of a record, with its moves still ahead for `Battle.replay`. */
  async replay(record: string, options: O.OddsOptions & { name?: string } = {}): Promise<Battle> {
    return Battle.open(this.host, [makeCall("read_record", { ...options, record })], options);
  }

  /** Turns an RPG Maker MV or MZ project into fight files. It reads the data folder and js/plugins.js. */
  async importRpgMaker(files: Files, options: O.RpgMakerOptions = {}): Promise<R.Imported> {
    return JSON.parse(await this.run("import_rpgmaker", options, { ...files })) as R.Imported;
  }

  /** A row for each troop of such a project, with the level at which it meets a target. */
  async audit(files: Files, options: O.AuditOptions = {}): Promise<R.Audit> {
    return JSON.parse(await this.writeAudit("json", files, options)) as R.Audit;
  }

  /** An audit as the command line writes it. */
  async writeAudit(layout: O.Layout | "html", files: Files, options: O.AuditOptions = {}): Promise<string> {
    return runAudit(this.host, { ...files }, layout, options);
  }

  /** The fight file of a row of that audit. Its param `level` is still to be set to the row's value. */
  async auditFight(files: Files, row: number, options: O.AuditOptions = {}): Promise<string> {
    const history = [makeCall("audit", options, { ...files })];
    return this.host.run({ history, call: makeCall("audit_fight", { row }) }, options);
  }

  /** The classes and monsters that `importSrd` can use. */
  async listSrd(json: string | Uint8Array, work: O.Work = {}): Promise<R.SrdList> {
    const path = "monsters.json";
    return JSON.parse(await this.run("list_srd", { ...work, path }, { [path]: json })) as R.SrdList;
  }

  /** Turns a JSON list of 5e monsters into a fight file. */
  async importSrd(json: string | Uint8Array, options: O.SrdOptions = {}): Promise<R.Imported> {
    const path = "monsters.json";
    return JSON.parse(await this.run("import_srd", { ...options, path }, { [path]: json })) as R.Imported;
  }

  /** The exact distribution of a formula such as "4d6dl1" or "d20 + bonus >= 15". */
  async roll(formula: string, options: O.RollOptions = {}): Promise<R.Roll> {
    return JSON.parse(await this.run("roll", { ...options, formula })) as R.Roll;
  }

  /** Hero against monster. `input` is what the command `battle` reads. */
  battle(input: string, options: O.Work & { log?: boolean } = {}): Promise<R.Answer> {
    return this.answer("battle", { ...options, input });
  }

  /** The mana duel. `input` is what the command `duel` reads. */
  duel(input: string, options: O.Work & { log?: boolean } = {}): Promise<R.Answer> {
    return this.answer("duel", { ...options, input });
  }

  /** Applies the rule that the first word names to the others. With no words, it lists the rules. */
  rule(words: string[] = [], options: O.Work & { language?: "en" | "es" } = {}): Promise<R.Answer> {
    return this.answer("rule", { ...options, words });
  }

  /** Ends the workers. Calls in progress, and later ones, fail with the code "closed". */
  close(): void {
    this.host.close();
  }

  private run<Options extends O.Work>(operation: string, options: Options, files?: Files): Promise<string> {
    return this.host.run({ history: [], call: makeCall(operation, options, files) }, options);
  }

  private async answer<Options extends O.Work>(operation: string, options: Options): Promise<R.Answer> {
    const text = await this.run(operation, options);
    const json = await this.run(operation, { ...options, onNotice: undefined, json: true });
    const list = json.startsWith("[") ? json : `[${json.trim().split("\n").join()}]`;
    return { text, results: JSON.parse(list) as R.Answer["results"] };
  }
}

export async function createSkirmish(options: O.SkirmishOptions = {}): Promise<Skirmish> {
  const workers = options.workers ?? Math.min(4, Math.max(2, coreCount() - 1));
  return new Skirmish(new Host(await compileModule(), workers, options.memory));
}
