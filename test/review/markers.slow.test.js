// Several people at one class, in Chromium.
import { cpSync, readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { giveValue } from '../../src/review/decide/marks.ts';
import { closeBrowser, openPage, urlOf } from '../support/browser.js';
import { Marked } from '../support/copies.js';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { read } from '../support/nim.js';
import { review, soon } from '../support/review.js';

afterAll(closeBrowser);

const CLASS = [
  ['aexample', 'Ann Example', 'Lab A'],
  ['bsample', 'Bob Sample', 'Lab B'],
  ['cmadeup', 'Cyd Madeup', 'Lab A and Lab B'],
  ['dinvented', 'Dee Invented', 'Lab A'],
];

async function gradedClass(files = {}) {
  const course = new Course({
    'spec.yaml': parrotSpec([saying('One', 'apple', 1)], { checks: [{ name: 'Design', manual: true, points: 5 }] }),
    'roster.csv': ['id,name,section', ...CLASS, 'eabsent,Eve Absent,Lab B'].join('\n'),
    ...Object.fromEntries(CLASS.map(([id, name], index) => [`class/${id}/main.sh`, `# ${name}\n${parrot({}, index)}`])),
    ...files,
  });
  await course.grade('class', '--roster', 'roster.csv');
  return course;
}

const shows = (page, selector, text) =>
  soon(async () => expect((await page.locator(selector).allTextContents()).join('|')).toMatch(text));

test('two markers are kept apart and told of each other, and a section has a queue of its own', async (context) => {
  const course = await gradedClass();
  const unknown = await course.nim('review', '--no-open', '--section', 'Lab C');
  expect(unknown.stderr).toContain('There is no section "Lab C" in nim-results. Use "Lab A" or "Lab B".');
  const [una, vic] = await Promise.all([
    review(context, course.cwd, ['--as', 'Una', '--section', 'lab a']),
    review(context, course.cwd, ['--as', 'Vic']),
  ]);
  const { page: first } = await openPage(context, una.url);
  await shows(first, '.rail li', /^Ann Example\|Cyd Madeup\|Dee Invented$/);
  const claims = join(course.out, '.nim/claims');
  await soon(() =>
    expect(
      readdirSync(claims)
        .map((name) => read(claims, name))
        .join(),
    ).toContain('aexample'),
  );
  const { page: second, events } = await openPage(context, vic.url);
  await shows(second, 'main h1', /^Bob Sample$/);

  await second.keyboard.press('k');
  await shows(second, '#claimed', 'Ann Example is also open for Una.');
  await shows(first, '#claimed', 'Ann Example is also open for Vic.');
  await second.keyboard.press('j');
  await shows(second, 'main h1', /^Bob Sample$/);
  // Each would go on to Cyd.
  await Promise.all([first, second].map((page) => page.keyboard.press('0')));
  const headings = async () => (await Promise.all([first, second].map((page) => page.textContent('main h1')))).sort();
  await soon(async () => expect(await headings()).toEqual(['Cyd Madeup', 'Dee Invented']));

  await first.keyboard.press('p');
  await first.keyboard.type('2\n');
  await shows(first, '.score', 'by Una');
  await first.keyboard.press('Enter');
  await shows(first, 'main', '1 item is still open for Vic.');
  await second.keyboard.press('s');
  await shows(second, '#markers tbody tr', /^DesignUna23.5 \/ 5\|Vic15 \/ 5$/);
  await shows(first, 'main h1', '1 item still awaits you');

  // A machine that has stopped leaves its file behind.
  await second.keyboard.press('q');
  await shows(first, 'main', 'still open for Vic.');
  await vic.stop('SIGKILL');
  for (const name of readdirSync(claims)) if (!name.startsWith('.')) utimesSync(join(claims, name), 1, 1);
  await shows(first, 'main h1', '1 item still awaits you');
  expect(events.filter((each) => each.startsWith('pageerror'))).toEqual([]);

  await una.stop('SIGINT');
  expect(read(course.out, 'feedback/aexample.html')).not.toContain('Una');
  const { page: report } = await openPage(context, `${urlOf(course.out, 'index.html')}#student=aexample`);
  await shows(report, '.by', 'by Una');
});

test('a clash shows both marks, and one key picks, also with names hidden', async (context) => {
  const course = await gradedClass();
  cpSync(course.out, join(course.cwd, 'vic'), { recursive: true });
  await new Marked(course.out, 'Una').decide(giveValue('bsample', 'Design', '4'));
  await new Marked(join(course.cwd, 'vic'), 'Vic').decide(giveValue('bsample', 'Design', '2'));
  await course.nim('merge', 'nim-results', 'vic');
  const { page } = await openPage(context, (await review(context, course.cwd)).url);
  await page.waitForSelector('.rival');
  await Promise.all([page.waitForEvent('load'), page.click('text=Hide names')]);
  await shows(page, '.rival', /^1Una4\|2Vic2$/);
  await page.keyboard.press('2');
  await soon(async () => expect((await course.totals()).bsample).toBe(3));
  await shows(page, '#saved', /^Saved/);
  await page.keyboard.press('u');
  await shows(page, '.rival', /^1Una4\|2Vic2$/);
  expect(await course.holds('bsample')).toEqual(['clash']);
});

test('with names hidden, none is on any view, and decisions reach the right students', async (context) => {
  const course = await gradedClass({
    'class/bsample/main.sh': '# Bob Sample, with Dee Invented\necho "Hello from Bob"\n',
    'class/fcamel/CamelFay_one.sh': parrot({}, 8),
    'class/fcamel/camel_fay_one.sh': parrot({ apple: 'pear' }, 9),
    'roster.csv': ['id,name,section', ...CLASS, 'eabsent,Eve Absent,Lab B', 'fcamel,Fay Camel,Lab B'].join('\n'),
  });
  await course.decide(giveValue('dinvented', 'Design', '1'));
  const server = await review(context, course.cwd);
  const { page, events } = await openPage(context, server.url);
  await shows(page, 'main h1', 'Fay Camel');
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('N')]);
  await shows(page, 'main h1', /^Student \w{5}$/);
  const NAMES = /(?<!class=")example|sample|madeup|invented|eabsent|camel|\b(?:ann|bob|cyd|dee|eve|fay)\b/i;
  const seen = () =>
    page.evaluate(() => [location.href, document.title, document.getElementById('root').innerHTML].join());
  const look = async (hash) => {
    await page.goto(server.url + hash);
    await page.waitForSelector('main h1');
    expect(await seen()).not.toMatch(NAMES);
  };

  expect(await seen()).not.toMatch(NAMES);
  await page.locator('.choices button', { hasText: /^\dStudent \w{5}_one/ }).click();
  await soon(async () => expect(await course.holds('fcamel')).toEqual(['unmarked']));
  expect(course.rows().find(({ item }) => item === 'file').value).toBe('CamelFay_one.sh');

  await look('#mistake=');
  await page.locator('.segments button', { hasText: 'All' }).click();
  await page.keyboard.press('Enter');
  await soon(async () => expect((await course.desk()).all.results[1].cases[0].score).toBe(1));
  const bob = await page.textContent('.example a');
  await look(`#${new URLSearchParams({ student: bob })}`);
  await page.locator('button.line').first().click();
  await page.keyboard.type(`${bob}, say who did what.\n`);
  await shows(page, '.remark', `${bob}, say who did what.`);
  expect(read(course.out, 'comments.csv')).toContain(
    'bsample,main.sh,1,"Bob Sample, say who did what.","# Bob Sample, with Dee Invented"',
  );

  await look('#view=class');
  const standIns = await page.locator('#students tbody th').allTextContents();
  expect(standIns).toEqual(standIns.toSorted());
  await page.fill('#search', 'Ann');
  await shows(page, '.search [role=status]', '0 of 5');
  await page.fill('#search', '');
  for (const student of standIns.slice(0, 2)) {
    await look(`#${new URLSearchParams({ student })}`);
    expect(await (await fetch(`${server.url}feedback?${new URLSearchParams({ student })}`)).text()).toContain(
      `<title>Parrot: ${student}`,
    );
  }
  for (const hash of ['#view=history', '#view=export', '#task=end']) await look(hash);
  await page.keyboard.press('u');
  await soon(() => expect(read(course.out, 'comments.csv')).not.toContain('bsample'));
  expect(await seen()).not.toMatch(NAMES);
  expect(events).toEqual([]);

  await server.stop('SIGINT');
  const { page: later } = await openPage(context, `${(await review(context, course.cwd)).url}#view=class`);
  await shows(later, '#students tbody th', standIns.join('|'));
});
