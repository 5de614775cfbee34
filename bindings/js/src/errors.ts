/** A warning or an error, with its place. An unknown place is `""` and `0`. */
export interface Notice {
  code: ErrorCode | "warning";
  message: string;
  /** What to do about it; may be empty. */
  hint: string;
  file: string;
  /** From 1. */
  line: number;
  /** In characters, from 1. */
  column: number;
  /** The line at fault, or the part of it near the fault. */
  excerpt: string;
}

export type ErrorCode = "bad-input" | "over-limit" | "missing-file" | "no-memory" | "crashed" | "closed";

export class SkirmishError extends Error implements Notice {
  override name = "SkirmishError";
  readonly code: ErrorCode;
  readonly hint: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly excerpt: string;

  constructor(notice: Partial<Notice> & { code: ErrorCode; message: string }) {
    super(notice.message);
    this.code = notice.code;
    this.hint = notice.hint ?? "";
    this.file = notice.file ?? "";
    this.line = notice.line ?? 0;
    this.column = notice.column ?? 0;
    this.excerpt = notice.excerpt ?? "";
  }

  toJSON(): Notice & { code: ErrorCode } {
    const { code, message, hint, file, line, column, excerpt } = this;
    return { code, message, hint, file, line, column, excerpt };
  }

  override toString(): string {
    const place = [this.file, this.line, this.column].filter(Boolean).join(":");
    return `${place || this.name}: ${this.message}${this.hint && ` (${this.hint})`}`;
  }
}

export function closedError(what: string): SkirmishError {
  return new SkirmishError({ code: "closed", message: `this ${what} has been closed` });
}

export function crashError(cause: unknown): SkirmishError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  return new SkirmishError({ code: "crashed", message: `the engine stopped: ${reason}` });
}
