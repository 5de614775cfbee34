// The native program, which the page must agree with.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BUILD } from './studio';

/** Runs `skirmish` in a new folder that holds `files`. */
export function skirmish(words: string[], files: Record<string, string | Uint8Array> = {}): string {
  const cwd = mkdtempSync(join(tmpdir(), 'studio-'));
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    }
    return execFileSync(join(BUILD, 'skirmish'), words, { cwd, encoding: 'utf8' });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The chance of a win in the first of `files`, rounded as the page rounds it. */
export function nativeChance(files: Record<string, string | Uint8Array>): string {
  const { win } = JSON.parse(skirmish(['odds', Object.keys(files)[0] ?? '', '--json'], files)) as {
    win: number;
  };
  return `${(win * 100).toFixed(1)}%`;
}
