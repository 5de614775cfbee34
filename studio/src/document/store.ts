// The user's fights, and the one that is open. Every edit passes through here, to be kept and to be undone.
//
// Two tabs may have one fight open. Each follows the other's edits as steps that can be undone. A tab that
// finds at writing that it has missed one keeps its own version as a copy, so neither is overwritten.

import { batch, computed, signal } from '@preact/signals';
import { type Fight, type Files, sameFiles } from './fight';
import { History } from './history';
import * as storage from './storage';

const EXAMPLE_PREFIX = 'example:';

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
}

export class Store {
  private readonly byId = signal(new Map(storage.readAllFights().map((fight) => [fight.id, fight])));
  /** Each fight's files as this tab last saw them in storage. */
  private readonly stored = new Map([...this.byId.value].map(([id, fight]) => [id, fight.files]));
  private readonly failures = signal(new Map<string, storage.WriteResult>());
  private readonly histories = new Map<string, History<Files>>();

  readonly current;
  readonly files = computed(() => this.current.value.files);
  /** Counts the times that a fight was opened, for views that start afresh with each. */
  readonly openings = signal(0);
  readonly fights = computed(() => [...this.byId.value.values()].sort((a, b) => b.editedAt - a.editedAt));
  /** Why some fight lives only in this tab's memory, if one does. */
  readonly trouble = computed(() => [...this.failures.value.values()][0]);
  readonly isExample = computed(() => this.current.value.id.startsWith(EXAMPLE_PREFIX));
  readonly canUndo = computed(() => this.historyOf(this.current.value).canUndo);
  readonly canRedo = computed(() => this.historyOf(this.current.value).canRedo);

  /** Opens the fight that this tab had, or else the one edited last, or else the first of the examples. */
  constructor(
    private readonly examples: readonly [Files, ...Files[]],
    private readonly notify: (message: string) => void,
  ) {
    const id = storage.readSetting('open', 'sessionStorage');
    const known = [...this.fights.value, ...examples.map((files) => this.asExample(files))];
    this.current = signal(known.find((fight) => fight.id === id) ?? this.fallback());
  }

  /** Adds a fight and opens it. If one of the same text is there already, that one is opened. */
  add(files: Files, fromLink = false): void {
    const twin = this.fights.value.find((fight) => sameFiles(fight.files, files));
    this.open(twin ?? this.keep({ id: newId(), files, editedAt: Date.now(), fromLink }));
  }

  /** An example joins the user's fights only once it is edited. */
  openExample(files: Files): void {
    this.open(this.asExample(files));
  }

  open(fight: Fight): void {
    batch(() => {
      this.show(fight);
      this.openings.value++;
    });
  }

  duplicate(fight: Fight): void {
    this.open(this.keep({ ...fight, id: newId(), editedAt: Date.now() }));
  }

  /** Gives a function that brings the fight back. */
  remove(fight: Fight): () => void {
    storage.eraseFight(fight.id);
    this.forget(fight.id);
    if (this.current.value.id === fight.id) this.open(this.fallback());
    return () => this.keep(fight);
  }

  /** Edits of one `group` that follow each other quickly are undone together. */
  edit(files: Files, group?: string): void {
    if (sameFiles(files, this.files.value)) return;
    this.historyOf(this.current.value).record(this.files.value, group);
    this.replace({ files });
  }

  undo(): void {
    const files = this.historyOf(this.current.value).undo(this.files.value);
    if (files) this.replace({ files });
  }

  redo(): void {
    const files = this.historyOf(this.current.value).redo(this.files.value);
    if (files) this.replace({ files });
  }

  liftBudget(): void {
    if (this.current.value.fromLink) this.replace({ fromLink: false });
  }

  /** Takes in what another tab has written under `key`. */
  follow(key: string | null): void {
    const id = storage.fightIdOf(key);
    if (id === undefined || this.failures.value.has(id)) return;
    const fight = storage.readFight(id);
    const isOpen = this.current.value.id === id;
    if (!fight) {
      if (isOpen) this.keep(this.current.value);
      else this.forget(id);
      return;
    }
    const before = this.byId.value.get(id);
    if (before && !sameFiles(before.files, fight.files))
      this.historyOf(fight).record(before.files, 'other tab');
    this.stored.set(id, fight.files);
    this.byId.value = new Map(this.byId.value).set(id, fight);
    if (isOpen) this.current.value = fight;
  }

  private replace(change: Partial<Fight>): void {
    const before = this.current.value;
    const fight = { ...before, ...change, editedAt: Date.now() };
    const [theirs, seen] = [storage.readFight(before.id), this.stored.get(before.id)];
    const missedAnEdit = theirs && seen && !sameFiles(theirs.files, seen);
    batch(() => {
      if (missedAnEdit || this.isExample.value) {
        fight.id = newId();
        this.histories.set(fight.id, this.historyOf(before));
        this.histories.delete(before.id);
      }
      if (missedAnEdit) {
        this.forget(theirs.id);
        this.keep(theirs);
        this.notify('Another tab changed this fight too. Both versions are kept under Open.');
      }
      this.show(this.keep(fight));
    });
  }

  private keep(fight: Fight): Fight {
    const result = storage.writeFight(fight);
    const failures = new Map(this.failures.value);
    if (result === 'kept') {
      this.stored.set(fight.id, fight.files);
      failures.delete(fight.id);
    } else {
      failures.set(fight.id, result);
    }
    this.failures.value = failures;
    this.byId.value = new Map(this.byId.value).set(fight.id, fight);
    return fight;
  }

  private forget(id: string): void {
    this.stored.delete(id);
    this.byId.value = new Map([...this.byId.value].filter(([other]) => other !== id));
    this.failures.value = new Map([...this.failures.value].filter(([other]) => other !== id));
  }

  private show(fight: Fight): void {
    this.current.value = fight;
    storage.writeSetting('open', fight.id, 'sessionStorage');
  }

  private fallback(): Fight {
    return this.fights.value[0] ?? this.asExample(this.examples[0]);
  }

  private asExample(files: Files): Fight {
    return { id: EXAMPLE_PREFIX + files[0].name, files, editedAt: 0, fromLink: false };
  }

  private historyOf({ id }: Fight): History<Files> {
    const history = this.histories.get(id) ?? new History();
    this.histories.set(id, history);
    return history;
  }
}
