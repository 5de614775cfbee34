// Drives the built page in Chromium. Every test fails on a console error, or on a request for anything but
// the page. Nothing here waits for a length of time.

import { accessSync, constants, readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
  type Locator,
  type Page,
} from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../../..');
export const BUILD = process.env.SKIRMISH_BUILD ?? join(ROOT, 'build');
const PAGE = join(BUILD, 'skirmish.html');
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };

function findChromium(): string {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  for (const folder of process.env.PATH?.split(delimiter) ?? []) {
    try {
      accessSync(join(folder, 'chromium'), constants.X_OK);
      return join(folder, 'chromium');
    } catch {
      continue;
    }
  }
  throw new Error('These tests need chromium on the PATH, or its path in CHROMIUM.');
}

let browser: Promise<Browser> | undefined;
const contexts: BrowserContext[] = [];
const servers: Server[] = [];
/** Addresses that the test in hand lets the page ask for, and fail to get. */
export const allowed: string[] = [];
const complaints: string[] = [];

afterEach(async () => {
  await Promise.all(contexts.splice(0).map((context) => context.close()));
  for (const server of servers.splice(0)) server.close();
  allowed.length = 0;
  expect(complaints.splice(0)).toEqual([]);
});

afterAll(async () => {
  await (await browser)?.close();
  browser = undefined;
});

/** Starts a server on this machine for the length of one test, and gives its address. */
export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  servers.push(server);
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

export interface Upload {
  name: string;
  content: string | Buffer;
}

export class Studio {
  readonly verdict: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.verdict = page.getByRole('region', { name: 'Verdict' });
  }

  /** Opens the page in another tab of the same browser. */
  static async inTab(context: BrowserContext, url: string, fragment = ''): Promise<Studio> {
    const page = await context.newPage();
    const isAllowed = (address: string) => allowed.some((start) => address.startsWith(start));
    page.on('console', (message) => {
      if (message.type() === 'error' && !isAllowed(message.location().url)) complaints.push(message.text());
    });
    page.on('pageerror', (error) => complaints.push(error.stack ?? error.message));
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') complaints.push(`a dialog: ${dialog.message()}`);
      void dialog.accept();
    });
    page.on('request', (request) => {
      if (
        !isAllowed(request.url()) &&
        request.url().split('#')[0] !== url &&
        !/^(blob|data):/.test(request.url())
      )
        complaints.push(`a request: ${request.url()}`);
    });
    await page.goto(url + fragment);
    return new Studio(page, url);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true });
  }

  panel(name: string | RegExp): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** On a phone it first goes to the pane that has the view. */
  async show(view: string): Promise<void> {
    const tab = this.page.getByRole('tab', { name: view, exact: true, includeHidden: true });
    await tab.waitFor({ state: 'attached' });
    if (!(await tab.isVisible()))
      await this.page.getByRole('navigation').getByRole('button', { pressed: false }).click();
    await tab.click();
  }

  /** Waits until `text` is in sight, within `where` if that is given. */
  async sees(text: string | RegExp, where: Locator = this.page.locator('body')): Promise<void> {
    await where.filter({ hasText: text }).first().waitFor();
  }

  /** Waits for the final verdict of the fight as it is now, and gives its chance as shown. */
  async chance(): Promise<string> {
    return this.page.locator('.verdict[data-status=done] strong').innerText();
  }

  /** Waits until no work is running and no answer is an old one. */
  async settled(): Promise<void> {
    await this.chance();
    await this.page.waitForFunction(() => !document.querySelector('progress, .stale, .stale-within > *'));
  }

  async drop(...uploads: Upload[]): Promise<void> {
    const files = uploads.map(({ name, content }) => ({
      name,
      base64: Buffer.from(content).toString('base64'),
    }));
    await this.verdict.evaluate((target, dropped) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of dropped)
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** Drops a fight that has no title, and waits until it is the open one. */
  async open(name: string, content: string): Promise<void> {
    await this.drop({ name: `${name}.yaml`, content });
    await this.button(name).waitFor();
  }

  async downloaded(by: () => Promise<unknown>): Promise<Upload & { content: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), by()]);
    return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
  }

  /** The open fight's file, as Save gives it. */
  async text(): Promise<string> {
    return (await this.downloaded(() => this.page.keyboard.press('Control+s'))).content.toString();
  }

  /** What axe-core finds wrong, and whether anything sticks out to the side. */
  async faults(): Promise<string[]> {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(axe.source);
    return this.page.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
        resultTypes: ['violations'],
      });
      const tooWide = [...document.querySelectorAll('html, .view, .top, dialog .body')].filter(
        (box) => box.scrollWidth > box.clientWidth + 1,
      );
      return [
        ...violations.flatMap(({ id, nodes }) =>
          nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 150)}`),
        ),
        ...tooWide.map((box) => `too wide: ${box.className || box.tagName}`),
      ];
    });
  }
}

interface Options extends BrowserContextOptions {
  /** From a web server, and not from the disk. */
  served?: boolean;
  fragment?: string;
  /** Runs in the page before its own script. */
  before?: () => void;
}

/** Opens the page in a browser that has never seen it. */
export async function openStudio({ served, fragment, before, ...options }: Options = {}): Promise<Studio> {
  browser ??= chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] });
  const context = await (
    await browser
  ).newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce', ...options });
  contexts.push(context);
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
  if (before) await context.addInitScript(before);
  const url = served
    ? await serve((_, response) => response.setHeader('content-type', 'text/html').end(readFileSync(PAGE)))
    : pathToFileURL(PAGE).href;
  return Studio.inTab(context, url, fragment);
}

export function example(name: string): string {
  return readFileSync(join(ROOT, 'examples', name), 'utf8');
}

/** The heroes win with the first blow that lands, before the monster's, so the chance is `hit`. */
export function coinFight(hit: string): string {
  return `actions:
  jab: {hit: ${hit}, damage: 1}  # one blow settles it
  crush: {damage: 9}
fighters:
  monk: {stats: {hp: 1}, actions: [jab]}
  ogre: {stats: {hp: 1}, actions: [crush]}
heroes: [monk]
monsters: [ogre]
`;
}
