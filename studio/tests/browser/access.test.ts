import { expect, test } from 'vitest';
import { openStudio, PHONE } from './studio';

test.each([
  ['wide and light, from a server', { served: true }],
  ['360 px and dark, from the disk', { ...PHONE, colorScheme: 'dark' }],
] as const)('every view fits and passes axe: %s', async (_, options) => {
  const studio = await openStudio(options);
  const faults: string[] = [];
  const inspect = async (place: string) => {
    await studio.settled();
    faults.push(...(await studio.faults()).map((fault) => `${place}: ${fault}`));
  };

  await studio.button(/^knight ?:/).click();
  await studio.page.getByTitle('Edit firebolt').click();
  await inspect('Cards');
  await studio.show('Text');
  await inspect('Text');
  await studio.show('Cards');
  const views = {
    Odds: 'What a point is worth',
    Balance: 'Breakpoints',
    'Best play': 'Distilled tactics',
    Play: 'Your move',
    Tools: 'Each value',
  };
  for (const [view, lastPanel] of Object.entries(views)) {
    await studio.show(view);
    await studio.panel(lastPanel).waitFor();
    await inspect(view);
  }
  for (const opener of ['New', 'The troll under the bridge', 'Save', 'Share', 'Help']) {
    await studio.button(opener).click();
    await inspect(opener);
    await studio.button('Close').click();
  }
  expect(faults).toEqual([]);
});

test('the keyboard alone changes a number, a view and a page of the manual', async () => {
  const studio = await openStudio();
  const { keyboard } = studio.page;
  const tabTo = async (label: string) => {
    for (let i = 0; i < 100; i++) {
      await keyboard.press('Tab');
      if (
        await studio.page.evaluate(
          (wanted) => (document.activeElement?.ariaLabel ?? document.activeElement?.textContent) === wanted,
          label,
        )
      )
        return;
    }
    throw new Error(`Tab never reaches ${label}.`);
  };
  await studio.chance();
  await tabTo('Help');
  await keyboard.press('Enter');
  await tabTo('The Studio');
  await keyboard.press('ArrowRight');
  await keyboard.press('ArrowRight');
  await studio.sees('The fight file', studio.page.getByRole('article'));
  await keyboard.press('Escape');
  await tabTo('troll hp');
  await keyboard.press('Shift+ArrowDown');
  expect(await studio.chance()).toBe('35.9%');
  await tabTo('Odds');
  await keyboard.press('ArrowRight');
  await studio.panel('Try a range of values').waitFor();
});
