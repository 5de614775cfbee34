/** Files by path, with `/` between folders. Bytes may be in any encoding that the command line reads. */
export type Files = Record<string, string | Uint8Array>;

/** `a/./b/../c` is `a/c`, as on a disk. */
function normalise(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts[parts.length - 1] !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/").normalize();
}

const indexes = new WeakMap<Files, Map<string, string>>();

/** The key in `files` that `path` leads to. */
export function findFile(files: Files, path: string): string | undefined {
  const index = indexes.get(files) ?? new Map(Object.keys(files).map((name) => [normalise(name), name]));
  indexes.set(files, index);
  return index.get(normalise(path));
}

/** A copy of the named files, which later changes to the originals do not reach. */
export function copyFiles(files: Files, names: string[] = Object.keys(files)): Files {
  return Object.fromEntries(
    Object.entries(files)
      .filter(([name]) => names.includes(name))
      .map(([name, content]) => [name, typeof content === "string" ? content : new Uint8Array(content)]),
  );
}
