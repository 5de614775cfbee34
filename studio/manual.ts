// A Vite plugin that puts pages of docs/ into the Studio, with the licences of all that is bundled in it.

import { readdirSync, readFileSync } from 'node:fs';
import { Marked } from 'marked';
import type { Plugin } from 'vite';

const ID = 'virtual:manual';

const PAGES = [
  { file: 'studio.md', title: 'The Studio' },
  { file: 'tutorial.md', title: 'Tutorial' },
  { file: 'format.md', title: 'Fight files' },
  { file: 'mechanics.md', title: 'More mechanics' },
  { file: 'recipes.md', title: 'Recipes' },
  { file: 'sheets.md', title: 'Sheets' },
  { file: 'd20.md', title: '5e rules' },
  { file: 'audit.md', title: 'Audit' },
  { file: 'rules.md', title: 'Rule book' },
];

function read(path: string): string {
  return readFileSync(new URL(path, import.meta.url), 'utf8');
}

/** A link to a page that is not in the manual becomes plain text, and pictures are left out. */
function toHtml(file: string, markdown: string): string {
  const marked = new Marked({
    renderer: {
      image: () => '',
      heading({ tokens, depth, text }) {
        const slug = text
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-');
        return `<h${depth + 2} data-heading="${slug}">${this.parser.parseInline(tokens)}</h${depth + 2}>`;
      },
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const target = href.startsWith('#') ? file + href : href;
        return PAGES.some((page) => target.startsWith(page.file))
          ? `<a href="#" data-page="${target}">${text}</a>`
          : text;
      },
    },
  });
  return marked
    .parse(markdown, { async: false })
    .replaceAll('<th></th>', '<td></td>')
    .replaceAll('<pre>', '<pre tabindex="0">')
    .replaceAll('<table>', '<div class="scroll-x" tabindex="0"><table>')
    .replaceAll('</table>', '</table></div>');
}

/** The licence of each package that the page may hold, with equal texts given once. */
function licences(): string {
  const lock = JSON.parse(read('package-lock.json')) as {
    packages: Record<string, { dev?: boolean; link?: boolean }>;
  };
  const engine = 'node_modules/skirmish/dist/licenses/';
  const holders = new Map(
    readdirSync(new URL(engine, import.meta.url)).map((file) => [
      read(engine + file),
      [file.replace('.txt', '')],
    ]),
  );
  for (const [path, { dev, link }] of Object.entries(lock.packages)) {
    if (dev || link || !path.startsWith('node_modules/')) continue;
    const file = readdirSync(new URL(path, import.meta.url)).find((name) => /^licen[cs]e/i.test(name));
    const text = file && read(`${path}/${file}`);
    if (text) holders.set(text, [...(holders.get(text) ?? []), path.replace(/.*node_modules\//, '')]);
  }
  const sections = [...holders].map(
    ([text, names]) => `## ${names.join(', ')}\n\n~~~~~\n${text.trim()}\n~~~~~`,
  );
  return ['# Licences', ...sections].join('\n\n');
}

export function manual(): Plugin {
  return {
    name: 'manual',
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    load(id) {
      if (id !== `\0${ID}`) return undefined;
      const pages = PAGES.map((page) => ({ ...page, html: toHtml(page.file, read(`../docs/${page.file}`)) }));
      return `export default ${JSON.stringify([...pages, { file: 'licences', title: 'Licences', html: toHtml('', licences()) }])}`;
    },
  };
}
