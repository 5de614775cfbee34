// The library, in its workers.

import { createSkirmish, type Fight, type Work } from 'skirmish';
import { bytesOf, type Files, isWorkbook } from '../document/fight';

/** The verdict must never queue behind a view's long job, so there are three even on a small machine. */
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency, 3), 6);
/** A phone kills a tab that takes too much, so each worker gets a quarter of what the browser says there is. */
const GIGABYTES = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
const WORKER_MEMORY = Math.min(GIGABYTES / 4, 2) * 2 ** 30;

export const engine = createSkirmish({ workers: WORKERS, memory: WORKER_MEMORY });

export async function load(files: Files, work: Work): Promise<Fight> {
  const texts = Object.fromEntries(
    files.map((file) => [file.name, isWorkbook(file.name) ? bytesOf(file) : file.text]),
  );
  return (await engine).load({ files: texts, main: files[0].name }, work);
}
