// Decides what to do with files and links that arrive. None of them replaces a fight that is already here.

import { dataFolderOf, openProject } from '../audit/project';
import { change } from '../cards/source';
import {
  baseName,
  InputError,
  isSheet,
  joinPath,
  type SourceFile,
  titleOf,
  withFile,
} from '../document/fight';
import { fromFiles, type Incoming, readText, unzip } from '../document/gather';
import { fightsIn, includesOf, missingIncludes, withIncludes } from '../document/includes';
import { fromFragment, isFightLink } from '../document/link';
import { isBestiary, takeBestiary } from '../encounter/bestiary';
import { savedPlan, startEncounter } from '../encounter/building';
import { explain } from '../engine/TaskStatus';
import { replayRecord } from '../play/sitting';
import { plural } from '../ui/format';
import { toast } from '../ui/toasts';
import { appendValue } from '../yaml/edit';
import { dialog, showFight, store } from './state';

const KNOWN = /\.(ya?ml|json|[ct]sv|xlsx|rec)$/i;
const MOST_FIGHTS_AT_ONCE = 50;

function isRecord({ text }: SourceFile): boolean {
  return /^skirmish record \d/m.test(text.slice(0, 1000));
}

/** Gives the open fight the files that it asks for and lacks. False if none of these is one. */
function supplyIncludes(files: SourceFile[]): boolean {
  const [main, ...own] = store.files.value;
  const missing = missingIncludes(store.files.value).map((path) => baseName(path).toLowerCase());
  if (!files.every(({ name }) => missing.includes(baseName(name).toLowerCase()))) return false;
  store.edit(withIncludes(main, [...own, ...files]).reduce(withFile, store.files.value));
  return true;
}

/** A sheet alone is no fight, so its rows become fighters of the open one. */
function addSheet({ name, text }: SourceFile): void {
  const before = store.files.value;
  const known = before.find((file) => baseName(file.name) === baseName(name));
  const path = known?.name ?? joinPath(before[0].name, baseName(name));
  const isIncluded = before.flatMap(includesOf).includes(path);
  if (!isIncluded && !change((main) => appendValue(main, ['include'], baseName(name)), 'sheet')) return;
  store.edit(withFile(store.files.value, { name: path, text }), 'sheet');
  const news = known
    ? `${baseName(name)} has its new rows.`
    : `The fighters of ${baseName(name)} can now be added to either side.`;
  toast(news, { undo: () => store.undo() });
}

async function open(incoming: Incoming[]): Promise<void> {
  const unpacked = await Promise.all(
    incoming.map(async (file) => (/\.zip$/i.test(file.path) ? unzip(file) : [file])),
  );
  const all = unpacked.flat();
  const dataFolder = dataFolderOf(all);
  if (dataFolder !== undefined) return openProject(all, dataFolder);
  const wanted = all.length === 1 ? all : all.filter(({ path }) => KNOWN.test(path));
  if (wanted.length === 0) throw new InputError('There is no fight file, sheet or record among those files.');
  const files = await Promise.all(
    wanted.map(async (file) => ({ name: file.path, text: await readText(file) })),
  );

  const monsters = files.length === 1 ? files.find(({ text }) => isBestiary(text)) : undefined;
  if (monsters) {
    takeBestiary(monsters.text);
    if (savedPlan.value) showFight('Encounter');
    else startEncounter();
    return;
  }

  const record = files.find(isRecord);
  const fights = fightsIn(files.filter((file) => !isRecord(file)));
  if (fights.length > MOST_FIGHTS_AT_ONCE)
    throw new InputError(`Those are ${fights.length} fights. Open up to ${MOST_FIGHTS_AT_ONCE} at a time.`);
  if (supplyIncludes(files)) return;
  if (fights.length > 0) {
    for (const fight of fights.toReversed()) store.add(fight);
    if (fights.length > 1) toast(`${plural(fights.length, 'fight')} are now listed under Open.`);
  } else if (record) {
    await replayRecord(record.name, record.text);
  } else {
    files.filter(({ name }) => isSheet(name)).forEach(addSheet);
  }
}

export async function openIncoming(incoming: Incoming[] | Promise<Incoming[]>): Promise<void> {
  dialog.value = undefined;
  try {
    await open(await incoming);
  } catch (error) {
    toast(explain(error), { kind: 'error' });
  }
}

export function chooseFiles(folder = false): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: folder,
  });
  input.addEventListener('change', () => void openIncoming(fromFiles(input.files ?? [])));
  input.click();
}

export async function openLink(fragment: string): Promise<void> {
  try {
    const files = await fromFragment(fragment);
    store.add(files, true);
    dialog.value = undefined;
    if (!savedPlan.value) showFight('Cards');
    toast(`“${titleOf(files)}” is open from the link, as your own copy.`);
  } catch (error) {
    toast(explain(error), { kind: 'error' });
  }
}

/** Opens the fight in the address, and takes it out of there so that a reload keeps what is edited since. */
export async function openAddress(): Promise<void> {
  const { hash } = location;
  if (!isFightLink(hash)) return;
  history.replaceState(null, '', location.href.slice(0, -hash.length));
  await openLink(hash);
}
