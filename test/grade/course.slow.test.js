import { afterAll, expect, test } from 'vitest';
import { ATTACK, closeBrowser, openPage, urlOf } from '../support/browser.js';
import { Labs } from '../support/labs.js';

afterAll(closeBrowser);

test('the course’s page leads to each student’s work, fits a phone, and shows a name as text', async (context) => {
  const labs = new Labs(['ann', 'bo'], [{ ann: 1, bo: 0 }, { ann: 0 }, { ann: 0 }], { roster: 'list.csv' });
  labs.write({ 'list.csv': `id,name\nann,Ann\nbo,${ATTACK}\n` });
  await labs.grade();
  const { page, events } = await openPage(context, urlOf(labs.out, 'index.html'), {
    viewport: { width: 375, height: 700 },
  });
  expect(await page.locator('h2:text("Stopped") + .card tbody th').allInnerTexts()).toEqual([ATTACK]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  expect(await page.locator('tr', { hasText: 'Ann' }).getByRole('link').count()).toBe(3);
  await page.locator('tr', { hasText: 'Ann' }).getByRole('link').first().click();
  await page.getByText('which slip days cover').waitFor();
  expect(events).toEqual([]);
});
