import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { folder, grade, read, write } from '../support/nim.js';
import { disguised, programFor } from '../support/programs.js';
import { warmNim } from '../support/warm.js';

const SPEC = { submission: { files: ['main.py'], run: 'true' }, cases: [{ name: 'a', exit: 0 }] };
const classFiles = () => ({
  'spec.yaml': SPEC,
  ...Object.fromEntries(['ann', 'bob', 'cy', 'di', 'ed'].map((id, seed) => [`class/${id}/main.py`, programFor(seed)])),
  'class/flo/main.py': `${disguised(0)}# </script><img src=x>\n`,
  'class/gus/notes.txt': 'Nothing.\n',
  '2025/ann/main.py': disguised(1),
  '2025/hal/main.py': programFor(20),
  '2025/ivy/main.py': programFor(20),
});
const similar = (cwd, ...args) => warmNim(['similar', 'spec.yaml', ...args], { cwd });

test('pairs come most alike first, and earlier years are compared only with this one', async () => {
  const cwd = folder(classFiles());
  const { stdout, exitCode } = await similar(cwd, 'class', '--earlier', '2025', '--format', 'json');
  const { pairs, notCompared } = JSON.parse(stdout);
  expect([exitCode, notCompared]).toEqual([0, ['gus']]);
  const close = pairs.filter(({ similarity }) => similarity > 0.5);
  expect(close).toEqual(pairs.slice(0, 2));
  expect(close.map(({ students }) => students.join()).sort()).toEqual(['ann,flo', 'bob,2025/ann']);
  const report = (await similar(cwd, 'class')).stdout;
  expect(report).toMatch(/^ann and flo: 100% alike, \d+ points above/m);
  expect(report).toMatch(/The next closest pairs ──\n.* do not stand out .*\n(?:\w+ and \w+: \d+% alike.*\n){5}\n/);
  expect(await similar(cwd, 'class', '--earlier', '2024')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('2024'),
  });
});

test('members of one team are not a pair', async () => {
  const submitters = (number, ...ids) =>
    `submission_${number}:\n  :submitters:\n${ids.map((id) => `  - :name: ${id}\n    :sid: ${id}\n`).join('')}`;
  const cwd = folder({
    'spec.yaml': SPEC,
    'gradescope/submission_metadata.yml': submitters(1, 'ann', 'bob') + submitters(2, 'cy'),
    'gradescope/submission_1/main.py': programFor(1),
    'gradescope/submission_2/main.py': disguised(1),
    'moodle/Red-Ann Ash_1_assignsubmission_file_/main.py': programFor(1),
    'moodle/Red-Bob Box_2_assignsubmission_file_/main.py': programFor(1),
    'moodle/Blue-Cy Cox_3_assignsubmission_file_/main.py': programFor(1),
  });
  const pairsIn = async (path) =>
    JSON.parse((await similar(cwd, path, '--format', 'json')).stdout)
      .pairs.map(({ students }) => students.sort().join())
      .sort();
  expect(await pairsIn('gradescope')).toEqual(['ann,cy', 'bob,cy']);
  expect(await pairsIn('moodle')).toEqual(['1,3', '2,3']);
});

test('the class report shows the sources side by side, and nothing else speaks of it', async (context) => {
  const cwd = folder(classFiles());
  await grade(cwd, ['--earlier', '2025']);
  write(cwd, { 'class/cy/main.py': programFor(3) });
  const { students, results } = await grade(cwd, ['--only', 'cy']);
  expect(results.similarity.clusters).toHaveLength(3);
  expect([students.ann.score, students.flo.score, students.flo.review]).toEqual([1, 1, []]);
  const out = join(cwd, 'nim-results');
  for (const name of ['grades.csv', ...readdirSync(join(out, 'feedback')).map((each) => `feedback/${each}`)]) {
    expect(read(out, name).replace(/<style>.*<\/style>/s, '')).not.toMatch(/similar|alike|2025\/ann/i);
  }

  const { page } = await openPage(context, pathToFileURL(join(out, 'index.html')).href);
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
