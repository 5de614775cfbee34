import { join } from 'node:path';
import type { Audit } from 'skirmish';
import { expect, test } from 'vitest';
import { skirmish } from './command-line';
import { openStudio, PHONE, ROOT } from './studio';

const GAME = join(ROOT, 'tests/fixtures/lantern-keep');

test('a game’s folder gives the command line’s audit, and a row opens its fight', async () => {
  const { fights } = JSON.parse(skirmish(['audit', GAME, '--json'])) as Audit;
  const studio = await openStudio(PHONE);
  await studio.page.getByTitle('Your fights').click();
  const [chooser] = await Promise.all([
    studio.page.waitForEvent('filechooser'),
    studio.button(/^A folder/).click(),
  ]);
  await chooser.setFiles(GAME);
  await studio.page.getByRole('button', { name: 'Save as a page', disabled: false }).waitFor();
  const csv = await studio.downloaded(() => studio.button('Save as CSV: Fights').click());
  const met = fights.filter((fight) => fight.met);
  expect(met.length).toBeGreaterThan(0);
  for (const { name, value, win } of met)
    expect(csv.content.toString()).toContain(`${name},${String(value)},${String(win)},`);
  expect(await studio.faults()).toEqual([]);

  const row = met.at(-1);
  await studio.panel('Fights').getByRole('button', { name: row?.name, exact: true }).click();
  expect(await studio.field('params level').inputValue()).toBe(String(row?.value));
  await studio.button('Audit').click();
  await studio.panel('Fights').waitFor();
});

test('a project that lacks a file is told which', async () => {
  const studio = await openStudio();
  await studio.drop({ name: 'Troops.json', content: '[null]' }, { name: 'Actors.json', content: '[null]' });
  await studio.sees(/\w+\.json/, studio.page.getByRole('alert'));
  await studio.button('Back to the fight').click();
  expect(await studio.chance()).toBe('27.3%');
});
