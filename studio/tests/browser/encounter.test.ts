import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Odds, SrdList } from 'skirmish';
import { expect, test } from 'vitest';
import { percent } from '../../src/ui/format';
import { skirmish } from './command-line';
import { allowed, openStudio, PHONE, ROOT, serve } from './studio';

const BESTIARY = readFileSync(join(ROOT, 'tests/fixtures/monsters.json'), 'utf8');
const FIRST = (JSON.parse(BESTIARY) as SrdList['monsters'])[0]?.name ?? '';

test('on a phone, a dropped bestiary gives a game master’s verdict, and the party is remembered', async () => {
  const studio = await openStudio(PHONE);
  await studio.drop({ name: 'monsters.json', content: BESTIARY });
  await studio.field('level of the party').fill('1');
  await studio.field('Search the bestiary').fill(FIRST);
  await studio.page.keyboard.press('Enter');
  await studio.button(`Raise number of ${FIRST}`).click();
  await studio.sees(/Someone dies.*someone drops.*all fall.*by the book/, studio.verdict);
  await studio.button('+ later encounter').click();
  await studio.field('Before encounter 2').selectOption('short rest');
  await studio.field('Search the bestiary').press('Enter');
  await studio.show('Odds');
  await studio.panel('Encounter by encounter').waitFor();
  // Odds would go on to weigh every stat, which this test has no use for.
  await studio.show('Tools');
  await studio.show('Encounter');

  const { encounter } = JSON.parse(
    skirmish(['odds', 'day.yaml', '--json', '--simulate', '--fights', '10000'], {
      'day.yaml': await studio.text(),
    }),
  ) as Odds;
  expect(encounter?.day).toHaveLength(2);
  expect(await studio.chance()).toBe(percent(encounter?.dies ?? NaN));
  expect(await studio.faults()).toEqual([]);

  await studio.page.reload();
  await studio.button('New').click();
  await studio.button(/^A 5e encounter ?Is it/).click();
  await studio.sees('fighter 1, rogue 1');
});

test('the bestiary is fetched when asked, and each way that can fail is told', async () => {
  const asked: string[] = [];
  const address = await serve((request, response) => {
    asked.push(request.url ?? '');
    response.setHeader('access-control-allow-origin', '*');
    if (request.url === '/monsters.json') response.end(BESTIARY);
    else if (request.url === '/login') response.end('<html>Sign in</html>');
    else if (request.url === '/cut')
      response.writeHead(200, { 'content-length': 9999 }).write('[{', () => response.destroy());
    else if (request.url !== '/silent') response.writeHead(404).end();
  });
  allowed.push(address);
  const studio = await openStudio();
  await studio.button('New').click();
  await studio.button(/^A 5e encounter/).click();
  const fetchFrom = async (path: string) => {
    await studio.field('Address to fetch from').fill(address + path);
    await studio.button('Fetch the bestiary').click();
  };
  expect(asked).toEqual([]);

  const failures = {
    gone: 'The server answered 404',
    login: 'is not a bestiary',
    cut: 'The download failed',
  };
  for (const [path, message] of Object.entries(failures)) {
    await fetchFrom(path);
    await studio.sees(message, studio.panel('Bestiary').getByRole('alert'));
  }
  await fetchFrom('silent');
  await studio.panel('Bestiary').getByRole('button', { name: 'Stop' }).click();
  await fetchFrom('monsters.json');
  await studio
    .button(new RegExp(`^${FIRST}`))
    .first()
    .waitFor();
  expect(asked).toEqual(['/gone', '/login', '/cut', '/silent', '/monsters.json']);
});
