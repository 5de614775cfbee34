import { expect, test } from 'vitest';
import { nativeChance } from './command-line';
import { coinFight, example, openStudio, PHONE } from './studio';

test.each([
  ['wide, from the disk', {}],
  ['on a phone, from a server', { ...PHONE, served: true }],
])('a fight is built from nothing, balanced, played and shared: %s', async (_, options) => {
  const studio = await openStudio(options);
  await studio.button('New').click();
  await studio.button(/An empty fight/).click();
  await studio.sees('Add a hero and a monster', studio.verdict);
  await studio.button('Add a hero').click();
  await studio.button('Add a monster').click();
  await studio.field('Name of monster').fill('cave bear');
  await studio.page.keyboard.press('Enter');
  await studio.field('cave bear hp').fill('40');
  await studio.button('Add a stat to hero').click();
  await studio.page.keyboard.type('mana\n4');
  await studio.field('Give hero an action').selectOption('A new attack');
  await studio.field('smash damage').fill('max(2d6, 5)');
  await studio.button('Add a stat to smash cost').click();
  await studio.page.keyboard.type('mana\n2');
  const built = await studio.text();
  expect(built).toContain('cost: {mana: 2}');
  expect(await studio.chance()).toBe(nativeChance({ 'fight.yaml': built }));

  await studio.show('Balance');
  await studio.field('target').fill('80');
  await studio.sees(/cave bear.hp = \d+ gives (7[6-9]|8[0-4])/);
  const promised = await studio.page.locator('.finding b').last().innerText();
  await studio.button('Apply').click();
  await studio.sees('The fight has this value');
  expect(await studio.chance()).toBe(promised);

  await studio.show('Play');
  const [move, again] = [
    studio.button(/^strike/).and(studio.page.locator('.choice')),
    studio.button('Fight again'),
  ];
  do {
    await move.click();
    await move.or(again).waitFor();
  } while (await move.isVisible());
  await studio.sees(/The heroes (win|lose) in round/);

  await studio.button('Share').click();
  const link = new URL(await studio.field('Link').inputValue());
  const friend = await openStudio({ ...options, fragment: link.hash });
  expect(await friend.chance()).toBe(promised);
});

test('cards keep comments and keys that they do not edit, and one undo serves cards and text', async () => {
  const studio = await openStudio();
  const original =
    `# Kept.\n${coinFight('25%')}functions:\n  twice(x):   x * 2\nexpect: [{win: [0%, 100%]}]\n`.replaceAll(
      '\n',
      '\r\n',
    );
  await studio.open('coin', original);
  await studio.page.getByTitle('Edit jab').click();
  await studio.field('jab chance to hit').fill('60%');
  expect(await studio.chance()).toBe('60.0%');
  expect(await studio.text()).toBe(original.replace('25%', '60%'));

  await studio.show('Text');
  await studio.field('The text of coin.yaml').press('Control+End');
  await studio.page.keyboard.insertText('win_if: true');
  expect(await studio.chance()).toBe('100%');
  await studio.page.keyboard.press('Control+z');
  expect(await studio.chance()).toBe('60.0%');
  await studio.page.keyboard.press('Control+z');
  expect(await studio.text()).toBe(original);
  await studio.button('Redo').click();
  expect(await studio.chance()).toBe('60.0%');
});

test('tactics are edited as rules', async () => {
  const studio = await openStudio();
  await studio.button(/^knight ?:/).click();
  await studio.field('knight rule 1 if').fill('self.hp <= 24');
  await studio.button('Move knight rule 3 up').click();
  await studio.button('Remove knight rule 3').click();
  await studio.sees('No rule uses firebolt');
  const text = await studio.text();
  expect(text).toContain('    tactics:\n      - {use: potion, if: self.hp <= 24}\n      - slash\n  troll:');
  await studio.field('How knight plays').selectOption('best');
  expect(await studio.chance()).toBe('49.2%');
  await studio.field('How knight plays').selectOption('written');
  expect(await studio.text()).toBe(text);
});

test('an error is underlined where it stands, while the last answer stays', async () => {
  const studio = await openStudio();
  await studio.chance();
  await studio.field('troll atk').fill('strenght');
  await studio.sees('before the error', studio.verdict);
  await studio.sees('27.3%', studio.verdict.locator('.stale'));
  expect(await studio.field('troll atk').getAttribute('aria-invalid')).toBe('true');
  await studio.button(/^Line \d+/).click();
  expect(await studio.page.locator('.cm-lintRange-error').innerText()).toBe('strenght');
});

test('the editor completes keys and names, and explains a key on hover', async () => {
  const studio = await openStudio();
  await studio.chance();
  await studio.show('Text');
  await studio.page.locator('.cm-line').getByText('lifesteal').hover();
  await studio.sees(/heals the user/, studio.page.locator('.cm-tooltip'));
  await studio.field('The text of troll-bridge.yaml').press('Control+End');
  await studio.page.keyboard.type('lose_');
  await studio.page.getByRole('option', { name: 'lose_if' }).click();
  await studio.page.keyboard.type('knight.pot');
  await studio.page.getByRole('option', { name: /potions/ }).click();
  expect(await studio.text()).toBe(`${example('troll-bridge.yaml')}lose_if: knight.potions`);
});
