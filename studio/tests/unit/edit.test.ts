import { describe, expect, test } from 'vitest';
import { EXAMPLES, TEMPLATES } from '../../src/document/examples';
import { asList, type Data, mapping, type Path, withValue } from '../../src/yaml/data';
import { appendValue, EditRefused, renameKey, setValue, swapWithNext } from '../../src/yaml/edit';
import { parse } from '../../src/yaml/tree';

function pathsIn(data: Data, path: Path = []): Path[] {
  if (typeof data === 'string') return [];
  return [...data.entries()].flatMap(([step, item]) => [[...path, step], ...pathsIn(item, [...path, step])]);
}

const comments = (text: string) => text.match(/(?<=\s|^)# .*/g) ?? [];

describe('an edit changes only its own characters', () => {
  const cases: [string, string, Path, Data | undefined, string][] = [
    ['a number', 'a: {hp:  7, atk: 2}  # c\n', ['a', 'hp'], '8', 'a: {hp:  8, atk: 2}  # c\n'],
    ['another spelling', 'Max HP: 7\n', ['max_hp'], '8', 'Max HP: 8\n'],
    ['a comma in a flow', 'a: {b: 1}\n', ['a', 'b'], 'min(1, 2)', 'a: {b: "min(1, 2)"}\n'],
    ['a new key in a block', 'a:\n   b: 1 # c\n\nd: 2', ['a', 'e'], '3', 'a:\n   b: 1 # c\n   e: 3\n\nd: 2'],
    ['an empty value', 'a:   # c\nb: 1\n', ['a'], '2', 'a: 2   # c\nb: 1\n'],
    ['a lone value', 'a: x\n', ['a', 1], 'y', 'a: [x, y]\n'],
    ['a block replaced', 'a: # c\n  - x\n  - y\nb: 1\n', ['a'], 'best', 'a: best # c\nb: 1\n'],
    ['the key after a dash', 'a:\n- use: x\n  if: y\n', ['a', 0, 'use'], undefined, 'a:\n- if: y\n'],
    ['the last of a block', 'a:\n  b: 1\nc: 2\n', ['a', 'b'], undefined, 'a: {}\nc: 2\n'],
    ['an alias', 'a: &s {hp: 1}\nb: *s\n', ['b', 'hp'], '2', 'a: &s {hp: 1}\nb: {hp: 2}\n'],
    ['an anchor', 'a: &s {hp: 1}\nb: *s\n', ['a', 'hp'], '2', 'a: &s {hp: 2}\nb: *s\n'],
    ['JSON', '{\n "a": 1\n}', ['b', 'c'], 'd6', '{\n "a": 1,\n "b": {"c": "d6"}\n}'],
    ['an empty file', '# c', ['a', 'b'], mapping({ c: '1' }), '# c\na:\n  b: {c: 1}\n'],
  ];
  test.each(cases)('%s', (_, before, path, value, after) => {
    expect(setValue(before, path, value)).toBe(after);
  });

  test('a rule moves with its comment', () => {
    expect(swapWithNext('t:\n  - a # one\n  - {use: b}\n', ['t'], 0)).toBe('t:\n  - {use: b}\n  - a # one\n');
  });

  test('a new name is quoted if need be', () => {
    expect(renameKey('a: 1 # c\n', ['a'], 'x: y')).toBe('"x: y": 1 # c\n');
  });

  test('text that is not YAML is left alone', () => {
    expect(() => setValue('a: [', ['b'], '1')).toThrow(EditRefused);
  });
});

describe.each([...EXAMPLES.slice(0, 5), ...TEMPLATES].map(([main]) => main))('$name', ({ text }) => {
  const data = parse(text).data ?? '';
  const paths = pathsIn(data).filter((_, i) => i % 3 === 0);

  test('any value can be replaced or removed', () => {
    for (const path of paths) {
      for (const value of ['a: "b", #c', [mapping({ use: 'x' }), 'y'], undefined]) {
        expect(parse(setValue(text, path, value)).data).toEqual(withValue(data, path, value));
      }
    }
  });

  test('adding keeps every comment', () => {
    const added = appendValue(setValue(text, ['fighters', 'new', 'stats', 'hp'], '1'), ['heroes'], 'new');
    expect(comments(added)).toEqual(comments(text));
    expect(asList((parse(added).data as Map<string, Data>).get('heroes')).at(-1)).toBe('new');
  });
});
