import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { classReports } from '../../../src/report/class-reports.ts';
import { Store } from '../../../src/store/store.ts';
import { closeBrowser, openPage, urlOf } from '../../support/browser.js';
import { choosingClass, LONG } from '../../support/class-pages.js';
import { folder, grade, read, write } from '../../support/nim.js';

let cwd;
let results;

beforeAll(async () => {
  cwd = choosingClass();
  await grade(cwd, ['--sandbox', 'none']);
  ({ results } = await new Store(join(cwd, 'nim-results')).open());
});
afterAll(closeBrowser);

const open = (context, hash, options) => openPage(context, urlOf(cwd, 'nim-results/index.html') + hash, options);

test('before marking, the page has the scores so far; links use ids; input is drawn as input', async (context) => {
  const { page } = await open(context, '', { viewport: { width: 375, height: 700 } });
  expect(await page.locator('.rates li').last().textContent()).toBe('Designnot marked');
  expect(await page.locator('.figures div').nth(1).textContent()).toBe('Mean so far3.3 / 7');
  expect(await page.locator('tbody a').first().getAttribute('href')).toBe('#student=Ann+%26+Co');
  await page.locator('tbody').getByText('bob').first().click();
  expect(await page.locator('details[open] .differs kbd').allTextContents()).toEqual(['2', '2']);
  expect(await page.locator('details[open] .differs .actual').textContent()).toBe('Value: 2');
  expect((await page.locator('summary b', { hasText: LONG }).boundingBox()).width).toBeGreaterThan(280);
});

test('search, sort and scroll outlast Back, Forward and a reload', async (context) => {
  const { page } = await open(context, '', { viewport: { width: 900, height: 400 } });
  await page.getByLabel('Search').fill('wrong');
  for (const _ of [1, 2]) await page.getByRole('button', { name: 'Name' }).click();
  await page.locator('tbody a').first().scrollIntoViewIfNeeded();
  const state = async () => {
    await page.locator('#overview').waitFor();
    return [await page.locator('tbody th').allTextContents(), await page.evaluate(() => scrollY)];
  };
  const before = await state();
  expect(before[0]).toEqual(['chose', 'bob']);
  expect(before[1]).toBeGreaterThan(400);
  await page.locator('tbody a').first().click();
  await page.goBack();
  await page.goForward();
  await page.goBack();
  expect(await state()).toEqual(before);
  await page.goForward();
  await page.reload();
  await page.goBack();
  expect(await state()).toEqual(before);
});

test('parts and files are shown beside the reference’s, stay inert, and stay out of a hidden case', async (context) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"><script>alert(1)</script></svg>';
  const out = folder({
    'shown/a1.svg': svg,
    'shown/b2.txt': '<b>total</b>',
    'shown/c3.bin': '<script>',
    'shown/d4.txt': 'SECRET',
  });
  const all = structuredClone(results);
  const [visible, extra, hidden] = all.results[1].cases;
  all.specs[0].cases[0].shown = [{ name: 'plot.svg', file: 'shown/a1.svg' }];
  visible.parts = [
    { name: 'square(2)', passed: true },
    { name: 'square(3)', passed: false, message: 'It gave 6.' },
  ];
  visible.shown = [
    { name: 'plot.svg', file: 'shown/a1.svg' },
    { name: 'out.txt', file: 'shown/b2.txt' },
    { name: 'page.html', file: 'shown/c3.bin' },
    { name: 'gone.png', problem: 'is not there' },
  ];
  Object.assign(extra, { score: 1, maxScore: 0, extraCredit: 2 });
  Object.assign(hidden, { parts: [{ name: 'SECRET', passed: false }], shown: [{ name: 'x', file: 'shown/d4.txt' }] });
  write(
    out,
    Object.fromEntries(classReports(all, out, '').map(({ name, content }) => [name, [...content()].join('')])),
  );
  expect(read(out, 'feedback/bob.html')).not.toContain('SECRET');

  for (const url of [`${urlOf(out, 'index.html')}#student=bob`, urlOf(out, 'feedback/bob.html')]) {
    const { page, events } = await openPage(context, url);
    await page.waitForFunction(() => [...document.images].map((image) => image.naturalWidth).join() === '40,40');
    expect(await page.locator('main').textContent()).toMatch(
      /1 of 2 right.*✓square\(2\)✗square\(3\)It gave 6\..*<b>total<\/b>.*gone\.png is not there\..*\+1\/2 extra/s,
    );
    expect(await page.locator('a[download="page.html.bin"]').count()).toBe(url.includes('#') ? 1 : 0);
    expect(events).toEqual([]);
  }
});
