// A team is marked once, on the page and in the files, and a member can still differ.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { moodle } from '../../src/lms/systems/moodle.ts';
import { subjectId } from '../../src/results/decisions/entries.ts';
import { toggleDeduction } from '../../src/review/decide/deductions.ts';
import { answer, giveComment, giveValue, toggleExcused } from '../../src/review/decide/marks.ts';
import { queueOf } from '../../src/review/decide/queue.ts';
import { counting, forTeam } from '../../src/review/decide/teams.ts';
import { holds } from '../support/outcomes.js';
import { gradedTeams } from '../support/teams.js';

test("in the files, a member's row counts for those with none, but not their total or an excuse", async () => {
  const course = await gradedTeams();
  course.addRows('cy,Design,4,', 'eve,due,2026-03-11,', 'ann,total,-2,', 'eve,two,excused,');
  course.addRows('dee,file,b/main.sh,', 'bob,Design,3,', 'dee,Design,1,');
  expect(await course.grade()).toEqual({ ann: 5, cy: 7, eve: 6, bob: 6, dee: 4, fay: null });

  course.addRows('ann,five,1,', 'cy,five,0,');
  expect([await course.totals(), await course.holds('eve')]).toMatchObject([{ ann: 4, cy: 5 }, ['team-differs']]);
  course.addRows('eve,five,ok,');
  expect((await course.totals()).eve).toBe(6);
});

test('a guess at who a member is, is asked about for each', async () => {
  const course = await gradedTeams();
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
