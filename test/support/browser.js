import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import which from 'which';
import { need } from './needs.js';

export const ATTACK = '<img src=x onerror=alert(1)>';
export const urlOf = (...parts) => pathToFileURL(join(...parts)).href;

let browser;

/** For `afterAll`. */
export async function closeBrowser() {
  await browser?.close();
  browser = undefined;
}

/** A new tab in Chromium. `events` gathers its dialogs, errors and logs, and what it loads from anywhere else. */
export async function openPage(context, url, options) {
  need(context, 'chromium');
  browser ??= await chromium.launch({
    executablePath: which.sync('chromium'),
    timeout: 0,
    args: ['--disable-background-networking', '--disable-component-update'],
  });
  const page = await browser.newPage(options);
  // The test's own limit is enough, and Playwright's is too short for a busy machine.
  page.setDefaultTimeout(0);
  context.onTestFinished(() => page.close());
  const events = [];
  for (const event of ['dialog', 'pageerror', 'console']) {
    page.on(event, (detail) => events.push(`${event}: ${detail.text?.() ?? detail}`));
  }
  const home = new URL('.', url).href;
  page.on('request', (request) => request.url().startsWith(home) || events.push(request.url()));
  await page.goto(url);
  return { page, events };
}
