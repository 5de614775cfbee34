import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { nativeChance } from './command-line';
import { coinFight, example, openStudio, Studio } from './studio';

test('a reload in mid-edit loses nothing, not even text that has an error', async () => {
  const studio = await openStudio();
  await studio.show('Text');
  await studio.field('The text of troll-bridge.yaml').press('Control+End');
  await studio.page.keyboard.insertText('params: {half typ');
  await studio.page.reload();
  await studio.sees('The cards cannot read this text');
  expect(await studio.text()).toBe(`${example('troll-bridge.yaml')}params: {half typ`);
});

test('two tabs follow each other, and a new fight in one leaves the other alone', async () => {
  const first = await openStudio({ served: true });
  await first.open('coin', coinFight('25%'));
  const second = await Studio.inTab(first.page.context(), first.url);
  await second.field('ogre hp').fill('2');
  await first.sees(/win 0%/, first.verdict);
  await first.field('monk hp').fill('3');
  await second.page.waitForFunction(
    () => document.querySelector<HTMLInputElement>('[aria-label="monk hp"]')?.value === '3',
  );
  await second.open('other', coinFight('50%'));
  await first.page.reload();
  expect(await first.field('ogre hp').inputValue()).toBe('2');
  await first.button('Open').click();
  await first.button('Delete other').click();
  await first.button('Bring it back').click();
  await first.button(/^other/).click();
  expect(await first.chance()).toBe('50.0%');
});

test('with storage off the page says so, and opening a file still loses nothing', async () => {
  const studio = await openStudio({
    before: () => {
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Access is denied.', 'SecurityError');
        },
      });
    },
  });
  await studio.field('troll hp').fill('91');
  await studio.sees('storage is off');
  await studio.open('coin', coinFight('25%'));
  await studio.button('Open').click();
  await studio.button(/^The troll under the bridge/).click();
  expect(await studio.chance()).toBe('69.8%');
});

test('full storage is reported', async () => {
  const studio = await openStudio({ served: true });
  await studio.page.evaluate(() => {
    for (let size = 2 ** 22, i = 0; size > 16; i++) {
      try {
        localStorage.setItem(`filler ${i}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await studio.field('troll hp').fill('91');
  await studio.sees('storage is full');
});

test('a fight goes in with its sheet, and what is saved runs on the command line', async () => {
  const studio = await openStudio();
  const sheet = {
    name: 'crypt-bestiary.csv',
    content: Buffer.from(example('crypt-bestiary.csv').replace('comes in', 'très'), 'latin1'),
  };
  await studio.drop({
    name: 'crypt.yaml',
    content: Buffer.from(`\uFEFF${example('dungeon-waves.yaml')}`, 'utf16le'),
  });
  await studio.button('Find the file…').waitFor();
  await studio.drop(sheet);
  await studio.field('wight hp').fill('25');

  await studio.button('Save').click();
  const zip = await studio.downloaded(() => studio.button(/^The fight/).click());
  const files = unzipSync(zip.content);
  expect(Buffer.from(files[sheet.name] ?? []).toString()).toContain('très');
  expect(await studio.chance()).toBe(nativeChance(files));
  const other = await openStudio();
  await other.drop(zip);
  expect(await other.field('wight hp').inputValue()).toBe('25');
});

test('a sheet alone joins the open fight, and the report is saved', async () => {
  const studio = await openStudio();
  await studio.open('coin', coinFight('25%'));
  await studio.drop({ name: 'pets.csv', content: 'name,hp,actions\ndog,1,jab\n' });
  await studio.field('Add to Heroes').selectOption('dog');
  expect(await studio.chance()).toBe('57.8%');
  await studio.button('Save').click();
  const report = await studio.downloaded(() => studio.button(/^A report/).click());
  expect(report.content.toString()).toMatch(/<!doctype html>[^]*57\.8/i);
});
