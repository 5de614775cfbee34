// Sorts a heap of files into fights, each with the files that it includes.

import { asNames, get } from '../yaml/data';
import { parse } from '../yaml/tree';
import { baseName, type Files, isSheet, joinPath, type SourceFile } from './fight';

/** The paths that a file includes. Only that key is parsed, since a file may be long or have errors elsewhere. */
export function includesOf({ name, text }: SourceFile): string[] {
  const entry =
    /^include:.*(?:\r?\n[\s#\]-].*)*/im.exec(text) ?? /"include"\s*:\s*(?:\[[^\]]*\]|"[^"]*")/i.exec(text);
  if (isSheet(name) || !entry) return [];
  return asNames(get(parse(entry[0].replace(/^("include")\s*:/i, '$1: ')).data, ['include'])).map((path) =>
    joinPath(name, path),
  );
}

/** Files that are picked one by one have lost their folders, so the name alone will do. */
function find(files: readonly SourceFile[], path: string): SourceFile | undefined {
  const last = baseName(path).toLowerCase();
  return (
    files.find(({ name }) => name === path) ?? files.find(({ name }) => baseName(name).toLowerCase() === last)
  );
}

/** `main` and whatever it includes from among `files`, each under the path that it is asked for by. */
export function withIncludes(main: SourceFile, files: readonly SourceFile[]): Files {
  const fight: [SourceFile, ...SourceFile[]] = [main];
  for (const file of fight) {
    for (const path of includesOf(file)) {
      const found = fight.length < 100 && !fight.some(({ name }) => name === path) && find(files, path);
      if (found) fight.push({ name: path, text: found.text });
    }
  }
  return fight;
}

export function fightsIn(files: readonly SourceFile[]): Files[] {
  const included = new Set(
    files.flatMap((file) =>
      includesOf(file).map((path) =>
        find(
          files.filter((other) => other !== file),
          path,
        ),
      ),
    ),
  );
  const fights = files.filter(({ name }) => !isSheet(name));
  const mains = fights.filter((file) => !included.has(file));
  // Files that include each other have no main one. The library says so once the first is open.
  return (mains.length > 0 ? mains : fights.slice(0, 1)).map((main) =>
    withIncludes(
      main,
      files.filter((file) => file !== main),
    ),
  );
}

export function missingIncludes(fight: Files): string[] {
  return fight.flatMap(includesOf).filter((path) => !fight.some(({ name }) => name === path));
}
