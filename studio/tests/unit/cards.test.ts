import { expect, test } from 'vitest';
import { addWave } from '../../src/cards/additions';
import { removeAction, removeDefinition, renameDefinition } from '../../src/cards/references';
import { positionAfter } from '../../src/text/position';
import { percent } from '../../src/ui/format';

const FIGHT = `title: The rat. A rat.hp story
statuses: {sick: {turns: 2}}
actions:
  bite: {damage: rat.atk, inflict: {sick: 50%}}  # sharp
  gnaw: {like: bite, if: "has(target, sick)"}
fighters:
  rat:
    actions: [bite, gnaw]
    tactics:
      - {use: gnaw, if: round > 1}
      - use: {bite: 2, gnaw: 1}
    on_turn: |
      rat.hp += 1
      pirate_rat.hp += 1
  king: {like: rat, deck: [bite x3]}
heroes: [king]
waves: [[rat x2], {one_of: [{monsters: [Rat]}]}]
`;

test('a new name reaches every place that names the thing, and no other', () => {
  expect(renameDefinition(FIGHT, 'fighters', 'rat', 'big rat')).toBe(
    FIGHT.replace(/(?<=damage: | {6})rat\./g, 'big_rat.').replace(
      /(?<= {2}|like: |\[)rat(?=[:,\] ])/gi,
      'big rat',
    ),
  );
  expect(renameDefinition(FIGHT, 'actions', 'bite', 'nip')).toBe(FIGHT.replaceAll('bite', 'nip'));
  expect(renameDefinition(FIGHT, 'statuses', 'sick', 'ill')).toBe(FIGHT.replaceAll('sick', 'ill'));
});

test('an action goes with the rules that use it', () => {
  const without = FIGHT.replace(', gnaw]', ']')
    .replace(/.*use: gnaw.*\n/, '')
    .replace(', gnaw: 1', '');
  expect(removeAction(FIGHT, 'rat', 'gnaw')).toBe(without);
  expect(removeDefinition(FIGHT, 'actions', 'gnaw')).toBe(without.replace(/.*gnaw: .*\n/, ''));
});

test('a second wave turns monsters into waves', () => {
  expect(addWave('monsters: [rat x2]\n', ['monsters'])).toBe('waves:\n  - [rat x2]\n  - [rat x2]\n');
});

test.each([
  ['fighters:\n  rat:\n    ', ['fighters', 'rat'], true],
  ['actions:\n  a: {hit: max(1, 2), cost: {', ['actions', 'a', 'cost'], true],
  ['actions:\n  a: {cost: {mp: 1}, target: ', ['actions', 'a', 'target'], false],
  ['fighters:\n  rat:\n    tactics:\n    - use: a\n      ', ['fighters', 'rat', 'tactics'], true],
  ['actions:\n  a:\n    do: |\n      if x { ', ['actions', 'a', 'do'], false],
])('the cursor after %j', (text, path, atKey) => {
  expect(positionAfter(text.split('\n'))).toEqual({ path, atKey });
});

test('a chance is never rounded to certainty', () => {
  expect([0, 1e-6, 0.27326, 0.99999, 1].map(percent)).toEqual(['0%', '<0.1%', '27.3%', '>99.9%', '100%']);
});
