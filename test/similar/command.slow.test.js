import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { folder, grade, write } from '../support/nim.js';
import { classWithCopies, programFor } from '../support/programs.js';

test('the class report shows the sources side by side, also after one student is graded again', async (context) => {
  const cwd = folder(classWithCopies());
  await grade(cwd, ['--earlier', '2025']);
  await grade(write(cwd, { 'class/cy/main.py': programFor(3) }), ['--only', 'cy']);
  const { page } = await openPage(context, pathToFileURL(join(cwd, 'nim-results/index.html')).href);
  await page.getByText('ann and flo').click();
  await page.getByRole('button', { name: 'Show part 1 on both sides' }).first().click();
  const chosen = (side) => page.locator('.pane').nth(side).locator('.chosen').first();
  expect(await chosen(0).textContent()).toContain('def step0(');
  expect(await chosen(1).textContent()).toContain('def my_step0(');
  expect(await page.locator('.pane img').count()).toBe(0);
  await page.getByText('bob and 2025/ann').click();
  await page.locator('.pane').filter({ hasText: 'my_step1' }).nth(1).waitFor();
  expect(await page.locator('.pane').filter({ hasText: 'my_step1' }).count()).toBe(2);
  const closest = page.locator('.cluster', { hasText: 'The next closest pairs' });
  await closest.locator('summary').first().click();
  await closest.locator('.pane').nth(1).getByText('step0').first().waitFor();
});
