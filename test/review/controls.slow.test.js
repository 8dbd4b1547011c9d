// In Chromium: a button does what it says, whatever is typed is saved or asked about, and any decision can be undone.
import { cpSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { closeBrowser, openPage } from '../support/browser.js';
import { DOUBLER, folder, read, write } from '../support/nim.js';
import { course, driverOf, regrade, review, soon, totalsIn } from '../support/review.js';

const STARTER = '# Write your program here.\nprintf "Number: "\n';
let graded;

beforeAll(async () => {
  graded = await course(
    {
      'starter.sh': STARTER,
      'class/Aaron/main.sh': DOUBLER.right,
      'class/bob/main.sh': DOUBLER.wrong,
      'class/cy/main.sh': `${DOUBLER.right}[ $n -lt 99 ] || echo Too big\n`,
      'class/dee/other.sh': DOUBLER.right,
      'class/dee/notes.sh': '# Notes\n',
      'class/idle/main.sh': `\n${STARTER}  \n`,
      'class/Ron/main.sh': STARTER,
      'class/Ron/design.pdf': '\0',
    },
    { starter: 'starter.sh' },
  );
});
afterAll(closeBrowser);

async function open(context, hash, args) {
  const cwd = folder();
  cpSync(graded, cwd, { recursive: true });
  const server = await review(context, cwd, args);
  const { page, events } = await openPage(context, server.url + hash);
  page.on('dialog', (dialog) => dialog.dismiss());
  const driver = driverOf(page);
  await driver.press();
  const click = async (name, options) => {
    await page.getByRole('button', { name }).first().click(options);
    await driver.press();
  };
  return { cwd, server, page, events, click, ...driver };
}

const DESIGN = '#task=manual/Design/Aaron';
const rowsIn = (cwd, sheet = 'overrides') => read(cwd, `nim-results/${sheet}.csv`);

test('full marks are full, for one student, and read as points', async (context) => {
  const { cwd, page, press, click, heading, score } = await open(context, DESIGN);
  await press('p', ['-1'], 'Enter');
  expect(await score()).toBe('4 / 5');
  await click('Full marks', { clickCount: 2, delay: 40 });
  expect.soft([await heading(), await score()]).toEqual(['Design: bob', '– / 5']);
  await page.goto(page.url().replace(/#.*/, DESIGN));
  await soon(async () => expect(await heading()).toBe('Design: Aaron'));
  expect.soft(await score()).toBe('5 / 5');
  await soon(() => expect(rowsIn(cwd, 'grades')).toMatch(/Design: .*teacher/));
  expect.soft(rowsIn(cwd, 'grades')).toContain('Design: Marked 5/5 by the teacher.');
  expect.soft(read(cwd, 'nim-results/feedback/Aaron.html').includes('<b>5/5</b>')).toBe(true);
  const label = await page.locator('.field span', { hasText: 'Comment' }).boundingBox();
  expect(label.height).toBeLessThan(25);
});

test('a deduction that is lifted leaves no mark behind, and points are read or asked about', async (context) => {
  const { page, press, click, score } = await open(context, DESIGN);
  await press('a', ['1'], 'Tab', ['Untidy'], 'Enter');
  await press('1');
  expect.soft(await score()).toBe('– / 5');
  for (const [typed, read] of [
    ['4/5', '4 / 5'],
    ['7 of 10', '3.5 / 5'],
    ['35', '35 / 5'],
  ]) {
    await press('p', [typed], 'Enter');
    expect.soft(await score()).toBe(read);
  }
  expect(await page.locator('main').textContent()).toMatch(/awaits the teacher.*35 of 5 points/);
  // One who was given full marks has been marked.
  await press('0', 'k', '1', '1');
  expect.soft(await score()).toBe('5 / 5');
  // So has one whose only deduction is deleted from the list.
  await press('j', '1');
  await click('Edit “Untidy”');
  await click('Delete');
  expect(await score()).toBe('5 / 5');
});

test('comments are saved however they are left, and all else that is typed is asked about', async (context) => {
  const { cwd, page, events, press, click, heading, score } = await open(context, DESIGN);
  const asked = () => page.locator('.banners').textContent();
  await press('l', 'Enter', ['On a line']);
  await click('Full marks');
  await press('l', 'Enter', ['Left with Esc'], 'Escape', 'c', ['On the whole'], 'Escape', 'j', 'c', ['Then Back']);
  await page.goBack();
  await soon(() => expect(rowsIn(cwd)).toMatch(/bob,Design,,On the whole.*cy,Design,,Then Back/s));
  expect(rowsIn(cwd, 'comments')).toMatch(/Aaron,main.sh,1,On a line.*bob,main.sh,1,Left with Esc/s);

  await press('a', ['2'], 'Tab', ['No names']);
  await page.evaluate(() => location.reload());
  await soon(() => expect(events).toEqual([expect.stringContaining('dialog')]));
  await press('Escape', 'j');
  expect(await asked()).toContain('Typed, but not saved: bob: a deduction for Design: “2 No names”');
  await press('k');
  await soon(async () => expect(await page.getByLabel('Reason').inputValue()).toBe('No names'));
  await press('j', 'S', 'p', ['3'], 'Escape', 'k');
  expect([await heading(), await score()]).toEqual(['Design: bob', '3 / 5']);
  expect(await asked()).toContain('cy: Points for Design: “3”');
  await press('D', 'm', '2', ['Half back'], 'Escape', 'q');
  expect([await heading(), await asked()]).toEqual(['Design: bob', expect.stringContaining('“50 Half back”')]);
  expect(rowsIn(cwd)).not.toMatch(/cy,Design,3|Half back/);
  await press('S');
  expect([await asked(), rowsIn(cwd)]).toEqual(['', expect.stringContaining('Half back')]);
});

test('every decision can be undone, also after a restart and out of turn, and the history says who and when', async (context) => {
  const { cwd, server, page, press, click, heading, score } = await open(context, DESIGN, ['--as', 'Jo']);
  await press('a', ['1'], 'Tab', ['Untidy'], 'Enter');
  await press('a', ['2'], 'Tab', ['No names'], 'Enter', 'j');
  const old = rowsIn(cwd);
  await press('p', ['3'], 'Enter');
  write(cwd, { 'nim-results/overrides.csv': old });
  await click('Let them go');
  await press('u');
  expect(await score()).toBe('3 / 5');

  await server.stop('SIGKILL');
  write(cwd, { 'class/Aaron/main.sh': `#\n${DOUBLER.wrong}` });
  await regrade(cwd);
  await page.goto((await review(context, cwd, ['--as', 'Jo'])).url);
  await press('u');
  expect([await heading(), await score()]).toEqual(['Design: bob', '– / 5']);

  await page.goto(`${(await review(context, cwd, ['--as', 'Al'])).url}#task=question/changed/Aaron`);
  await press();
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  await press('y');
  await page.goto(page.url().replace(/#.*/, '#student=Aaron&item=Design'));
  const entries = page.locator('#history li');
  await entries.nth(1).getByRole('button', { name: 'Undo' }).click();
  await press();
  expect(await score()).toBe('3 / 5');
  expect(await page.locator('#history > p').textContent()).toContain('The automatic grade is 1/5');
  expect(await entries.allTextContents()).toEqual([
    expect.stringMatching(/^nim grade.*\d{4}.*Graded automatically: 5\/5$/),
    expect.stringMatching(/^Jo.*\d{4}.*Design: nothing → -1 “Untidy”Undone$/),
    expect.stringMatching(/^Jo.*Design: -1 “Untidy” → -1 “Untidy”, -2 “No names”Undo$/),
    expect.stringMatching(/New work was graded automatically: 1\/5$/),
    expect.stringMatching(/^Al.*Total: nothing → let standUndo$/),
    expect.stringMatching(/^Al.*Took a decision back.*→ -2 “No names”Redo$/),
  ]);
  await press('h');
  await click('Redo');
  await soon(() => expect(totalsIn(cwd).Aaron).toBe('3'));
});

test('with no work to mark, a manual check is 0; any other file is left to the teacher', async (context) => {
  const { cwd, page, press, click, heading } = await open(context, '');
  expect.soft(totalsIn(cwd)).toMatchObject({ idle: '0', Ron: '', dee: '' });
  expect(await heading()).toBe('Files: dee');
  await click('Count it as missing');
  await press('s');
  const scoreOf = (name) => page.locator('tbody tr', { hasText: name }).locator('td').nth(1).textContent();
  expect(await scoreOf('dee')).toBe('0/10');
  await page.locator('tbody').getByText('idle').first().click();
  await page.getByLabel('Mark Design').click();
  await press('p', ['-1'], 'Enter', 'Escape');
  expect(await scoreOf('idle')).toBe('4/10');
});

test('what is written about a hidden case reaches the student, and nothing else of it does', async (context) => {
  const { cwd, page, press, click } = await open(context, '#student=bob&item=unseen');
  const feedback = async (id) => {
    await soon(() => expect(read(cwd, `nim-results/feedback/${id}.html`).includes('scored by the teacher')).toBe(true));
    return read(cwd, `nim-results/feedback/${id}.html`).replace(/.*<body>/s, '');
  };
  write(cwd, { 'nim-results/overrides.csv': `${rowsIn(cwd)}bob,unseen,,Fails on 4321\r\n` });
  await page.getByText('Fails on 4321').first().waitFor();
  await press('a', ['1'], 'Tab', ['Think of large numbers'], 'Enter');
  expect.soft(await feedback('bob')).toContain('Think of large numbers');
  expect(await feedback('bob')).not.toContain('4321');
  await press('m');
  await page.locator('.rail a', { hasText: 'Too big' }).click();
  await press('2', ['No limit was asked for'], 'Enter');
  expect(await feedback('cy')).toContain('No limit was asked for');
  expect(await feedback('cy')).not.toContain('4321');
  await page.goto(page.url().replace(/#.*/, '#student=bob&item=unseen'));
  await click('Show the student');
  await soon(async () => expect(await feedback('bob')).toContain('Fails on 4321'));
});

test('a search puts names first, and the place is kept; a link that leads nowhere says so', async (context) => {
  const { page, press, heading } = await open(context, '#task=manual/Design/cy');
  await press('/', ['Ron']);
  expect.soft(await page.locator('tbody th').allTextContents()).toEqual(['Ron', 'Aaron']);
  await press('Enter', 'Escape');
  expect.soft(await page.getByLabel('Search').inputValue()).toBe('Ron');
  await press('/', 'Escape');
  expect.soft(await heading()).toBe('Design: cy');
  await press('o', 'Escape');
  expect.soft(await heading()).toBe('Design: cy');
  await press('m', 'q');
  expect.soft(await heading()).toBe('Design: cy');

  await page.setViewportSize({ width: 375, height: 400 });
  await press('/', ['wrong']);
  await page.locator('tbody a').last().scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate(() => scrollY);
  await page.locator('tbody a').last().click();
  await page.goBack();
  await page.locator('#overview').waitFor();
  expect.soft(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([scrolled, 375]);
  await page.getByRole('button', { name: 'Students' }).press('Enter');
  expect.soft(await page.evaluate(() => document.activeElement.tagName)).toBe('H2');

  for (const [hash, words] of [
    ['#mistake=m0000', 'That mistake is gone'],
    ['#task=manual/Style/cy', 'no longer in the queue'],
    ['#student=cy&item=Style', 'There is no case or check "Style"'],
  ]) {
    await page.goto(page.url().replace(/#.*/, hash));
    await press();
    expect.soft(await page.locator('main').textContent()).toContain(words);
  }
});
