// Measures the built Studio in Chromium, and prints one JSON object: for each row its value, unit, must and
// detail. Times are those that a user waits, so the machine should be otherwise idle.
//
//   node studio/bench/run.mjs build/skirmish
/* global document, window, DataTransfer, DragEvent, Event, File, MutationObserver, PerformanceObserver, Skirmish, performance */

import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { argv, env, stdout } from 'node:process';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const ROOT = resolve(import.meta.dirname, '../..');
const NATIVE = resolve(argv[2] ?? join(ROOT, 'build/skirmish'));
const PAGE = join(dirname(NATIVE), 'skirmish.html');
const DRAGON = join(ROOT, 'examples/dragon-raid.yaml');
const SLUGFEST = join(ROOT, 'bench/fights/slugfest.yaml');
const TIMES = 5;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function repeated(measure) {
  const values = [];
  for (let i = 0; i < TIMES; i++) values.push(await measure(i));
  return values;
}

/** Runs in the page. Times an edit or a drop up to the frame that shows its first answer. */
function installStopwatch() {
  const isAnswered = () => document.querySelector('.verdict > :not(.stale) strong');
  window.timeAnswer = (act) =>
    new Promise((finish) => {
      const [before, start] = [isAnswered()?.textContent, performance.now()];
      const observer = new MutationObserver(() => {
        if (!isAnswered() || isAnswered().textContent === before) return;
        observer.disconnect();
        window.requestAnimationFrame(() => finish(performance.now() - start));
      });
      observer.observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
        attributes: true,
      });
      act();
    });
  window.drop = (text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], 'fight.yaml'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  };
}

async function settled(page) {
  await page.locator('.verdict[data-status=done]').waitFor();
  await page.getByRole('region', { name: 'What a point is worth', exact: true }).waitFor();
  await page.waitForFunction(() => !document.querySelector('progress, .stale, .stale-within > *'));
}

async function inStudio(browser, measure) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(installStopwatch);
  await page.goto(pathToFileURL(PAGE).href);
  await settled(page);
  const result = await measure(page);
  await page.close();
  return result;
}

function editToVerdict(page) {
  return repeated(async (i) => {
    await settled(page);
    return page
      .getByLabel('troll hp', { exact: true })
      .evaluate(
        (input, hp) =>
          window.timeAnswer(() => Object.assign(input, { value: hp }).dispatchEvent(new Event('input'))),
        140 + 10 * i,
      );
  });
}

function firstEstimate(page) {
  return page.evaluate((text) => window.timeAnswer(() => window.drop(text)), readFileSync(DRAGON, 'utf8'));
}

/** From the drop of a fight that takes a while to solve until its last chart is drawn. */
async function longestBlock(page) {
  await page.evaluate(
    (text) => {
      window.longest = 0;
      new PerformanceObserver((list) => {
        window.longest = Math.max(window.longest, ...list.getEntries().map(({ duration }) => duration));
      }).observe({ type: 'longtask' });
      return window.timeAnswer(() => window.drop(text));
    },
    readFileSync(SLUGFEST, 'utf8'),
  );
  await settled(page);
  return page.evaluate(() => window.longest);
}

/** The package in a worker against the native program on one thread, each at its best of five. */
async function againstNative(browser, file, flags, { set, options }) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(ROOT, 'LICENSE')).href);
  await page.addScriptTag({ path: join(ROOT, 'bindings/js/dist/skirmish.js') });
  await page.evaluate(
    async (given) => {
      const skirmish = await Skirmish.createSkirmish({ workers: 1 });
      window.fight = await (await skirmish.load(given.text)).edit({ set: given.set });
    },
    { text: readFileSync(file, 'utf8'), set },
  );
  const pairs = await repeated(async () => {
    const ours = await page.evaluate(async (given) => {
      const start = performance.now();
      const { win } = await window.fight.odds(given);
      return { win, time: performance.now() - start };
    }, options);
    const start = performance.now();
    const { win } = JSON.parse(execFileSync(NATIVE, ['odds', file, '--json', '--threads', '1', ...flags]));
    if (win !== ours.win) throw new Error(`The page gives ${ours.win}, and the native program ${win}.`);
    return [ours.time, performance.now() - start];
  });
  await page.close();
  const [ours, native] = [0, 1].map((i) => Math.min(...pairs.map((pair) => pair[i])));
  return {
    value: ours / native,
    unit: 'x',
    must: 2.5,
    detail: `${Math.round(ours)} ms; native ${Math.round(native)} ms`,
  };
}

function waited(times, must) {
  return {
    value: median(times),
    unit: 'ms',
    must,
    detail: `the median of ${times.map(Math.round).join(', ')}`,
  };
}

const executablePath =
  env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
try {
  const block = await inStudio(browser, longestBlock);
  const rows = {
    'studio: the size of the file': {
      value: statSync(PAGE).size / 1e6,
      unit: 'MB',
      must: 3.5,
      detail: 'skirmish.html',
    },
    'studio: an edit of troll-bridge to its verdict': waited(await inStudio(browser, editToVerdict), 150),
    'studio: the first estimate for dragon-raid': waited(
      await repeated(() => inStudio(browser, firstEstimate)),
      500,
    ),
    'studio: the longest block while solving': {
      value: Math.max(block, 50),
      unit: 'ms',
      must: 100,
      detail: block > 0 ? 'slugfest, with its charts' : 'none reached 50 ms, the least that Chromium reports',
    },
    'studio: solving, against native': await againstNative(
      browser,
      SLUGFEST,
      ['--exact', '--set', 'size=600'],
      {
        set: { size: 600 },
        options: { approach: 'solve' },
      },
    ),
    'studio: sampling, against native': await againstNative(
      browser,
      DRAGON,
      ['--simulate', '--fights', '40000'],
      {
        set: {},
        options: { approach: 'simulate', fights: 40_000 },
      },
    ),
  };
  stdout.write(`${JSON.stringify(rows, null, 2)}\n`);
} finally {
  await browser.close();
}
