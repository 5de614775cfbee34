import { expect, test } from 'vitest';
import { coinFight, openStudio } from './studio';

test('caveats, the goal and the waves stand with the verdict, and cards leave their keys alone', async () => {
  const text = `caveats: [Armour is left out.]
goal: won * 10
${coinFight('50%').replace('monsters: [ogre]', 'waves:\n  - {times: 2, one_of: [{monsters: [ogre], weight: 3}]}')}`;
  const studio = await openStudio();
  await studio.open('run', text);
  expect(await studio.chance()).toBe('25.0%');
  await studio.sees(/goal 2.5.*Armour is left out/, studio.verdict);
  await studio.sees(/1100%250.0%/, studio.panel('Wave by wave'));
  await studio.button('Raise number of ogre').click();
  expect(await studio.text()).toBe(text.replace('[ogre]', '[ogre x2]'));
});

test('a mixed opening is shown with its chances', async () => {
  const studio = await openStudio();
  await studio.open(
    'pennies',
    `choose: at_round_start
max_rounds: 1
win_if: round == 1 and ann.face == bo.face
actions:
  heads: {target: self, do: self.face = 1}
  tails: {target: self, do: self.face = 2}
fighters:
  ann: {stats: {hp: 1, face: 0}, actions: [heads, tails]}
  bo: {stats: {hp: 1, face: 3}, actions: [heads, tails]}
heroes: [ann]
monsters: [bo]
`,
  );
  expect(await studio.chance()).toBe('50.0%');
  await studio.sees(/heads50.0%tails50.0%/, studio.panel('The best opening is a mix'));
});

test('Play shows a hand, the bench and the timeline, and asks for a reaction', async () => {
  const studio = await openStudio();
  await studio.open(
    'all',
    `timeline: 30
active: 1
actions:
  cut: {damage: 1}
  block: {when: before_damage, target: self, do: amount = 0}
fighters:
  knight: {stats: {hp: 9}, actions: [block], deck: [cut x3], on_start: "draw(self, 2)"}
  squire: {stats: {hp: 5}, actions: [cut]}
  worm: {stats: {hp: 9}, actions: [cut]}
heroes: [knight, squire]
monsters: [worm]
`,
  );
  await studio.show('Play');
  await studio.sees(/cut.×2/, studio.page.getByRole('group', { name: 'Hand' }));
  await studio.sees(/squire.*on the bench/, studio.page.getByRole('list', { name: 'heroes' }));
  await studio.button('cut on worm').click();
  await studio.sees(/Your reaction: knight.*1 damage/);
  await studio.sees('next turn in 30 ticks');
  await studio.panel('Your move').getByRole('button', { name: 'block' }).click();
  await studio.sees('Your move: knight');
  await studio.sees('9 / 9', studio.page.getByRole('list', { name: 'heroes' }));
});
