import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ATTACK, closeBrowser, openPage, urlOf } from '../../support/browser.js';
import { mixedClass } from '../../support/class-pages.js';
import { grade } from '../../support/nim.js';

const cwd = mixedClass();
const out = join(cwd, 'nim-results');

beforeAll(() => grade(cwd));
afterAll(closeBrowser);

const open = (context, file, options) => openPage(context, urlOf(out, file), options);

const names = (page) => page.locator('tbody tr:visible th').allTextContents();

test('index.html shows rates, what needs review, and the mistakes grouped', async (context) => {
  const { page } = await open(context, 'index.html');
  expect(await page.locator('.rates li').allTextContents()).toEqual(['two75%', 'five25%', 'unseen25%', 'Length50%']);
  expect(await page.locator('.histogram span').allTextContents()).toEqual(['1', '1', '1', '', '', '1']);
  expect(await page.locator('#review li').textContent()).toContain('2 different files could be main.sh');
  const largest = page.locator('.group').first();
  expect(await largest.locator('summary').textContent()).toMatch(
    /^2studentsThe program printed "25" where "10" was expected./,
  );
  expect(await largest.locator('mark').allTextContents()).toEqual(['10', '25']);
});

test('it is sorted, searched and opened by keyboard alone', async (context) => {
  const { page } = await open(context, 'index.html');
  await page.getByRole('button', { name: 'Score' }).focus();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  expect((await names(page)).slice(0, 2)).toEqual(['right', 'squares-1']);
  await page.getByLabel('Search').pressSequentially('squares not met');
  expect(await names(page)).toEqual(['Squares-1']);
  for (let step = 0; step < 6; step++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  const student = page.locator('#student');
  await student.waitFor();
  expect(await student.locator('details[open] .terminal kbd').allTextContents()).toEqual(['5', '5']);
  expect(await student.locator('.source li').first().textContent()).toContain('This line has 301 characters');
  expect(await student.textContent()).toMatch(/Twice, not squared.*4321/s);
  await page.keyboard.press('Escape');
  await page.locator('#overview').waitFor();
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Squares-1');
});

test('what a student controls stays text, nothing is loaded, and a phone needs no sideways scrolling', async (context) => {
  const pages = ['index.html', ...readdirSync(join(out, 'feedback')).map((name) => `feedback/${name}`)];
  expect(pages).toHaveLength(6);
  const { page, events } = await open(context, pages[0], { viewport: { width: 360, height: 700 } });
  for (const file of pages) {
    await page.goto(urlOf(out, file));
    const state = () => page.evaluate(() => [document.images.length, document.documentElement.scrollWidth]);
    expect(await state(), file).toEqual([0, 360]);
    if (file === 'index.html') {
      await page.locator('tbody').getByText(ATTACK).first().click();
      await page.locator('#student').waitFor();
      expect(await page.locator('#student .source').textContent()).toContain('</script><script>alert(2)');
      expect(await state()).toEqual([0, 360]);
    }
    expect(events).toEqual([]);
  }
});

test('it follows light and dark', async (context) => {
  const { page } = await open(context, 'index.html');
  const background = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  };
  expect([await background('light'), await background('dark')]).toEqual(['rgb(245, 246, 248)', 'rgb(15, 19, 26)']);
});
