// The command line's bundled examples and templates, taken from the same files when the page is built.

import { baseName, type Files, isSheet, type SourceFile, UNNAMED } from './fight';

function listed(texts: Record<string, string>): SourceFile[] {
  return Object.entries(texts).map(([path, text]) => ({ name: baseName(path), text }));
}

function fightsAmong(files: SourceFile[]): Files[] {
  return files
    .filter(({ name }) => !isSheet(name))
    .map((main) => [main, ...files.filter(({ name }) => isSheet(name) && main.text.includes(name))]);
}

const bundled = fightsAmong(
  listed(
    import.meta.glob('../../../examples/*.{yaml,csv}', { query: '?raw', import: 'default', eager: true }),
  ),
);
const first = bundled.find(([main]) => main.name === 'troll-bridge.yaml');
if (!first) throw new Error('The example that the page opens on is missing.');

export const EXAMPLES: readonly [Files, ...Files[]] = [first, ...bundled.filter((files) => files !== first)];

export const TEMPLATES = fightsAmong(
  listed(
    import.meta.glob('../../../cli/templates/*.yaml', { query: '?raw', import: 'default', eager: true }),
  ),
);

export const BLANK: Files = [{ name: UNNAMED, text: 'title: My fight\n' }];
