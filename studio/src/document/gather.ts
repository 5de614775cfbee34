// Files that come into the page: dropped, chosen, in folders or in a zip.

import { unzipSync } from 'fflate';
import { InputError, isSheet, isWorkbook, toBase64 } from './fight';

/** A file that is not read until it is wanted, since a game's folder holds thousands that never are. */
export interface Incoming {
  path: string;
  blob: () => Promise<Blob>;
}

export const MOST_BYTES = 16 * 2 ** 20;
const MOST_FILES = 5000;
/** The parts of a game or a checkout that hold no rules. */
const SKIPPED_FOLDERS = /^(\.|node_modules$|__MACOSX$|audio$|img$|movies$|effects$|fonts$|locales$)/;

function tooLarge(path: string, size: number): InputError {
  const megabytes = (bytes: number) => `${Math.round(bytes / 2 ** 20)} MB`;
  return new InputError(
    `${path} is ${megabytes(size)}, and the Studio opens up to ${megabytes(MOST_BYTES)}. The command line takes larger files.`,
  );
}

export function fromFiles(files: Iterable<File>): Incoming[] {
  return Array.from(files, (file) => ({
    path: file.webkitRelativePath || file.name,
    blob: () => Promise.resolve(file),
  }));
}

async function walk(entry: FileSystemEntry, found: Incoming[]): Promise<void> {
  if (found.length > MOST_FILES)
    throw new InputError(`That folder has more than ${MOST_FILES} files. Drop one from inside it.`);
  if (entry.isFile) {
    found.push({
      path: entry.fullPath.slice(1),
      blob: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
    });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return;
    for (const child of batch) if (!SKIPPED_FOLDERS.test(child.name)) await walk(child, found);
  }
}

export async function fromDrop({ items, files }: DataTransfer): Promise<Incoming[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some(({ isDirectory }) => isDirectory)) return fromFiles(files);
  const found: Incoming[] = [];
  for (const entry of entries) await walk(entry, found);
  return found;
}

async function checkedBlob({ path, blob }: Incoming): Promise<Blob> {
  const content = await blob();
  if (content.size > MOST_BYTES) throw tooLarge(path, content.size);
  return content;
}

export async function readBytes(file: Incoming): Promise<Uint8Array> {
  return new Uint8Array(await (await checkedBlob(file)).arrayBuffer());
}

export async function unzip(file: Incoming): Promise<Incoming[]> {
  const bytes = await readBytes(file);
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (name.endsWith('/') || name.split('/').some((part) => SKIPPED_FOLDERS.test(part))) return false;
    if ((total += originalSize) > MOST_BYTES) throw tooLarge(`Unpacked, ${file.path}`, total);
    return true;
  };
  try {
    return Object.entries(unzipSync(bytes, { filter })).map(([path, content]) => ({
      path,
      blob: () => Promise.resolve(new Blob([content])),
    }));
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${file.path} is damaged, or is not a zip file.`);
  }
}

/** A byte order mark overrules `encoding`. */
function decode(blob: Blob, encoding: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error ?? new Error('The file could not be read.'));
    reader.readAsText(blob, encoding);
  });
}

/** Takes the encodings that the command line does: Unicode, and for a sheet the one that Excel saves. */
export async function readText(file: Incoming): Promise<string> {
  if (isWorkbook(file.path)) return toBase64(await readBytes(file));
  const blob = await checkedBlob(file);
  const text = await decode(blob, 'utf-8');
  if (!text.includes('\uFFFD') && !text.includes('\0')) return text;
  if (isSheet(file.path) && !text.includes('\0')) return decode(blob, 'windows-1252');
  throw new InputError(
    `${file.path} is not UTF-8 text. If it is a fight, save it as UTF-8 and open it again.`,
  );
}
