// The exports from the page, in Chromium, beside those of the command line.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openZip } from '../../src/lms/download/zip.ts';
import { closeBrowser, openPage } from '../support/browser.js';
import { DOUBLER, read, write } from '../support/nim.js';
import { course, driverOf, review } from '../support/review.js';
import { warmNim } from '../support/warm.js';

afterAll(closeBrowser);

const MARKS = 'student,item,value,comment\n1,Design,4,Tidy\n2,Design,2,\n';

async function namesIn(path) {
  const { entries, close } = await openZip(path, { entries: 99, bytes: 2 ** 20 });
  close();
  return entries.map(({ name }) => name);
}

async function open(context, cwd, hash) {
  const { page, events } = await openPage(context, (await review(context, cwd)).url + hash);
  await driverOf(page).press();
  const download = async (act) => {
    const [file] = await Promise.all([page.waitForEvent('download'), act()]);
    return { name: file.suggestedFilename(), path: await file.path() };
  };
  const click = (name) => () => page.getByRole('button', { name }).click();
  return { page, events, download, click };
}

test('the page gives the gradebook, the feedback and the reports that the commands give', async (context) => {
  const work = (name, id) => `class/${name}_${id}_assignsubmission_file/main.sh`;
  const cwd = await course({
    [work('Ann Ash', 1)]: DOUBLER.right,
    [work('Bob Box', 2)]: DOUBLER.wrong,
    [work('Cy Cox', 3)]: DOUBLER.right,
    'nim-results/overrides.csv': MARKS,
    'my grades.csv':
      '\ufeffStudent,ID,Section,Lab 1 (5),Lab 2 (6)\r\nPoints Possible,,,10,20\r\n"Ash, Ann",7,A,1,\r\n"Box, Bob",8,A,2,\r\n"Cox, Cy",9,É,3,\r\n',
  });
  const nim = (...args) => warmNim(['export', ...args], { cwd });
  const { page, events, download, click } = await open(context, cwd, '#view=export');
  const report = (index) => page.locator('.exported').nth(index).textContent();

  await page.getByLabel('Gradebook').setInputFiles(join(cwd, 'spec.yaml'));
  await page.getByText(/^spec\.yaml has no header that a Canvas/).waitFor();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const dropped = new DataTransfer();
      dropped.items.add(new File([text], 'my grades.csv'));
      return dropped;
    },
    read(cwd, 'my grades.csv'),
  );
  await page.dispatchEvent('.drop', 'drop', { dataTransfer });
  await click('Lab 2')();
  const filled = await download(click('Convert them to 20'));
  const byCommand = await nim('my grades.csv', '--column', 'Lab 2', '--scale');
  expect([filled.name, await report(0)]).toEqual(['my grades-filled.csv', byCommand.stdout]);
  expect(readFileSync(filled.path)).toEqual(readFileSync(join(cwd, 'my grades-filled.csv')));
  expect(read(filled.path)).toContain('"Ash, Ann",7,A,1,18\r\n');

  const all = await download(click('Export everyone’s feedback'));
  expect([all.name, await report(1)]).toEqual(['feedback.zip', (await nim('feedback')).stdout]);
  expect(await namesIn(all.path)).toEqual(await namesIn(join(cwd, 'feedback.zip')));

  await page.goto(page.url().replace(/#.*/, '#student=1'));
  const own = await download(click('Export it for the LMS'));
  expect((await nim('feedback', '--only', 'Ann Ash', '--out', 'ann.zip')).exitCode).toBe(0);
  for (const path of [own.path, join(cwd, 'ann.zip')])
    expect(await namesIn(path)).toEqual(['Ann Ash_1_assignsubmission_file/feedback.html']);
  await nim('feedback', '--only', '1', '--out', 'ann.html');
  expect(read((await download(click('Export the page'))).path)).toBe(read(cwd, 'ann.html'));
  const [opened] = await Promise.all([page.context().waitForEvent('page'), page.getByText('Open it as').click()]);
  expect(await opened.locator('main').textContent()).toMatch(/^(?!.*4321).*Ann Ash.*9 \/ 10.*Tidy/s);
  expect(events).toEqual([expect.stringContaining('409')]);

  const held = await nim('feedback', '--only', '3', '--out', 'cy.zip');
  expect([held.exitCode, held.stdout, existsSync(join(cwd, 'cy.zip'))]).toEqual([
    1,
    expect.stringMatching(/^Wrote nothing.*Cy Cox \(3\): the total awaits you/s),
    false,
  ]);
  expect(await nim('feedback', '--only', 'Ann Ahs')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "Ann Ash"?'),
  });
});

test('with no LMS to upload to, the feedback is the pages; a spec that has changed stops the export', async (context) => {
  const cwd = await course({
    'class/1/main.sh': DOUBLER.right,
    'class/2/main.sh': DOUBLER.wrong,
    'class/3/main.sh': DOUBLER.wrong,
    'nim-results/overrides.csv': MARKS,
  });
  const { page, download, click } = await open(context, cwd, '#view=export');
  expect(await namesIn((await download(click('Export everyone’s feedback'))).path)).toEqual(['1.html', '2.html']);
  await warmNim(['export', 'feedback', '--only', '2'], { cwd });
  expect(await namesIn(join(cwd, 'feedback.zip'))).toEqual(['2.html']);

  write(cwd, { 'spec.yaml': read(cwd, 'spec.yaml').replace('points: 5', 'points: 4') });
  await click('Export everyone’s feedback')();
  await page.getByText('has changed since the class was graded').waitFor();
});
