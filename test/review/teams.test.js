// A team is marked once, on the page and in the files, and a member can still differ.
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { moodle } from '../../src/lms/systems/moodle.ts';
import { subjectId } from '../../src/results/decisions/entries.ts';
import { answer, giveComment, giveValue, toggleDeduction, toggleExcused } from '../../src/review/decide/marks.ts';
import { queueOf } from '../../src/review/decide/queue.ts';
import { counting, forTeam } from '../../src/review/decide/teams.ts';
import { closeBrowser, openPage } from '../support/browser.js';
import { Course } from '../support/course.js';
import { DOUBLER, read } from '../support/nim.js';
import { holds } from '../support/outcomes.js';
import { driverOf, review, soon, totalsIn } from '../support/review.js';

afterAll(closeBrowser);

const submission = (number, day, ...ids) =>
  `submission_${number}:\n  :submitters:\n${ids.map((id) => `  - :name: ${id}\n    :sid: ${id}\n`).join('')}  :created_at: 2026-03-${day} 12:00:00.000000000 Z\n`;

async function graded() {
  const course = new Course({
    'spec.yaml': {
      ...DOUBLER.spec,
      late: { due: '2026-03-10T23:59', zone: 'UTC', penalty: 1 },
      checks: [{ name: 'Design', manual: true, points: 5 }],
    },
    'class/submission_metadata.yml':
      submission(1, 11, 'ann', 'cy', 'eve') + submission(2, 10, 'bob', 'dee') + submission(3, 10, 'fay'),
    'class/submission_1/main.sh': DOUBLER.right,
    'class/submission_2/a/main.sh': DOUBLER.wrong,
    'class/submission_2/b/main.sh': DOUBLER.right,
    'class/submission_3/main.sh': DOUBLER.right,
  });
  await course.grade();
  return course;
}

test('on the page, a team is in the queue once, and one member can be marked apart', async (context) => {
  const { cwd } = await graded();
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

test("in the files, a member's row counts for those with none, but not their total or an excuse", async () => {
  const course = await graded();
  course.addRows('cy,Design,4,', 'eve,due,2026-03-11,', 'ann,total,-2,', 'eve,two,excused,');
  course.addRows('dee,file,b/main.sh,', 'bob,Design,3,', 'dee,Design,1,');
  expect(await course.grade()).toEqual({ ann: 5, cy: 7, eve: 6, bob: 6, dee: 4, fay: null });

  course.addRows('ann,five,1,', 'cy,five,0,');
  expect([await course.totals(), await course.holds('eve')]).toMatchObject([{ ann: 4, cy: 5 }, ['team-differs']]);
  course.addRows('eve,five,ok,');
  expect((await course.totals()).eve).toBe(6);
});

test('a guess at who a member is, is asked about for each', async () => {
  const course = await graded();
  course.write({ 'roster.csv': 'id,name\n1,Ann\n2,Cy\neve,Eve\nbob,Bob\ndee,Dee\nfay,Fay\n' });
  await course.grade('class', '--roster', 'roster.csv');
  const desk = await course.desk();
  const guesses = queueOf(desk).filter(({ item }) => item === 'roster-guess');
  expect(guesses.map(({ about }) => about)).toEqual(['ann', 'cy']);
  await course.decide(forTeam('ann', answer('ann', ['roster-guess'])));
  course.addRows('eve,total,ok,');
  expect([await course.holds('ann'), await course.holds('cy')]).toEqual([['unmarked'], ['unmarked', 'roster-guess']]);
});

test('a decision for one member changes nothing that counts for another, and one for a team in step keeps it so', () => {
  const ids = ['ann', 'bob', 'cy'];
  const results = ids.map((id) => ({
    submission: { id, team: 'red', hash: 'h' },
    cases: [{ name: 'one', score: 2, maxScore: 5 }],
    checks: [],
    notices: [],
  }));
  const decisions = [
    (id) => giveValue(id, 'one', '3'),
    (id) => giveValue(id, 'one', '-1'),
    (id) => giveComment(id, 'one', 'Good'),
    (id) => giveComment(id, 'one', ''),
    (id) => toggleExcused(id, 'one'),
    (id) => toggleDeduction(id, 'one', { value: '-2', comment: 'Untidy' }),
  ];
  const step = fc.tuple(fc.constantFrom(...ids), fc.constantFrom(...decisions), fc.boolean());
  holds(fc.boolean(), fc.array(step, { maxLength: 8 }), (isWritten, steps) => {
    const written = { sheet: 'overrides', key: ['bob', 'one'], rows: isWritten ? [{ value: '4' }] : [] };
    const desk = { all: { results, specs: [] }, entries: new Map([[subjectId(written), written]]) };
    const said = () =>
      ids.map((id) =>
        counting(desk, id, 'one')
          .map(({ value, comment }) => `${value} ${comment}`)
          .sort()
          .join(),
      );
    for (const [id, decide, alone] of steps) {
      const before = said();
      for (const edit of forTeam(id, decide(id), { alone })(desk))
        desk.entries.set(subjectId(edit), { ...edit, rows: edit.after });
      const at = ids.indexOf(id);
      if (alone) expect(said().toSpliced(at, 1)).toEqual(before.toSpliced(at, 1));
      else if (new Set(before).size === 1) expect(new Set(said()).size).toBe(1);
    }
  });
});

test.for([
  [{ 'Red-Ann Ash': 1, 'Red-Bob Box-Brown': 1, 'Default group-Cy': 1 }, ['Red', 'Red', undefined]],
  [{ 'Lab-1-Ann': 1, 'Lab-1-Bob': 1, 'Lab-2-Cy': 1, 'Lab-2-Dee': 1 }, ['Lab-1', 'Lab-1', 'Lab-2', 'Lab-2']],
  [{ 'Lab-1-Ann': 1, 'Lab-1-Bob': 1, 'Lab-2-Cy': 2, 'Blue-Dee': 3 }, ['Lab-1', 'Lab-1', undefined, undefined]],
  [{ 'Anne-Marie Ash': 1, 'Anne-Sophie Box': 1, 'Cy Cox': 1 }, [undefined, undefined, undefined]],
])('the teams of Moodle’s %j are %j', async ([sizes, teams]) => {
  const items = Object.entries(sizes).map(([name, bytes], index) => ({
    name: `${name}_${index}_assignsubmission_file_`,
    isFolder: true,
    entries: [{ name: 'main.py', bytes }],
  }));
  expect((await moodle.layout(items)).map(({ students }) => students[0].team)).toEqual(teams);
});
