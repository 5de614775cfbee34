// A fight as the Studio holds it: the file that is loaded, and the files that it includes.

export interface SourceFile {
  name: string;
  /** A workbook's bytes are held in base64. */
  text: string;
}

/** The main file comes first. */
export type Files = readonly [SourceFile, ...SourceFile[]];

/** The file of a fight that was begun here. It is saved under its title. */
export const UNNAMED = 'fight.yaml';

export interface Fight {
  id: string;
  files: Files;
  /** Milliseconds since 1970. */
  editedAt: number;
  /** It came in a link, so work on it has a budget until the user lifts that. */
  fromLink: boolean;
}

/** A message for the user about something that they gave the Studio. */
export class InputError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function isSourceFile(value: unknown): value is SourceFile {
  const file = value as Partial<SourceFile> | null;
  return typeof file?.name === 'string' && file.name !== '' && typeof file.text === 'string';
}

export function isFiles(value: unknown): value is Files {
  if (!Array.isArray(value) || value.length === 0 || !value.every(isSourceFile)) return false;
  return new Set(value.map((file) => file.name)).size === value.length;
}

export function sameFiles(a: Files, b: Files): boolean {
  return a.length === b.length && a.every((file, i) => file.name === b[i]?.name && file.text === b[i].text);
}

export function withFile(files: Files, file: SourceFile): Files {
  const [main, ...others] = files;
  if (file.name === main.name) return [file, ...others];
  const index = others.findIndex(({ name }) => name === file.name);
  return index < 0 ? [...files, file] : [main, ...others.with(index, file)];
}

export function isSheet(name: string): boolean {
  return /\.(csv|tsv|xlsx)$/i.test(name);
}

export function isWorkbook(name: string): boolean {
  return /\.xlsx$/i.test(name);
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

export function bytesOf({ name, text }: SourceFile): Uint8Array<ArrayBuffer> {
  return isWorkbook(name) ? fromBase64(text) : new TextEncoder().encode(text);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Where `path` leads from the folder of the file `from`. */
export function joinPath(from: string, path: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

export function stemOf(path: string): string {
  return baseName(path).replace(/\.[^.]*$/, '');
}

/** The name to list a fight by. It looks at one line, since the list must not parse every stored fight. */
export function titleOf([main]: Files): string {
  const line = /^(?:title|[ \t{]{0,20}"title"):(.{0,400})/im.exec(main.text)?.[1]?.trim() ?? '';
  const match = /^(?:"((?:[^"\\]|\\.)*)"|'(.*)'|([^|>].*?)(?:\s#.*)?$)/.exec(line);
  const title = match?.[1]?.replace(/\\(.)/g, '$1') ?? match?.[2]?.replaceAll("''", "'") ?? match?.[3];
  return title?.trim().slice(0, 200) || stemOf(main.name);
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Gives `text`, which has `\n` for line ends, those of `original`. */
export function withLineEndsOf(original: string, text: string): string {
  return original.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
