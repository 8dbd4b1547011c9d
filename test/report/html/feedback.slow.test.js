// What a student reads, in Chromium.
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { closeBrowser, openPage, urlOf } from '../../support/browser.js';
import { folder, grade, write } from '../../support/nim.js';
import { driverOf, review } from '../../support/review.js';
import { warmNim } from '../../support/warm.js';

const counting = (step) => `def count():\n    for n in (1, 2, 3):\n        print(n * ${step})\n`;
let cwd;

beforeAll(async () => {
  cwd = folder({
    'spec.yaml': {
      name: 'Count',
      submission: { files: ['lab.py'], run: 'python3 lab.py' },
      cases: [{ name: 'in tens', calls: '>>> count()\n10\n20\n30\n' }],
    },
    'class/ann/lab.py': counting(7),
    'class/bob/lab.py': 'def count():\n    import tens_for_all\n',
    'class/cy/lab.py': counting(10),
  });
  await grade(cwd, ['--sandbox', 'none']);
});
afterAll(closeBrowser);

test('a phone shows every expected line of a call, and the command to run it again works in the kit', async (context) => {
  const url = urlOf(cwd, 'nim-results/feedback/ann.html');
  const { page } = await openPage(context, url, { viewport: { width: 375, height: 700 } });
  expect.soft((await page.locator('.terminal').innerText()).match(/\d+/g)).toEqual(['10', '7', '20', '14', '30', '21']);

  const line = await page.locator('p', { hasText: 'Run it again' }).locator('code').textContent();
  await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
  const kit = write(join(cwd, 'student-kit'), { 'lab.py': counting(7) });
  expect(line).toBe("node nim-check lab.py --case 'in tens'");
  const run = await execa(line, { cwd: kit, shell: true, reject: false, stdin: 'ignore' });
  expect([run.exitCode, run.stdout]).toEqual([1, expect.stringContaining('0 of 1 case passed')]);
});

test('once the score stands, the student is no longer told that the fault may be ours', async (context) => {
  const before = await openPage(context, urlOf(cwd, 'nim-results/feedback/bob.html'));
  expect(await before.page.locator('main').textContent()).toContain('may not be your program');
  const server = await review(context, cwd);
  const { page } = await openPage(context, server.url);
  await page.getByRole('button', { name: 'the score stands' }).click();
  await driverOf(page).press();
  await server.stop('SIGINT');
  await before.page.reload();
  expect(await before.page.locator('main').textContent()).not.toMatch(/may not be your program|awaits/);
});
