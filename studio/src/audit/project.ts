// An RPG Maker project that was dropped on the page, and the audit of it.

import { signal } from '@preact/signals';
import type { Audit, AuditOptions, Files } from 'skirmish';
import { showFight, store } from '../app/state';
import { download } from '../document/download';
import { UNNAMED } from '../document/fight';
import { type Incoming, readBytes } from '../document/gather';
import { engine } from '../engine/engine';
import { Task } from '../engine/task';
import { toastError } from '../ui/toasts';
import { setValue } from '../yaml/edit';

const PAUSE_MS = 300;

export interface Questions {
  /** The chance of a win, in percent. */
  target: string;
  tactics: 'sensible' | 'attack';
  /** Actors' numbers, as typed. */
  party: string;
  /** As typed, such as "all" or "Knight=Excalibur". */
  equip: string;
}

const INITIAL: Questions = { target: '90', tactics: 'sensible', party: '', equip: '' };

/** It is not stored: the folder can be dropped again, and a fight that is opened from it is kept as any is. */
export const project = signal<Files | undefined>(undefined);
export const questions = signal(INITIAL);
export const showsAudit = signal(false);
export const audit = new Task<Audit>('something else');
export const saving = new Task<void>('something else');

store.openings.subscribe(() => (showsAudit.value = false));

/** The path up to the project's data files, if the files are a project's. The shallowest is not a backup. */
export function dataFolderOf(files: readonly Incoming[]): string | undefined {
  const folders = files.flatMap(({ path }) => /^(.*\/|)Troops\.json$/i.exec(path)?.[1] ?? []);
  return folders.sort((a, b) => a.length - b.length)[0];
}

function options(): AuditOptions {
  const { target, tactics, party, equip } = questions.peek();
  const entries = (text: string, separator: RegExp) =>
    text ? text.split(separator).filter(Boolean) : undefined;
  return {
    folder: 'game',
    target: `win>=${target}%`,
    tactics,
    party: entries(party, /[\s,;]+/)?.map(Number),
    equip: entries(equip, /\s*[,;]\s*/),
  };
}

export function ask(change: Partial<Questions>, delay = PAUSE_MS): void {
  questions.value = { ...questions.value, ...change };
  const files = project.value ?? {};
  audit.start(
    async (work, show) => (await engine).audit(files, { ...options(), ...work, onUpdate: show }),
    delay,
  );
}

export function savePage(): void {
  saving.start(async (work) => {
    const skirmish = await engine;
    const page = await skirmish.writeAudit('html', project.peek() ?? {}, { ...options(), ...work });
    download('audit.html', page, 'text/html');
  });
}

export async function openProject(incoming: readonly Incoming[], dataFolder: string): Promise<void> {
  const plugins = `${dataFolder.replace(/[^/]*\/$/, '')}js/plugins.js`;
  const files: Record<string, Uint8Array> = {};
  for (const file of incoming) {
    const name = file.path.startsWith(dataFolder) ? file.path.slice(dataFolder.length) : '';
    if (/^[^/]*\.json$/i.test(name) && !/^(Animations|Tilesets)\./i.test(name))
      files[`game/data/${name}`] = await readBytes(file);
    else if (file.path === plugins) files['game/js/plugins.js'] = await readBytes(file);
  }
  project.value = files;
  audit.clear();
  ask(INITIAL, 0);
  showsAudit.value = true;
}

/** Opens a row's fight, with the party at the level that the audit found. */
export async function openRow(row: number, level: unknown): Promise<void> {
  try {
    const text = await (await engine).auditFight(project.peek() ?? {}, row, options());
    store.add([
      {
        name: UNNAMED,
        text: typeof level === 'number' ? setValue(text, ['params', 'level'], String(level)) : text,
      },
    ]);
    showFight('Cards');
  } catch (error) {
    toastError(error);
  }
}
