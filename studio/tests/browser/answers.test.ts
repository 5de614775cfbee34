import { expect, test } from 'vitest';
import { skirmish } from './command-line';
import { coinFight, example, openStudio } from './studio';

test('the page opens on an example with its details, and a pin shows what a change does', async () => {
  const studio = await openStudio();
  expect(await studio.chance()).toBe('27.3%');
  await studio.sees(/troll.atk10 → 11−19.1/, studio.panel('What a point is worth'));
  await studio.panel('How long it lasts').locator('svg rect').first().waitFor({ state: 'attached' });
  const csv = await studio.downloaded(() => studio.button('Save as CSV: Who survives').click());
  const native = JSON.parse(skirmish(['odds', 'troll-bridge', '--json'])) as {
    fighters: { knight: { survives: number } };
  };
  expect(csv.content.toString()).toContain(
    `fighter,survives\r\nknight,${native.fighters.knight.survives}\r\n`,
  );

  await studio.button(/^Pin this version/).click();
  await studio.field('knight hp').fill('80');
  await studio.sees('+7.1 since pinned', studio.verdict);
  await studio.button('Go back to the pinned one').click();
  expect(await studio.chance()).toBe('27.3%');
});

test('a large fight is sampled, says how sure that is, and can be stopped', async () => {
  const studio = await openStudio();
  await studio.drop({ name: 'raid.yaml', content: example('dragon-raid.yaml') });
  await studio.sees(/±\d\.\d, sampled/, studio.verdict);
  await studio.open(
    'endless',
    `${coinFight('d1000 == d1000')}max_rounds: 1000000\n`.replaceAll(
      'hp: 1}',
      'hp: 900000000}, on_turn: "repeat 100000 { self.hp += d2 - 1 }"',
    ),
  );
  await studio.verdict.getByRole('button', { name: 'Stop' }).click();
  await studio.sees('Stopped.', studio.verdict);
  await studio.open('coin', coinFight('25%'));
  expect(await studio.chance()).toBe('25.0%');
});

test('Balance draws a heat map, and varies percentages and counts', async () => {
  const studio = await openStudio();
  await studio.open('coin', coinFight('25%'));
  await studio.show('Balance');
  await studio.field('Vary').selectOption('jab.hit');
  await studio.sees('Nothing in this range meets it');
  await studio.button('Widen the range').click();
  await studio.sees('jab.hit = 70% gives 70.0%');
  await studio.button('Apply').click();
  expect(await studio.text()).toBe(coinFight('70%'));

  await studio.field('And also').selectOption('number of monk');
  const title = 'The chance of a win by jab.hit and number of monk';
  await studio.panel(title).locator('svg rect').first().waitFor();
  await studio.settled();
  const csv = await studio.downloaded(() => studio.button(`Save as CSV: ${title}`).click());
  // Two monks lose only if the first round's two blows miss, and then the one who is left misses too.
  const [, win] = /\n50,2,([\d.]+),exact/.exec(csv.content.toString()) ?? [];
  expect(Number(win)).toBeCloseTo(1 - 0.5 ** 3, 9);
});

test('Best play names the costliest mistake, and its tactics can be applied', async () => {
  const studio = await openStudio();
  await studio.show('Best play');
  await studio.sees(/perfectly49.2%/, studio.panel('How much skill matters'));
  await studio.sees('potion', studio.panel('The costliest mistakes'));
  const promised = /win ([\d.]+%)/.exec(await studio.panel('Distilled tactics').innerText())?.[1];
  await studio.button('Apply').click();
  expect(await studio.chance()).toBe(promised);
});

test('Play has hints and undo, and its record replays here and on the command line', async () => {
  const studio = await openStudio();
  await studio.show('Play');
  await studio.button('Hints').click();
  await studio.button(/^slash.*49.2% · best/).waitFor();
  await studio.button(/^firebolt.*46.0%/).click();
  await studio.sees('troll takes 16 fire damage', studio.page.getByRole('log'));
  await studio.panel('Your move').getByRole('button', { name: 'Take back' }).click();
  await studio.sees('130 / 130', studio.page.getByRole('list', { name: 'monsters' }));

  await studio.field('You play').selectOption('nobody: watch');
  const record = await studio.downloaded(() => studio.button('Save the record').click());
  const story = await studio.page.getByRole('log').locator('p').allInnerTexts();
  expect(skirmish(['replay', record.name], { [record.name]: record.content })).toContain(
    story.at(-1)?.trim(),
  );

  const other = await openStudio();
  await other.drop(record);
  await other.button('Save the record').waitFor();
  expect(await other.page.getByRole('log').locator('p').allInnerTexts()).toEqual(story);
});

test('the tools answer', async () => {
  const studio = await openStudio();
  await studio.show('Tools');
  await studio.field('Formula').fill('2d6');
  await studio.sees(/716.7%58.3%/, studio.panel('Each value'));
  await studio.show('Hero and monster');
  await studio.sees('Game Over in 5 rounds');
  await studio.field('hero attack').fill('20');
  await studio.sees('Victory in 1 round');
  await studio.show('Mana duel');
  await studio.sees('Ann wins');
  await studio.show('Rule book');
  await studio.sees('The damage of fire against plant is 30.');
  await studio.field('Language').selectOption('Español');
  await studio.field('Rule').selectOption('clasificarRarezaLoot');
  await studio.sees('El objeto es Épico.');
});
