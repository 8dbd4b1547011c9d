import { afterAll, expect, test } from 'vitest';
import { ATTACK, closeBrowser, openPage } from '../support/browser.js';
import { folder, read } from '../support/nim.js';
import { notebook } from '../support/notebooks.js';
import { regrade, review, soon } from '../support/review.js';

afterAll(closeBrowser);

test('the page shows the cells as text and no outputs, and a comment names its cell', async (context) => {
  const outputs = [{ output_type: 'display_data', data: { 'text/html': '<b>stored</b>' } }];
  const cwd = folder({
    'spec.yaml': {
      submission: { files: ['lab.ipynb'] },
      cases: [{ name: 'a', expect: '1\n' }],
      checks: [{ name: 'Design', manual: true, points: 5 }],
    },
    'class/ann/lab.ipynb': notebook([{ markdown: ATTACK }, '', '%matplotlib inline\nprint(1)'], { outputs }),
  });
  await regrade(cwd);
  const { page, events } = await openPage(context, `${(await review(context, cwd)).url}#student=ann`);
  await page.getByLabel('Comment on line 2 of cell 3').click();
  await page.keyboard.type('Say what this is.\n');
  await page.locator('button.remark').waitFor();
  expect(await page.locator('.cell').allTextContents()).toEqual([
    `Cell 1, text1${ATTACK}`,
    expect.stringContaining('Cell 31%matplotlib inline2print(1)Say what this is. by '),
  ]);
  expect(await page.content()).not.toContain('stored');
  expect(events).toEqual([]);
  await soon(() => {
    const [comment] = JSON.parse(read(cwd, 'nim-results/results.json')).results[0].comments ?? [];
    expect(comment?.cell).toEqual({ notebook: 'lab.ipynb', number: 3, line: 2 });
  });
});
