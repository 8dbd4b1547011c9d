// index.html for a large class, in Chromium. Each time runs until the page has been drawn again.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execaSync } from 'execa';
import { chromium } from 'playwright-core';
import { LAYOUTS } from '../test/support/downloads.js';
import { grade, report, seconds, students, write } from './support.js';

export async function page() {
  const { out } = await grade(write('page', LAYOUTS.plain(students(2000), 'proj02.py')), '--sandbox', 'none');
  const file = join(out, 'index.html');
  const browser = await launchBrowser();
  const tab = await browser.newPage();
  const steps = {
    open: () => tab.goto(pathToFileURL(file).href),
    sort: () => tab.locator('thead button').nth(2).dispatchEvent('click'),
    search: () => tab.locator('#search').fill('crashed'),
    'show a student': () => tab.goto(`${pathToFileURL(file).href}#student=101998`),
  };
  report('index.html for 2,000', `${(statSync(file).size / 2 ** 20).toFixed(0)} MB`);
  for (const [name, step] of Object.entries(steps)) {
    const taken = await seconds(async () => {
      await step();
      await tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    });
    report(`index.html: ${name}`, `${taken.toFixed(2)} s`);
  }
  await browser.close();
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: execaSync('which', ['chromium']).stdout,
    args: ['--disable-background-networking'],
  });
}
