import { appendFileSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { choicesIn, clashesLike, pick } from '../../src/review/decide/clashes.ts';
import { creditGroup } from '../../src/review/decide/credits.ts';
import { addDeduction, reviseDeduction } from '../../src/review/decide/deductions.ts';
import { answer, commentOnLine, giveComment, giveValue } from '../../src/review/decide/marks.ts';
import { copyOf } from '../release/stored.js';
import { bytesIn, Marked } from '../support/copies.js';
import { Course, parrot, parrotSpec, saying } from '../support/course.js';
import { read, write } from '../support/nim.js';
import { heldBy, outcomes, RUBRIC } from '../support/outcomes.js';

const IDS = ['ann', 'bob', 'cy'];
const anew = (id) => ({ ...outcomes(id), submission: { id, name: id, late: false, hash: 'new' } });
const marksIn = (marked) =>
  marked.rows().flatMap(({ student, value, by }) => (value ? `${student} ${value} ${by}` : []));

test('marks, deductions, comments and their history come in once, in either direction', async () => {
  const main = await Marked.graded(IDS);
  const [una, vic] = [main.copy('una'), main.copy('vic')];
  await una.decide(addDeduction('ann', 'Design', '1', 'No header'));
  await una.decide(commentOnLine('ann', { file: 'main.py', text: '' }, 1, 'Empty?'));
  await vic.decide(addDeduction('bob', 'Design', '1', 'No header'));
  await vic.decide(addDeduction('bob', 'Design', '0.5', 'Long lines'));
  await vic.decide(giveComment('ann', 'Design', 'Seen too.'));
  await main.merge(una, vic);
  await una.merge(main);
  const { copies } = await main.merge(vic, una, main);
  expect(copies.map(({ added, changed, takenBack }) => added + changed + takenBack)).toEqual([0, 0, 0]);
  for (const each of [main, una]) {
    expect(await each.totals()).toEqual({ ann: 5.5, bob: 5, cy: null });
    expect(each.rows('deductions').map(({ comment }) => comment)).toEqual(['No header', 'Long lines']);
    expect((await each.result('ann')).comments).toMatchObject([{ text: 'Empty?', by: 'una' }]);
    expect((await each.result('ann')).checks[2].override.comment).toBe('No header\nSeen too.');
    const decided = each.store.history.read().filter(({ graded }) => !graded);
    expect(decided.map(({ by }) => by)).toEqual(['una', 'una', 'vic', 'vic', 'vic']);
  }
});

test('a clash holds the grade until a pick, which can be undone, and which later merges respect', async () => {
  const main = await Marked.graded(IDS);
  const una = main.copy('una');
  await main.decide(addDeduction('ann', 'Design', '1', 'No header'));
  await una.decide(addDeduction('ann', 'Design', '0.5', 'Long lines'));
  for (const each of [main, una]) await each.decide(giveValue('bob', 'Design', '2'));
  // A slip that is undone clashes with nothing.
  await (await una.decide(giveValue('cy', 'Design', '0')))();
  await main.decide(giveValue('cy', 'Design', '1'));
  expect((await main.merge(una)).clashing).toEqual(['ann']);
  expect(await main.totals()).toEqual({ ann: null, bob: 6.5, cy: 5.5 });
  expect(read(main.out, 'grades.csv')).toContain('""100%"" ""-1"" (tess) and ""100%"" ""-0.5"" (una)');

  const clashes = await main.clashes('ann');
  expect(choicesIn(clashes[0])).toHaveLength(3);
  for (const [choice, total] of [5.5, 6, 5].entries()) {
    const undo = await main.decide(pick(clashes, choice));
    expect((await main.totals()).ann).toBe(total);
    await undo();
    expect(heldBy(await main.result('ann'))).toEqual(['clash']);
  }
  await main.decide(pick(clashes, 0));
  await main.merge(una);
  await una.merge(main);
  for (const each of [main, una]) expect((await each.totals()).ann).toBe(5.5);
});

test('a pick answers no other clash, however alike', async () => {
  const main = await Marked.graded(IDS);
  const una = main.copy('una');
  for (const item of ['small', 'Design']) {
    main.type('ann', item, '1');
    una.type('ann', item, '0');
  }
  await main.merge(una);
  const [first, second] = await main.clashes('ann');
  await main.decide(pick([first], 0));
  expect(await main.clashes('ann')).toEqual([second]);
});

test('in a spreadsheet, ok or another mark settles a clash', async () => {
  const main = await Marked.graded(IDS);
  const una = main.copy('una');
  for (const id of IDS) {
    await main.decide(giveValue(id, 'Design', '1'));
    una.type(id, 'Design', '2');
  }
  await main.merge(una);
  main.type('bob', 'Design', '1.5');
  appendFileSync(join(main.out, 'overrides.csv'), 'ann,Design,ok,,,\n');
  await main.merge(una);
  expect(await main.totals()).toEqual({ ann: 5.5, bob: 6, cy: null });
});

test('a copy that only a spreadsheet touches can change a mark, take it back and give it again', async () => {
  const main = await Marked.graded(IDS);
  await main.decide(giveValue('bob', 'Design', '2'));
  const una = main.copy('una');
  for (const [value, total] of [
    ['1', 5.5],
    ['2', 6.5],
    ['', null],
    ['1', 5.5],
  ]) {
    una.type('ann', 'Design', value);
    await main.merge(una);
    expect((await main.totals()).ann).toBe(total);
  }
  expect(main.store.history.read().filter(({ label }) => label === 'Merged from una')).toHaveLength(4);
  await main.decide(giveValue('ann', 'Design', '0'));
  una.type('bob', 'Design', '1');
  await main.merge(una);
  expect(await main.totals()).toEqual({ ann: 4.5, bob: 5.5, cy: null });
});

test('somebody else’s copy, unpacked in the same place, takes nothing back', async () => {
  const main = await Marked.graded(IDS);
  const [una, vic] = [main.copy('una'), main.copy('vic')];
  una.type('ann', 'Design', '1');
  await main.merge(una);
  vic.type('bob', 'Design', '2');
  rmSync(una.out, { recursive: true });
  cpSync(vic.out, una.out, { recursive: true });
  await main.merge(una);
  expect(marksIn(main)).toEqual(['ann 1 una', 'bob 2 una']);
});

test('what a spreadsheet’s older rows have undone is still asked about, in whichever folder that was', async () => {
  const main = await Marked.graded(IDS);
  for (const id of IDS) await main.decide(giveValue(id, 'Design', '2'));
  for (const id of IDS) await main.decide(giveValue(id, '(total)', '-1'));
  const una = main.copy('una');
  await una.decide(giveComment('ann', '(total)', 'See me.'));
  main.type('ann', 'total', '');
  una.type('bob', 'total', '');
  await main.merge(una);
  expect(await main.totals()).toEqual({ ann: null, bob: null, cy: 5.5 });
  await main.store.apply((await main.store.open()).decisions.overwritten, 'tess');
  expect(await main.totals()).toEqual({ ann: 5.5, bob: 5.5, cy: 5.5 });
  expect((await main.result('ann')).override.comment).toBe('See me.');
});

test('a mark for older work is held, also where the mark before it had been kept', async () => {
  const main = await Marked.graded(IDS);
  await main.decide(giveValue('bob', 'Design', '2'));
  const una = main.copy('una');
  await main.grade([anew('ann'), anew('bob'), 'cy']);
  await main.decide(answer('bob', ['changed']));
  for (const id of IDS) una.type(id, 'Design', '1');
  expect((await main.merge(una)).outdated).toEqual(['ann', 'bob']);
  expect(await main.totals()).toEqual({ ann: null, bob: null, cy: 5.5 });
  await main.decide(answer('bob', ['changed']));
  await main.merge(una);
  expect((await main.totals()).bob).toBe(5.5);
});

test('marks follow a check that was renamed, and wait for a student who is not graded here yet', async () => {
  const main = await Marked.graded(IDS);
  await main.decide(giveValue('bob', 'Design', '2'));
  const una = main.copy('una');
  await una.grade([...IDS, 'dee']);
  for (const id of ['ann', 'bob', 'dee']) await una.decide(giveValue(id, 'Design', '1'));
  const renamed = (checks) => checks.map((each) => (each.name === 'Design' ? { ...each, name: 'Style' } : each));
  const regrade = (ids) =>
    main.grade(
      ids.map((id) => ({ ...outcomes(id), checks: renamed(outcomes(id).checks) })),
      { ...RUBRIC, checks: renamed(RUBRIC.checks) },
    );
  await regrade(IDS);
  expect((await main.merge(una)).copies).toMatchObject([{ added: 1, changed: 1, strangers: ['dee'] }]);
  await regrade([...IDS, 'dee']);
  await main.merge(una);
  expect(await main.totals()).toEqual({ ann: 5.5, bob: 5.5, cy: null, dee: 5.5 });
});

test('someone who was given a deduction while another copy edited it is asked about', async () => {
  const main = await Marked.graded(IDS);
  await main.decide(addDeduction('ann', 'Design', '1', 'No header'));
  const una = main.copy('una');
  await main.decide(reviseDeduction('Design', { value: '-1', comment: 'No header' }, ['2', 'No header']));
  await una.decide(addDeduction('bob', 'Design', '1', 'No header'));
  await main.merge(una);
  expect(await main.totals()).toEqual({ ann: 4.5, bob: null, cy: null });
  await main.decide(pick(await main.clashes('bob'), 1));
  await main.merge(una);
  expect((await main.totals()).bob).toBe(4.5);
});

test('a team that was marked in two copies, each under another member, is held', async () => {
  const member = (id) => ({ ...outcomes(id), submission: { id, name: id, late: false, hash: 'same', team: 'Owls' } });
  const main = await Marked.graded(IDS.map(member));
  const una = main.copy('una');
  main.type('ann', 'Design', '1');
  una.type('bob', 'Design', '2');
  await main.merge(una);
  expect(await main.totals()).toEqual({ ann: null, bob: null, cy: null });
  await main.decide(pick(await main.clashes('ann'), 1));
  await main.decide(pick(await main.clashes('bob'), 0));
  await main.merge(una);
  await una.merge(main);
  for (const each of [main, una]) expect(await each.totals()).toEqual({ ann: 6.5, bob: 6.5, cy: 6.5 });
});

test('the command reports, settles a mistake’s credit for all at once, and refuses what is no copy', async () => {
  const slips = { ann: { apple: 'pear' }, bob: { apple: 'pear' }, cy: { fig: 'date' } };
  const course = new Course({
    'spec.yaml': parrotSpec([saying('One', 'apple', 4), saying('Two', 'fig', 2)]),
    'other.yaml': parrotSpec([saying('One', 'plum', 4)], { name: 'Other' }),
    ...Object.fromEntries(IDS.map((id, index) => [`class/${id}/main.sh`, parrot(slips[id], index)])),
    'bare/overrides.csv': 'student,item,value,comment\n',
  });
  await course.grade();
  await course.nim('grade', 'other.yaml', 'class', '--sandbox', 'none', '--out', 'other');
  cpSync(course.out, join(course.cwd, 'una/nim-results'), { recursive: true });
  const [main, una] = [new Marked(course.out, 'tess'), new Marked(join(course.cwd, 'una/nim-results'), 'una')];
  const [shared, own] = (await main.desk()).groups;
  await main.decide(creditGroup(shared, { percent: 50, comment: '' }));
  await una.decide(creditGroup(shared, { percent: 100, comment: 'Unclear task.' }));
  await una.decide(creditGroup(own, { percent: 50, comment: '' }));

  const before = read(course.out, 'overrides.csv');
  const refusal = async (path) => (await course.nim('merge', 'nim-results', 'una/nim-results', path)).stderr;
  expect(await refusal('other')).toContain('other holds the grades of another assignment, "Other" (other.yaml)');
  expect(await refusal('bare')).toContain('There is no graded class in bare. Copy the whole output folder');
  expect(await refusal('spec.yaml')).toContain('spec.yaml is not a folder.');
  expect(read(course.out, 'overrides.csv')).toBe(before);

  const { stdout, exitCode } = await course.nim('merge', 'nim-results', 'una/nim-results');
  expect([exitCode, ...stdout.trim().split('\n')]).toEqual([
    1,
    'una/nim-results: 3 decisions added.',
    '2 grades are held, as marks clash: "ann", "bob".',
    'To decide: nim review nim-results',
  ]);
  const desk = await main.desk();
  await main.decide(pick(clashesLike(desk, desk.all.results, (await main.clashes('ann'))[0]), 1));
  expect((await course.nim('merge', 'nim-results', 'una/nim-results')).exitCode).toBe(0);
  expect(await course.grade()).toEqual({ ann: 6, bob: 6, cy: 5 });
  expect(main.rows('mistakes').map(({ credit }) => credit)).toEqual(['100%', '50%']);
});

test('a copy of the last release’s is only read, and just what was changed in it comes in', async () => {
  const [main, old] = ['tess', 'una'].map(
    (name) => new Marked(join(copyOf('../format-1-reviewed'), 'nim-results'), name),
  );
  const before = await main.totals();
  await main.decide(giveValue('102', 'Design', '0'));
  const { 102: changedHere } = await main.totals();
  const text = read(old.out, 'overrides.csv');
  write(old.out, { 'overrides.csv': text.replace('101,Design,100%', '101,Design,0') });
  const edit = { sheet: 'overrides', key: ['101', 'Design'], before: [['100%', '']], after: [['0', '']] };
  appendFileSync(join(old.out, '.nim/decided'), `\n${JSON.stringify(edit)}`);
  const bytes = bytesIn(old.out);
  for (const changed of [1, 0]) {
    expect(await main.merge(old)).toMatchObject({
      copies: [{ added: 0, changed, takenBack: 0 }],
      clashing: [],
      outdated: [],
    });
  }
  expect(bytesIn(old.out)).toEqual(bytes);
  const full = (await main.result('101')).checks.find(({ name }) => name === 'Design').maxScore;
  expect(await main.totals()).toEqual({ ...before, 101: before[101] - full, 102: changedHere });

  write(old.out, { 'overrides.csv': `${text}nobody,Design,1,\n` });
  await expect(main.merge(old)).rejects.toThrow(`${join(old.out, 'overrides.csv')} has 1 mistake`);
});
