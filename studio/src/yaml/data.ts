// A fight file as plain data, read the way the library reads it: every scalar is text, names match whatever
// their case, and a lone value stands for a list of one.

export type Mapping = Map<string, Data>;
export type Data = string | Data[] | Mapping;
export type Path = readonly (string | number)[];

/** The cards compare the same few names thousands of times for each key press. */
const folded = new Map<string, string>();
const MOST_FOLDED = 50_000;

export function foldName(name: string): string {
  let result = folded.get(name);
  if (result === undefined) {
    if (folded.size >= MOST_FOLDED) folded.clear();
    folded.set(name, (result = name.normalize().toLowerCase().replace(/[ -]/g, '_')));
  }
  return result;
}

export function sameName(a: string, b: string): boolean {
  return foldName(a) === foldName(b);
}

export function hasName(names: readonly string[], name: string): boolean {
  return names.some((other) => sameName(other, name));
}

export function distinctNames(names: readonly string[]): string[] {
  const first = new Map<string, string>();
  for (const name of names) if (!first.has(foldName(name))) first.set(foldName(name), name);
  return [...first.values()];
}

/** `base`, or `base` with a letter after it. A number would clash with the numbering of repeated fighters. */
export function unusedName(base: string, taken: readonly string[]): string {
  let name = base;
  for (let i = 1; hasName(taken, name); i++) {
    name = `${base} ${String.fromCharCode(97 + (i % 26)).repeat(1 + Math.floor(i / 26))}`;
  }
  return name;
}

export function mapping(fields: Record<string, Data>): Mapping {
  return new Map(Object.entries(fields));
}

export function asText(data: Data | undefined): string {
  return typeof data === 'string' ? data : '';
}

export function asList(data: Data | undefined): Data[] {
  if (data === undefined || data === '') return [];
  return Array.isArray(data) ? data : [data];
}

export function asNames(data: Data | undefined): string[] {
  return asList(data).filter((item) => typeof item === 'string');
}

/** The pairs of a mapping, or of a list of mappings. */
export function asPairs(data: Data | undefined): [string, Data][] {
  return asList(data).flatMap((item) => (item instanceof Map ? [...item] : []));
}

export function keysOf(data: Data | undefined): string[] {
  return asPairs(data).map(([key]) => key);
}

export function get(data: Data | undefined, path: Path): Data | undefined {
  for (const step of path) {
    data =
      typeof step === 'number' ? asList(data)[step] : asPairs(data).find(([key]) => sameName(key, step))?.[1];
  }
  return data;
}

/** A copy with `value` at `path`, or with nothing there if `value` is undefined. */
export function withValue(data: Data | undefined, path: Path, value: Data | undefined): Data | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  const child = withValue(get(data, [step]), rest, value);
  if (typeof step === 'number')
    return asList(data).toSpliced(step, 1, ...(child === undefined ? [] : [child]));
  const pairs = new Map(asPairs(data));
  const key = [...pairs.keys()].find((name) => sameName(name, step)) ?? step;
  if (child === undefined) pairs.delete(key);
  else pairs.set(key, child);
  return pairs;
}
