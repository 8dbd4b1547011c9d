import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openPage } from '../support/browser.js';
import { read } from '../support/nim.js';
import { driverOf, review, soon, totalsIn } from '../support/review.js';
import { gradedTeams } from '../support/teams.js';

afterAll(closeBrowser);

test('on the page, a team is in the queue once, and one member can be marked apart', async (context) => {
  const { cwd } = await gradedTeams();
  const { page, events } = await openPage(context, (await review(context, cwd)).url);
  const { press, heading, score } = driverOf(page);
  await press('2');
  await press('Enter');
  expect(await page.locator('.rail .current li').allTextContents()).toEqual(['ann, cy, eve', 'bob, dee', 'fay']);
  await press(
    'a',
    ['1'],
    'Tab',
    ['Untidy'],
    'Enter',
    'c',
    ['Well planned'],
    'Enter',
    'l',
    'Enter',
    ['Split it'],
    'Enter',
  );
  await press('Enter', '0', '0');
  expect(await heading()).toBe('Late work: ann');
  await press('+');
  await press('Enter');
  expect(await heading()).toBe('Nothing awaits you');
  await soon(() => expect(totalsIn(cwd)).toEqual({ ann: '7', cy: '7', eve: '7', bob: '8', dee: '8', fay: '8' }));
  expect(read(cwd, 'nim-results/feedback/eve.html')).toMatch(/Untidy.*Well planned.*Split it/s);

  await page.goto(page.url().replace(/#.*/, '#task=manual/Design/ann'));
  await page.getByLabel('For').first().selectOption('cy');
  await press('p', ['2'], 'Enter');
  await page.getByLabel('Mark five').click();
  await press('p', ['-1'], 'Enter', 'q');
  expect([await heading(), await score()]).toEqual(['Design: ann', '4 / 5']);
  expect(await page.locator('aside').textContent()).toContain('Decided otherwise for cy (2/5).');
  await press('0');
  await soon(() => expect(totalsIn(cwd)).toMatchObject({ ann: '8', cy: '4', eve: '8' }));
  await press('u', 'u', 'u');
  await soon(() => expect(totalsIn(cwd)).toMatchObject({ ann: '7', cy: '7', eve: '7' }));
  expect(events).toEqual([]);
});
