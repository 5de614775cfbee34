// Files that leave the page.

import { zipSync } from 'fflate';
import { baseName, bytesOf, type Files, joinPath, stemOf, titleOf, UNNAMED } from './fight';

export function download(name: string, content: BlobPart, type = 'application/octet-stream'): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function slugOf(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
}

/** Paths inside a zip. If an include lies above the main file, all go deep enough that none leads outside. */
function archivePaths(files: Files): string[] {
  const names = files.map(({ name }) => joinPath('', name.replace(/[\\:]/g, '/')));
  const depth = Math.max(...names.map((name) => name.split('/').filter((part) => part === '..').length));
  return names.map((name) => joinPath('fight/'.repeat(depth), name));
}

/** One file as it is, or several in a zip. */
export function downloadFight(files: Files): void {
  const [main] = files;
  if (files.length === 1) {
    download(main.name === UNNAMED ? `${slugOf(titleOf(files))}.yaml` : baseName(main.name), main.text);
    return;
  }
  const entries = archivePaths(files).map((path, i) => [path, bytesOf(files[i] ?? main)] as const);
  download(`${stemOf(main.name)}.zip`, zipSync(Object.fromEntries(entries)), 'application/zip');
}

export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. */
function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(csvCell).join(',')}\r\n`).join('');
}

/** Excel takes a CSV file for UTF-8 only if it starts with a byte order mark. */
export function downloadCsv(title: string, csv: string): void {
  download(`${slugOf(title)}.csv`, `\uFEFF${csv}`, 'text/csv');
}
