// Classes marked from start to end, by keyboard, in Chromium.
import { parse } from 'csv-parse/sync';
import { afterAll, expect, test } from 'vitest';
import { ATTACK, closeBrowser, openPage } from '../support/browser.js';
import { patched, zip } from '../support/downloads.js';
import { DOUBLER, folder, grade, read, write } from '../support/nim.js';
import { course, driverOf, regrade, review, soon, totalsIn } from '../support/review.js';
import { warmNim } from '../support/warm.js';

const work = (id, name, day, file = 'main.sh') => `class/${id}-7 - ${name} - Mar ${day}, 2026 904 PM/${file}`;
const HEAD = 'student,item,value,comment\n';
afterAll(closeBrowser);

test('every kind of item is settled, and the decisions outlast kill -9 and a regrade with new work', async (context) => {
  const cwd = await course(
    {
      [work(1, 'Ann', 9)]: `# ${ATTACK}\n${DOUBLER.right}`,
      [work(2, 'Bob', 10)]: DOUBLER.wrong,
      [work(3, 'Cy', 11)]: `# TODO\n${DOUBLER.wrong}`,
      [work(4, 'Dee', 9, 'a/main.sh')]: DOUBLER.wrong,
      [work(4, 'Dee', 9, 'b/main.sh')]: DOUBLER.right,
      [work(5, 'Eve', 9, 'notes.pdf')]: '\0',
    },
    {
      late: { due: '2026-03-09T23:59', penalty: 1, per: 'day' },
      checks: [
        { name: 'No notes', run: ['sh', '-c', '! grep -Hn TODO main.sh'], points: 0 },
        { name: 'Design', manual: true, points: 5 },
      ],
    },
  );
  const first = await review(context, cwd);
  const { page, events } = await openPage(context, first.url);
  const { press, heading, score } = driverOf(page);

  await press();
  expect(await heading()).toBe('Files: Dee');
  expect(await page.locator('.candidates .own').allTextContents()).toEqual([
    DOUBLER.wrong.trim(),
    DOUBLER.right.trim(),
  ]);
  await press('2');
  expect(await page.locator('.evidence .badge.good').count()).toBe(3);
  await press('Enter');
  expect(await heading()).toBe('Flag: No notes: Cy');
  await press('x');
  expect(await heading()).toBe('Design: Ann');
  await press('a', ['1'], 'Tab', ['No comments'], 'Enter');
  await press('l', 'ArrowDown', 'Enter', ['=Say <b>why</b>'], 'Enter');
  expect([await score(), await page.locator('.remark').textContent()]).toEqual([
    '4 / 5',
    expect.stringMatching(/^=Say <b>why<\/b> by ./),
  ]);
  // With no wait between them.
  await press('Enter', '1', 'Enter', '0', 'p', ['2'], 'Enter', 'u');
  expect([await heading(), await score()]).toEqual(['Design: Dee', '– / 5']);
  await press('1');
  await page.getByLabel('Edit “No comments”').press('Enter');
  await press(['2'], 'Enter');
  expect(await score()).toBe('3 / 5');
  await press('Enter');
  expect(await heading()).toBe('Design: Eve');
  await press('E', 'Enter');
  expect(await heading()).toBe('Late work: Bob');
  expect(await page.locator('main').textContent()).toMatch(/Penalty for \d days?: \d off \d/);
  await press('d', ['2026-03-10'], 'Enter', 'Enter', 'y');
  expect(await heading()).toBe('Nothing awaits you');

  await press('m');
  expect(await page.locator('main').textContent()).toContain('Typed so far: ');
  await press('2', ['Twice, not squared.'], 'Enter');
  expect(await page.locator('.standing').textContent()).toBe('2 dealt withBobCy');
  const totals = { Ann: '8', Bob: '6', Cy: '6', Dee: '8', Eve: 'excused' };
  await soon(() => expect(totalsIn(cwd)).toEqual(totals));
  expect([events, await page.locator('img').count()]).toEqual([[], 0]);

  await first.stop('SIGKILL');
  await press('4', 'Enter');
  expect(await page.locator('.banners').textContent()).toMatch(/server has stopped.*Not saved/);
  write(cwd, { [work(6, 'Fay', 9)]: `#\n${DOUBLER.wrong}`, [work(1, 'Ann', 9)]: `\n\n${DOUBLER.right}` });
  expect((await regrade(cwd)).stdout).toContain('6: You gave others credit for this mistake');
  expect(totalsIn(cwd)).toEqual({ ...totals, Ann: '', Fay: '' });
  const bob = read(cwd, 'nim-results/feedback/2.html');
  expect([bob.split('Twice, not squared.').length - 1, bob.includes('4321')]).toEqual([1, false]);

  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto((await review(context, cwd)).url);
  await press();
  expect(await heading()).toBe('Changed since you decided: Ann');
  await press('y', 'u');
  expect(await page.locator('.rail .current').textContent()).toContain('0 / 1');
  await press('y');
  expect(await heading()).toContain('Same mistake again · 3 students');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await press('y', '1', 'Enter', '1', 'Enter');
  expect(await heading()).toBe('Nothing awaits you');
  await soon(() => expect(totalsIn(cwd)).toEqual({ ...totals, Fay: '6' }));
  await soon(() => expect(read(cwd, 'nim-results/feedback/1.html')).toMatch(/No comments.*Double.*=Say &lt;b>why/s));
});

test('work that could not be graded is graded again, or scored by hand', async (context) => {
  const stored = (id) => [`${id}/main.sh`, [`# by ${id}\n${DOUBLER.right}`, { compress: false }]];
  const whole = await zip(Object.fromEntries(['ann', 'bob', 'cy'].map(stored)));
  const cwd = folder({ 'spec.yaml': DOUBLER.spec, 'class.zip': patched(whole, '# by', '# BY') });
  expect((await grade(cwd, ['--sandbox', 'none'], { submissions: 'class.zip' })).exitCode).toBe(2);
  const { page, events } = await openPage(context, (await review(context, cwd)).url);
  const { press, heading } = driverOf(page);
  const total = () => page.locator('.total').textContent();

  await press('r');
  expect([await heading(), await total()]).toEqual(['Could not be graded: ann', 'awaits the teacher']);
  expect(await page.locator('.evidence').textContent()).toContain('a checksum is wrong');
  write(cwd, { 'class.zip': whole });
  await press('r');
  expect(await total()).toBe('3 / 3');

  await press('Enter', '0');
  expect([await heading(), await page.locator('.score h2').textContent()]).toEqual([
    'Could not be graded: bob',
    'five',
  ]);
  await press('p', ['15'], 'Enter');
  expect(await page.getByText('15 of 2 points for "five"').count()).toBe(1);
  await press('u');
  await press('p', ['1.5'], 'Enter');
  expect([await total(), await page.getByText('of 2 points for').count()]).toEqual(['2.5 / 3', 0]);
  await press('Enter', 't', ['2'], 'Enter', 'Enter');
  expect(await heading()).toBe('Nothing awaits you');
  await soon(() => expect(totalsIn(cwd)).toEqual({ ann: '3', bob: '2.5', cy: '2' }));
  expect(events).toEqual([]);
});

const saveComment = (cwd) => write(cwd, { 'nim-results/overrides.csv': `${HEAD}ann,Design,,Theirs\n` });
const commentsIn = (cwd) => parse(read(cwd, 'nim-results/overrides.csv'), { from: 2 }).flatMap((row) => row[3] || []);

test.for([
  ['another tab', async (_, open) => (await open()).press('c', ['Theirs'], 'Enter')],
  ['a spreadsheet', saveComment],
])('a comment that %s saves during the typing is not replaced unasked', async ([, saveTheirs], context) => {
  const cwd = await course({ 'class/ann/main.sh': DOUBLER.right });
  const { url } = await review(context, cwd);
  const { page } = await openPage(context, url);
  const { press } = driverOf(page);

  await press('c', ['Mine']);
  await saveTheirs(cwd, async () => driverOf((await openPage(context, page.url())).page));
  await soon(() => expect(commentsIn(cwd)).toEqual(['Theirs']));
  // The news is on its way just as the comment is saved.
  const late = await new Promise((resolve) => page.route(/state/, resolve, { times: 1 }));
  await page.keyboard.press('Enter');
  await late.continue();
  await page.getByText('It was changed meanwhile').waitFor();
  expect(commentsIn(cwd)).toEqual(['Theirs']);
  await press('c', 'End', ['!'], 'Enter');
  await soon(() => expect(commentsIn(cwd)).toEqual(['Mine!']));
});

test('news that arrives during the typing takes neither the focus nor the comment', async (context) => {
  const cwd = await course({ 'class/ann/main.sh': DOUBLER.right });
  const { page } = await openPage(context, (await review(context, cwd)).url);
  const { press } = driverOf(page);
  await press();
  // A request that set out before the typing began is answered in the middle of it.
  const late = await new Promise((resolve) => page.route(/state/, resolve, { times: 1 }));
  await page.keyboard.type('cMi');
  saveComment(cwd);
  await late.continue();
  await (await late.request().response()).finished();
  await press(['ne'], 'Enter');
  await page.getByText('It was changed meanwhile').waitFor();
  expect([commentsIn(cwd), await page.getByLabel('Comment').first().inputValue()]).toEqual([['Theirs'], 'Mine']);
});

test('an extension by a day follows the clocks, and one that is typed is read as it is meant', async (context) => {
  const cwd = await course(
    { [work(1, 'Ann', 8)]: DOUBLER.right, [work(2, 'Bob', 12)]: DOUBLER.right },
    { checks: undefined, late: { due: '2026-03-08T01:30Z', zone: 'America/New_York', penalty: 1, per: 'day' } },
  );
  const { page } = await openPage(context, (await review(context, cwd)).url);
  const { press, heading } = driverOf(page);
  await press();
  expect(await page.locator('.facts').textContent()).toContain('Time zoneAmerica/New_York');
  await press('+');
  expect(await page.locator('main').textContent()).toContain('Late by 34 minutes. Penalty for 1 day');
  await press('Enter');
  expect(await heading()).toBe('Late work: Bob');
  await press('d', ['03/12/2026'], 'Enter');
  expect(await page.locator('body').textContent()).toContain('Write 2026-03-12 or 2026-12-03.');
  await page.getByLabel('Extend to').fill('12 Mar 2026 9:04 pm');
  await press('Enter');
  await soon(() => expect(totalsIn(cwd)).toEqual({ Ann: '4', Bob: '5' }));
  expect(read(cwd, 'nim-results/overrides.csv')).toMatch(/2026-03-08T20:30.*2026-03-12T21:04/s);
});

test('an extension for work that Canvas marks late awaits the teacher on the page, as it does in the export', async (context) => {
  const cwd = await course(
    {
      'class/ann_LATE_11_91_main.sh': DOUBLER.right,
      'book.csv': 'Student,ID,Section,Doubler (1)\nAnn,11,A,\n',
      'nim-results/overrides.csv': `${HEAD}11,due,2026-03-12,\n`,
    },
    { checks: undefined, late: { penalty: '50%' } },
  );
  const exported = () => warmNim(['export', 'book.csv'], { cwd });
  const question = 'whether it came by the extension to 2026-03-12';
  expect(await exported()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(question) });
  const server = await review(context, cwd);
  const { page } = await openPage(context, server.url);
  const { press, heading } = driverOf(page);
  await press();
  expect(await page.locator('main').textContent()).toContain(question);
  await press('y');
  expect(await heading()).toBe('Nothing awaits you');
  await server.stop('SIGINT');
  expect(await exported()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Canvas marks them late') });
  expect(read(cwd, 'book-filled.csv')).toContain('Ann,11,A,5\n');
});

test('one key settles those who are asked the same, and nobody else', async (context) => {
  const ids = ['ann', 'bob', 'cy'];
  const cwd = await course(Object.fromEntries(ids.map((id) => [`class/${id}/main.sh`, `# ${id}\n${DOUBLER.right}`])));
  write(cwd, { 'nim-results/overrides.csv': `${HEAD}ann,Design,2,\nbob,Design,3,\ncy,Design,20%,\n` });
  await regrade(cwd);
  write(cwd, {
    'spec.yaml': read(cwd, 'spec.yaml').replace('points: 5', 'points: 4'),
    'class/cy/main.sh': DOUBLER.right,
  });
  await regrade(cwd);
  const { page } = await openPage(context, (await review(context, cwd)).url);
  const { press, heading, score } = driverOf(page);

  await press('A');
  expect([await heading(), await score()]).toEqual(['Changed since you decided: cy', '– / 4']);
  await soon(() => expect(totalsIn(cwd)).toEqual({ ann: '7', bob: '8', cy: '' }));
});

test.for([
  ['y', 1.5, 'Late. Penalty: 1.5 off 3.'],
  ['l', 3, 'Late. Any penalty is taken in the gradebook, and not here.'],
])("one key, %s, says whether the spec's late penalty applies or Canvas's", async ([key, points, words], context) => {
  const cwd = await course(
    {
      'class/ann_LATE_11_91_main.sh': DOUBLER.right,
      'class/bob_LATE_12_92_main.sh': DOUBLER.right,
      'book.csv': 'Student,ID,Section,Doubler (1)\nAnn,11,A,\nBob,12,A,\n',
    },
    { cases: DOUBLER.spec.cases, checks: undefined, late: { penalty: '50%' } },
  );
  const exported = () => warmNim(['export', 'book.csv'], { cwd });
  expect(await exported()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('Say once which applies') });
  const server = await review(context, cwd);
  const { page } = await openPage(context, server.url);
  const { press, heading } = driverOf(page);
  await press();
  expect(await heading()).toBe('Late work: ann');
  await press(key);
  expect(await page.locator('.seal.good').count()).toBe(1);
  await server.stop('SIGINT');
  expect((await exported()).exitCode).toBe(0);
  expect(read(cwd, 'book-filled.csv')).toContain(`Ann,11,A,${points}\nBob,12,A,${points}\n`);
  expect(read(cwd, 'nim-results/feedback/12.html')).toContain(words);
});
