// Undo and redo over whole versions of a fight, so that one history serves every way of editing it.

const MOST_STEPS = 500;
const PAUSE_MS = 1000;

export class History<T> {
  private readonly past: T[] = [];
  private readonly future: T[] = [];
  private group: string | undefined;
  private recordedAt = 0;

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Notes that `before` is being replaced. Edits of one `group` with no pause between them are one step. */
  record(before: T, group?: string, now = Date.now()): void {
    const continues = group !== undefined && group === this.group && now - this.recordedAt < PAUSE_MS;
    if (!continues) this.past.push(before);
    if (this.past.length > MOST_STEPS) this.past.shift();
    this.future.length = 0;
    this.group = group;
    this.recordedAt = now;
  }

  undo(current: T): T | undefined {
    return this.step(this.past, this.future, current);
  }

  redo(current: T): T | undefined {
    return this.step(this.future, this.past, current);
  }

  private step(from: T[], to: T[], current: T): T | undefined {
    const version = from.pop();
    if (version !== undefined) to.push(current);
    this.group = undefined;
    return version;
  }
}
