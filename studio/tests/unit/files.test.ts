import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { toCsv } from '../../src/document/download';
import { titleOf } from '../../src/document/fight';
import { fightsIn } from '../../src/document/includes';
import { fromFragment, toFragment } from '../../src/document/link';

const FORMAT_1 = '#fight=1.eJyLrlbKS8xNVbJSStSrTMzNUdJRKkmtKFGyUirJLMlJtVI4PDExL-Xwrpg8pdpYAFxnEFM';
const packed = (json: string) => `#fight=1.${deflateSync(json).toString('base64url')}`;

test('a link of format 1 opens, also with a full stop after it', async () => {
  const files = await fromFragment(`${FORMAT_1}.`);
  expect(files).toEqual([{ name: 'a.yaml', text: 'title: Ñandú\n' }]);
  expect(await fromFragment((await toFragment(files)) ?? '')).toEqual(files);
});

test('a link that is cut anywhere, changed, of another shape or a bomb is refused', async () => {
  const cut = Array.from({ length: FORMAT_1.length - 7 }, (_, i) => FORMAT_1.slice(0, 7 + i));
  const changed = FORMAT_1.slice(0, 30) + (FORMAT_1[30] === 'A' ? 'B' : 'A') + FORMAT_1.slice(31);
  const bomb = packed(`[{"name":"a","text":"${' '.repeat(5_000_000)}"}]`);
  for (const fragment of [...cut, changed, bomb, packed('[]'), packed('[{"name":1}]')]) {
    await expect(fromFragment(fragment)).rejects.toThrow('damaged');
  }
  await expect(fromFragment('#fight=2.abc')).rejects.toThrow('newer');
});

test('files are sorted into fights, and an include is found without its folder', () => {
  const fights = fightsIn([
    { name: 'rules.yaml', text: 'include: [beasts.csv]\n' },
    { name: 'boss.yaml', text: 'include:\n  - ../lib/rules.yaml # shared\nheroes: [a' },
    { name: 'beasts.csv', text: 'name,hp' },
    { name: 'duel.json', text: '{"include":"beasts.csv"}' },
  ]);
  expect(fights.map((files) => files.map(({ name }) => name))).toEqual([
    ['boss.yaml', '../lib/rules.yaml', '../lib/beasts.csv'],
    ['duel.json', 'beasts.csv'],
  ]);
});

test.each([
  ['title: Room #3 # note\r\n', 'Room'],
  ['title: "A: \\"b\\""\n', 'A: "b"'],
  ['{"title": "Json", "heroes": []}', 'Json'],
  ['title:\nheroes: [a]\n', 'file'],
  [`${'\n'.repeat(300_000)}title: a${' '.repeat(300_000)}b`, 'a'],
])('title number %#', (text, title) => {
  expect(titleOf([{ name: 'some/file.yaml', text }])).toBe(title);
});

test('text in a CSV file stays text', () => {
  expect(toCsv([['=1+1', 'a,"b"', -2, null]])).toBe(`'=1+1,"a,""b""",-2,\r\n`);
});
