// A decision is never lost, and never applies to anything but what it was made for.
import { existsSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { creditGroup } from '../../src/review/decide/credits.ts';
import { addDeduction, reviseDeduction, toggleDeduction } from '../../src/review/decide/deductions.ts';
import { answer, giveValue, toggleExcused } from '../../src/review/decide/marks.ts';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { read } from '../support/nim.js';

const CASES = [saying('Test 1', 'apple', 5), saying('Test 2', 'pear', 5)];
const NO_PEAR = parrot({ pear: 'plum' });

async function graded(work, cases = CASES, more = {}) {
  const files = Object.entries(work).map(([id, text]) => [`class/${id}${id.includes('/') ? '' : '/main.sh'}`, text]);
  const course = new Course({ 'spec.yaml': parrotSpec(cases, more), ...Object.fromEntries(files) });
  await course.grade();
  return course;
}

/** For the mistake whose heading has this text. With no `given`, it is taken back. */
const credit = (text, given) => (desk) =>
  creditGroup(
    desk.groups.find(({ heading }) => heading.includes(text)),
    given,
  )(desk);

describe('a mark', () => {
  test('follows its case when the cases are renumbered', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.addRows('ann,Test 2,100%');
    const cases = [CASES[0], saying('Test 2', 'fig', 1), saying('Test 3', 'pear', 5)];
    course.write({ 'spec.yaml': parrotSpec(cases) });
    expect(await course.grade()).toEqual({ ann: 11, bob: 11 });
    expect(course.rows()).toMatchObject([{ student: 'ann', item: 'Test 3', value: '100%' }]);
  });

  test('that is written after the renumbering is held, since it may mean either case', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.write({ 'spec.yaml': parrotSpec([saying('Test 2', 'apple', 5), saying('Test 1', 'pear', 5)]) });
    utimesSync(join(course.cwd, 'spec.yaml'), 1, 1);
    course.addRows('ann,Test 1,100%');
    expect((await course.export(['ann', 'bob'], 10)).exitCode).toBe(2);
    expect(await course.grade()).toEqual({ ann: null, bob: 10 });
  });

  test.for(['ann,Test 2,3', '*,total,ok'])('is not confirmed by an edit to the comment of %s', async (row) => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.addRows('ann,Test 2,3,Old', '*,total,ok,Old');
    course.write({ 'class/ann/main.sh': parrot({ pear: 'fig' }) });
    await course.grade();
    course.write({
      'nim-results/overrides.csv': read(course.out, 'overrides.csv').replace(`${row},Old`, `${row},New`),
    });
    expect(await course.holds('ann')).toEqual(['changed']);
  });

  test('that is kept after its maximum has shrunk is asked about as a bonus', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.addRows('ann,Test 2,5');
    course.write({ 'spec.yaml': parrotSpec([CASES[0], saying('Test 2', 'pear', 2)]) });
    await course.grade();
    course.addRows('*,total,ok');
    expect(await course.holds('ann')).toEqual(['over-maximum']);
  });

  test.for([
    [2, 12],
    [3, null],
  ])('on a manual check that is renamed, and now has %i points, gives %s', async ([points, total]) => {
    const course = await graded({ ann: parrot() }, CASES, { checks: [{ name: 'Design', manual: true, points: 2 }] });
    course.addRows('ann,Design,100%');
    course.write({ 'spec.yaml': parrotSpec(CASES, { checks: [{ name: 'Report', manual: true, points }] }) });
    expect(await course.grade()).toEqual({ ann: total });
  });

  test('on a failed case is held once the spec is corrected and the case passes', async () => {
    const course = await graded({ ann: NO_PEAR, bob: NO_PEAR }, [CASES[1]]);
    course.addRows('ann,Test 2,2');
    course.write({ 'spec.yaml': parrotSpec([{ ...CASES[1], expect: 'plum\n' }]) });
    expect(await course.grade()).toEqual({ ann: null, bob: 5 });
    expect(await course.export(['ann', 'bob'], 5)).toMatchObject({ exitCode: 1, entered: { bob: 5 } });
    expect((await course.export(['ann', 'bob'], 5)).entered).not.toHaveProperty('ann');

    course.addRows('*,total,ok');
    expect(await course.export(['ann', 'bob'], 5)).toMatchObject({ exitCode: 0, entered: { ann: 2, bob: 5 } });
  });

  test('for a stub is held when the student hands in again', async () => {
    const course = await graded({ ann: 'exit\n', bob: parrot() });
    course.addRows('ann,total,1');
    course.write({ 'class/ann/main.sh': parrot() });
    expect(await course.grade()).toEqual({ ann: null, bob: 10 });
    expect(await course.holds('ann')).toEqual(['changed']);
  });

  test('for a stub is held when another file is chosen', async () => {
    const course = await graded({ 'ann/a/main.sh': 'exit\n', 'ann/b/main.sh': parrot(), bob: parrot() });
    course.addRows('ann,file,a/main.sh');
    await course.grade();
    course.addRows('ann,total,1');
    expect(await course.totals()).toMatchObject({ ann: 1 });
    course.write({ 'nim-results/overrides.csv': read(course.out, 'overrides.csv').replace('a/main', 'b/main') });
    expect(await course.totals()).toMatchObject({ ann: null });
    expect(await course.grade()).toMatchObject({ ann: null });
    expect(await course.holds('ann')).toEqual(['changed']);
  });

  test('is back when an excuse is taken back', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    await course.decide(giveValue('ann', 'Test 2', '3'));
    await course.decide(toggleExcused('ann', 'Test 2'));
    expect(await course.totals()).toMatchObject({ ann: 5 });
    await course.decide(toggleExcused('ann', 'Test 2'));
    expect(await course.totals()).toMatchObject({ ann: 8 });
  });

  test('stays open after new work, though the value of its deduction is edited', async () => {
    const course = await graded({ ann: parrot(), bob: parrot({}, 1) });
    const deduction = { value: '-1', comment: 'Untidy' };
    await course.decide(addDeduction('ann', 'Test 1', '1', 'Untidy'));
    await course.decide(toggleDeduction('bob', 'Test 1', deduction));
    course.write({ 'class/ann/main.sh': parrot({}, 2) });
    await course.grade();
    await course.decide(reviseDeduction('Test 1', deduction, ['2', 'Untidy']));
    expect(await course.totals()).toEqual({ ann: null, bob: 8 });
    await course.decide(answer('ann', ['changed']));
    expect(await course.totals()).toEqual({ ann: 8, bob: 8 });
  });
});

describe('a credit', () => {
  test.for([
    ['the case is relaxed', { 'spec.yaml': parrotSpec([CASES[0], { ...CASES[1], expect: 'plum\n' }]) }, 10],
    ['the case is worth less', { 'spec.yaml': parrotSpec([CASES[0], saying('Test 2', 'pear', 2)]) }, 6],
    ['the case is worth more', { 'spec.yaml': parrotSpec([CASES[0], saying('Test 2', 'pear', 20)]) }, 15],
    ['right work is handed in', { 'class/ann/main.sh': parrot({}, 1) }, 10],
  ])('is a share of what is lost now, when %s', async ([, files, total]) => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    await course.decide(credit('plum', { percent: 50, comment: '' }));
    expect(await course.totals()).toMatchObject({ ann: 7.5 });
    course.write(files);
    expect(await course.grade()).toMatchObject({ ann: total });
  });

  test('is its own, though another has the same comment', async () => {
    const [noApple, neither] = [parrot({ apple: 'grape' }), parrot({ apple: 'grape', pear: 'plum' })];
    const course = await graded({ ann: NO_PEAR, bob: noApple, cy: neither });
    await course.decide(credit('plum', { percent: 100, comment: 'Close' }));
    await course.decide(credit('grape', { percent: 50, comment: 'Close' }));
    expect(await course.totals()).toEqual({ ann: 10, bob: 7.5, cy: 7.5 });
    await course.decide(credit('plum'));
    expect(await course.totals()).toEqual({ ann: 5, bob: 7.5, cy: 2.5 });
  });

  test('with no comment is taken back without the teacher’s own row', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.addRows('ann,Test 2,plus 1');
    await course.decide(credit('plum', { percent: 50, comment: '' }));
    expect(await course.totals()).toMatchObject({ ann: 8.5 });
    await course.decide(credit('plum'));
    expect(await course.totals()).toMatchObject({ ann: 6 });
    expect(course.rows()).toMatchObject([{ value: 'plus 1' }]);
  });
});

describe('an output folder', () => {
  const lab = (word) => parrotSpec([{ name: 'Test 1', io: 'pipe', input: ['apple'], contains: [word] }]);

  test.for([['with marks', 'ann,Test 1,50%'], ['with none']])('%s refuses the next lab', async ([, ...rows]) => {
    const course = await graded({ ann: parrot(), bob: NO_PEAR }, lab('apple').cases);
    course.addRows(...rows);
    const before = read(course.out, 'grades.csv');
    course.write({ 'spec.yaml': lab('pie'), 'class/ann/main.sh': 'echo pie\n', 'class/bob/main.sh': 'echo tart\n' });
    const { exitCode, stderr } = await course.tryGrade();
    expect([exitCode, read(course.out, 'grades.csv')]).toEqual([2, before]);
    expect(stderr).toContain('--out');
  });

  test('is kept whole with --same-assignment, when the name and the only case have changed', async () => {
    const checks = [{ name: 'Design', manual: true, points: 2 }];
    const course = await graded({ ann: NO_PEAR, bob: parrot() }, [CASES[1]], { checks });
    course.addRows('ann,Test 2,3,Close', 'ann,Design,1', 'bob,Design,2');
    course.write({ 'spec.yaml': parrotSpec([saying('Fig', 'fig', 5)], { name: 'Lab 1', checks }) });
    expect((await course.tryGrade()).stderr).toContain('add --same-assignment, which keeps your decisions');
    expect(await course.grade('class', '--same-assignment')).toEqual({ ann: null, bob: 7 });
    expect(await course.holds('ann')).toEqual(['part-gone']);
    expect(course.rows()).toContainEqual({ student: 'ann', item: 'gone: Test 2', value: '3', comment: 'Close' });
  });

  test('keeps everyone else when a download has only the late work', async () => {
    const course = await graded({ ann: parrot(), bob: NO_PEAR });
    course.addRows('bob,Test 2,1');
    course.write({ 'late/cy/main.sh': NO_PEAR, 'late/ann/main.sh': NO_PEAR });
    expect(await course.grade('late')).toEqual({ ann: 5, bob: 6, cy: 5 });
    expect(existsSync(join(course.out, 'feedback/bob.html'))).toBe(true);
    // The first download does not bring back the work that was replaced.
    expect(await course.grade('class')).toEqual({ ann: 5, bob: 6, cy: 5 });
    expect(await course.grade('class', '--only', 'ann')).toEqual({ ann: 5, bob: 6, cy: 5 });
    rmSync(join(course.cwd, 'class'), { recursive: true });
    expect(await course.grade('late')).toEqual({ ann: 5, bob: 6, cy: 5 });
  });

  test('has after --only what a full run gives, where a linter failed for everyone', async () => {
    const checks = [{ name: 'Tidy', points: 2, run: ['grep', '-q', 'tidy', 'main.sh'] }];
    const work = { ann: parrot({}, 1), bob: parrot({}, 2), cy: parrot({}, 3) };
    const course = await graded(work, [saying('Test 1', 'apple', 4)], { checks });
    expect(await course.totals()).toEqual({ ann: null, bob: null, cy: null });
    course.write({ 'class/cy/main.sh': `# tidy\n${parrot()}` });
    const afterOnly = await course.grade('class', '--only', 'cy');
    expect(afterOnly).toEqual({ ann: 4, bob: 4, cy: 6 });
    expect(await course.grade('class', '--fresh')).toEqual(afterOnly);
  });

  test('is not exported once its spec has changed', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.write({ 'spec.yaml': parrotSpec([CASES[0], saying('Test 2', 'pear', 1)]) });
    const { exitCode, stderr, entered } = await course.export(['ann', 'bob'], 10);
    expect([exitCode, entered]).toEqual([2, {}]);
    expect(stderr).toContain('nim grade spec.yaml class --out nim-results');
  });

  test('is neither exported nor graded in part once a case has been hidden', async () => {
    const course = await graded({ ann: NO_PEAR, bob: parrot() });
    course.write({ 'spec.yaml': parrotSpec([CASES[0], { ...CASES[1], hidden: true }]) });
    expect((await course.export(['ann', 'bob'], 10)).exitCode).toBe(2);
    expect((await course.tryGrade('class', '--only', 'bob')).stderr).toContain('The spec has changed');
  });
});
