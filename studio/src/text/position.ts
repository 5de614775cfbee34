// Where in a fight file the cursor is. The text is usually half typed, so this reads indents and brackets
// and does not parse.

export interface Position {
  /** The keys that lead here, without the numbers of list items. */
  path: string[];
  /** Whether a key could start here. If not, this is in the value of the last key of `path`. */
  atKey: boolean;
}

const BLOCK_KEY = /^([\s-]*)([^\s#{[][^:#]*?):(?:\s+|$)/;

function indentOf(line: string): number {
  return /^(\s|-\s)*/.exec(line)?.[0].length ?? 0;
}

/** Follows the brackets of the rest of a line. */
function inFlow(path: string[], rest: string): Position {
  const levels: { isMapping: boolean; key?: string }[] = [];
  for (const [token, key] of rest.matchAll(/"[^"]*"|\([^()]*\)?|[{}[\],]|([^\s{}[\],:"(][^{}[\],:"(]*):/g)) {
    const level = levels.at(-1);
    if (token === '{' || token === '[') levels.push({ isMapping: token === '{' });
    else if (token === '}' || token === ']') levels.pop();
    else if (level && (token === ',' || key !== undefined)) level.key = key;
  }
  const level = levels.at(-1);
  return {
    path: [...path, ...levels.flatMap(({ key }) => key ?? [])],
    atKey: !!level?.isMapping && level.key === undefined,
  };
}

/** `lines` end with the cursor's own, up to the cursor. */
export function positionAfter(lines: readonly string[]): Position {
  const current = lines.at(-1) ?? '';
  const path: string[] = [];
  let indent = indentOf(current);
  let inScript = false;
  for (const line of lines.slice(0, -1).toReversed()) {
    const key = indentOf(line) < indent ? BLOCK_KEY.exec(line) : null;
    if (!key?.[2]) continue;
    inScript ||= /^[|>]/.test(line.slice(key[0].length));
    path.unshift(key[2]);
    indent = indentOf(line);
  }
  if (inScript) return { path, atKey: false };

  const key = BLOCK_KEY.exec(current);
  const rest = current.slice(key ? key[0].length : indentOf(current));
  if (key?.[2]) path.push(key[2]);
  return /^[{[]/.test(rest) ? inFlow(path, rest) : { path, atKey: !key };
}
