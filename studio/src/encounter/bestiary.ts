// The 5e monsters that the builder offers. The file is too large for localStorage, so it is kept in IndexedDB.

import { get, set } from 'idb-keyval';
import type { SrdList, Work } from 'skirmish';
import { InputError } from '../document/fight';
import { MOST_BYTES } from '../document/gather';
import { engine } from '../engine/engine';
import { Task } from '../engine/task';
import { toast } from '../ui/toasts';

export const SRD_ADDRESS =
  'https://raw.githubusercontent.com/5e-bits/5e-database/main/src/2014/en/5e-SRD-Monsters.json';
const KEY = 'skirmish.bestiary';

export interface Bestiary extends SrdList {
  json: string;
}

/** Its value is null if none has been given yet. One that fails to load leaves the last in place. */
export const bestiary = new Task<Bestiary | null>('something else');

async function listed(json: string, { signal }: Work): Promise<Bestiary> {
  return { json, ...(await (await engine).listSrd(json, { signal })) };
}

async function kept(json: string, work: Work): Promise<Bestiary> {
  const found = await listed(json, work);
  try {
    await set(KEY, json);
  } catch {
    toast('The browser’s storage is full or off, so the bestiary will be gone when this tab closes.', {
      kind: 'warning',
    });
  }
  return found;
}

export function restoreBestiary(): void {
  if (bestiary.state.peek().status !== 'idle') return;
  bestiary.start(async (work) => {
    const json = await (async () => get<unknown>(KEY))().catch(() => undefined);
    return typeof json === 'string' ? listed(json, work) : null;
  });
}

export function takeBestiary(json: string): void {
  bestiary.start((work) => kept(json, work));
}

async function download(address: string, { signal }: Work): Promise<string> {
  const unreachable = () => {
    throw new InputError(
      'The download failed. Check the connection, or save the file yourself and drop it here.',
    );
  };
  const response = await fetch(address, { signal, credentials: 'omit' }).catch(unreachable);
  if (!response.ok)
    throw new InputError(`The server answered ${response.status}, and sent no bestiary. Check the address.`);
  if (Number(response.headers.get('content-length')) > MOST_BYTES)
    throw new InputError('That file is too large to be a bestiary.');
  const text = await response.text().catch(unreachable);
  if (!isBestiary(text))
    throw new InputError('What the server sent is not a bestiary in JSON. Check the address.');
  return text;
}

/** The page's only request, and made only when the user asks. */
export function fetchBestiary(address: string): void {
  bestiary.start(async (work) => kept(await download(address, work), work));
}

/** A list of monsters, or an object that holds one, as against a fight in JSON. */
export function isBestiary(text: string): boolean {
  return (
    /^\s*\[\s*\{/.test(text) ||
    (/^\s*\{/.test(text) &&
      /"(results|monster)"\s*:\s*\[/.test(text) &&
      !/"(fighters|heroes)"\s*:/.test(text))
  );
}
