import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { toFragment } from '../../src/document/link';
import { coinFight, openStudio } from './studio';

const linkTo = async (text: string) => (await toFragment([{ name: 'shared.yaml', text }])) ?? '';

test('a link opens beside the work in hand, and a damaged one gets a message', async () => {
  const studio = await openStudio();
  const fragment = await linkTo(coinFight('25%'));
  await studio.field('troll hp').fill('91');
  await studio.page.goto(studio.url + fragment.slice(0, -9));
  await studio.sees('This link is damaged');
  expect(await studio.chance()).toBe('69.8%');
  await studio.page.goto(studio.url + fragment);
  await studio.sees('25.0%', studio.verdict);
  await studio.button('Open').click();
  await studio.button(/^The troll under the bridge/).click();
  expect(await studio.chance()).toBe('69.8%');
});

test('markup in a link stays text in every view', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const text = `title: ${markup}
actions:
  "=cmd()": {damage: d4}
  wait: {target: self}
fighters:
  ${markup}: {stats: {hp: 5}, actions: ["=cmd()", wait], tactics: random}
  ogre: {stats: {hp: 5}, actions: ["=cmd()"]}
heroes: [${markup}]
monsters: [ogre]
`;
  const studio = await openStudio({ fragment: await linkTo(text) });
  await studio.sees(markup, studio.panel('Who survives'));
  const csv = await studio.downloaded(() => studio.button('Save as CSV: What they do').click());
  expect(csv.content.toString()).toContain(",'=cmd(),");
  for (const view of ['Text', 'Balance', 'Best play', 'Play']) {
    await studio.show(view);
    await studio.sees(markup, studio.page.getByRole('tabpanel', { name: view }));
    expect(await studio.page.locator('img[src=x]').count()).toBe(0);
  }
});

test('a link’s fight stops at its budget, until that is lifted', async () => {
  const slow = coinFight('50%').replaceAll(
    'hp: 1}',
    'hp: 900000000}, on_turn: "repeat 100000 { self.hp += d2 - 1 }"',
  );
  const studio = await openStudio();
  await studio.page.clock.install();
  await studio.page.goto(studio.url + (await linkTo(slow)));
  await studio.page.locator('.verdict[data-status=running]').waitFor();
  await studio.field('ogre hp').waitFor();
  await expect
    .poll(
      async () => {
        await studio.page.clock.fastForward(11_000);
        return studio.button('Lift the budget').isVisible();
      },
      { timeout: 60_000 },
    )
    .toBe(true);
  await studio.button('Lift the budget').click();
  await studio.verdict.getByRole('button', { name: 'Stop' }).waitFor();
});

test('a fight that runs out of memory gets a message, and the next one an answer', async () => {
  const studio = await openStudio({
    before: () => Object.defineProperty(navigator, 'deviceMemory', { value: 0.125 }),
  });
  await studio.open(
    'huge',
    `${coinFight('25%')}params:\n${Array.from({ length: 90_000 }, (_, i) => `  p${i}: 1+2+3+4+5+6+7+8+9\n`).join('')}`,
  );
  await studio.sees('ran out of memory', studio.verdict);
  await studio.open('coin', coinFight('25%'));
  expect(await studio.chance()).toBe('25.0%');
});

test('a drop of 50 MB, or of a picture, is refused and changes nothing', async () => {
  const studio = await openStudio();
  await studio.field('troll hp').fill('91');
  await studio.verdict.evaluate((target) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(50 * 2 ** 20).fill(97)], 'huge.yaml'));
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await studio.sees('huge.yaml is 50 MB, and the Studio opens up to');
  await studio.drop({ name: 'troll.png', content: Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]) });
  await studio.sees('troll.png is not UTF-8 text');
  expect(await studio.chance()).toBe('69.8%');
});

test('a fight too large for a link says so', async () => {
  const studio = await openStudio();
  await studio.open('long', `# ${randomBytes(40_000).toString('base64')}\n${coinFight('25%')}`);
  await studio.button('Share').click();
  await studio.sees('too large for a link');
});
