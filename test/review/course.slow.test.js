import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { closeBrowser, openPage } from '../support/browser.js';
import { parrot } from '../support/course.js';
import { Labs } from '../support/labs.js';
import { read } from '../support/nim.js';
import { review, soon } from '../support/review.js';

afterAll(closeBrowser);

test('a course is marked from its page, slip days follow at once, and one gradebook comes back', async (context) => {
  const labs = new Labs(['ann', 'bo'], [undefined, { ann: 1, bo: 0 }], { roster: 'list.csv' });
  labs.write({
    'list.csv': 'id,name,section,aliases\nann,Ann One,A,7\nbo,Bo Two,B,8\n',
    'downloads/1/oneann_LATE_7_70_main.sh': parrot(),
    'downloads/1/twobo_8_80_main.sh': parrot({}, 1),
  });
  await labs.grade();
  const server = await review(context, labs.cwd, ['--section', 'A']);
  const { page, events } = await openPage(context, server.url);
  const studentRows = () => page.locator('.card').last().locator('tbody tr').allInnerTexts();
  expect(await studentRows()).toEqual([expect.stringMatching(/^Ann One\s+ann A\s+\? late\s+\? 1 slip\s+0 to 1$/)]);

  await page.getByRole('link', { name: 'Lab 1' }).click();
  await page.getByLabel('Days late').fill('2');
  await page.keyboard.press('Enter');
  await soon(() => expect(labs.grades()).toEqual({ ann: '10,9,0', bo: '10,10,2' }));
  await soon(() => expect(read(labs.out, 'Lab 2/feedback/ann.html')).toContain('Penalty for 1 day: 1 off 10'));

  await page.getByRole('link', { name: 'Export' }).click();
  await page.getByLabel('Gradebook').setInputFiles(join(labs.cwd, 'book.csv'));
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Every assignment’s').click()]);
  expect(read(await file.path())).toContain('ANN,Student,ann,,10,9\nBO,Student,bo,,10,10\n');

  await page.getByRole('link', { name: 'The course' }).click();
  await soon(async () => expect(await studentRows()).toEqual([expect.stringMatching(/10 2 slip\s+9 late\s+0$/)]));
  expect(events).toEqual([]);

  await fetch(`${server.url}Lab%202/state?since=0`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ kind: 'names', hidden: true }),
  });
  await page.reload();
  expect(await studentRows()).toEqual([expect.stringMatching(/10 2 slip\s+hidden\s+0$/)]);
  expect((await fetch(`${server.url}..%2F/state`)).status).toBe(404);
});
