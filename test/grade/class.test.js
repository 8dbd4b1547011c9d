import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { classOf, scores } from '../support/classes.js';
import { DOUBLER, folder, grade, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

describe('nim grade', () => {
  test('builds once, and gives each case a fresh folder', async () => {
    const cwd = folder();
    const cases = ['a', 'b', 'c'].map((name) => ({ name, expect: 'built\ngiven\n' }));
    write(cwd, {
      'spec.yaml': {
        submission: { build: `sh build.sh ${cwd}/builds`, run: 'cat log; echo used >> log' },
        files: ['given.txt'],
        cases,
      },
      'given.txt': 'given\n',
      'class/good/build.sh': 'echo built >> "$1"; echo built | cat - given.txt > log',
      'class/good/given.txt': 'forged\n',
      'class/bad/build.sh': 'echo "main.c:1: error: oops" >&2; exit 1',
    });
    const { students } = await grade(cwd, ['--sandbox', 'none']);
    expect([students.good.score, read(cwd, 'builds')]).toEqual([3, 'built\n']);
    expect(students.bad.cases[2]).toMatchObject({ verdict: 'build-failed', score: 0, log: 'main.c:1: error: oops' });
  });

  test('lets no broken submission affect another, and gives no zero for doubt', async () => {
    const cwd = classOf({ good: DOUBLER.right, binary: Buffer.from([0, 255, 1]), killer: 'kill -9 0' });
    write(cwd, {
      'class/corrupt/hw.zip': 'PK',
      'class/empty/': '',
      'class/two/a/main.sh': DOUBLER.right,
      'class/two/b/main.sh': DOUBLER.wrong,
      'class/notes.txt': '',
    });
    const run = await grade(cwd);
    expect(scores(run)).toEqual({ good: 3, binary: 0, killer: 0, corrupt: 0, empty: 0, two: null });
    expect([run.exitCode, run.results.download.unassigned]).toEqual([1, ['notes.txt']]);
    expect(run.stdout).toContain('with the item "file" and the value "a/main.sh" or "b/main.sh"');

    appendFileSync(join(cwd, 'nim-results/overrides.csv'), 'two,file,a/main.sh,\ntwo,five,2,\n');
    write(cwd, { 'book.csv': 'Student,ID,SIS Login ID,Section,Doubler (1)\nA,1,good,,\nB,2,two,,\n' });
    expect(await warmNim(['export', 'book.csv'], { cwd })).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/two: the total awaits you\. Since this was graded, another file.*Grade again/),
    });
    const chosen = await grade(cwd);
    expect(chosen).toMatchObject({ exitCode: 0, students: { two: { score: 3 } } });
    expect(chosen.students.two.review).toEqual([]);
  });

  test.each([
    ['a missing interpreter', { submission: { run: 'no-such-python main.sh' } }, 'Cannot run "no-such-python"'],
    [
      'a missing compiler',
      { submission: { build: 'cd . && no-such-cc main.sh', run: './a.out' } },
      'Cannot run "no-such-cc"',
    ],
    ['a reference that fails', { program: DOUBLER.wrong }, 'five: wrong-output (spec.yaml:'],
    [
      'a linter that is broken',
      { solution: 'class/a', checks: [{ name: 'Lint', run: 'sh no-such-linter' }] },
      'the check "Lint" fails on the solution',
    ],
    ['a solution that fails', { solution: 'class/b' }, 'the reference fails its own cases'],
    [
      'a run that names the reference',
      { submission: { files: ['main.sh'], run: 'sh own.sh' } },
      'spec.yaml runs own.sh, which students are not asked for.',
    ],
  ])('stops before anyone gets a zero on %s', async (_, keys, message) => {
    const cwd = classOf({ a: DOUBLER.right, b: DOUBLER.wrong }, { ...DOUBLER.spec, ...keys });
    expect(await grade(cwd)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(join(cwd, 'nim-results/grades.csv'))).toBe(false);
  });

  test('stops where the class handed in another name than the spec asks for, but not for a few strays', async () => {
    const spec = { ...DOUBLER.spec, submission: { files: ['solution.sh'], run: 'sh solution.sh' } };
    const cwd = classOf({ a: DOUBLER.right, b: DOUBLER.right }, spec);
    const few = await grade(cwd);
    expect([few.exitCode, scores(few)]).toEqual([1, { a: null, b: null }]);
    expect(few.stdout).toContain('2 totals await you:\n  a, b: There is no solution.sh.');
    expect(await grade(write(cwd, { 'class/c/main.sh': DOUBLER.wrong }))).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no submission has solution.sh, while 3 of 3 have "main.sh"'),
    });
  });

  test('runs a script that students hand in unasked', async () => {
    const cwd = classOf(
      { a: DOUBLER.right },
      { ...DOUBLER.spec, submission: { files: ['util.sh'], run: 'sh main.sh' } },
    );
    expect(scores(await grade(write(cwd, { 'class/a/util.sh': '', 'main.sh': '' })))).toEqual({ a: 3 });
    expect((await warmNim(['doctor', 'spec.yaml'], { cwd })).stdout).toMatch(/! spec .* runs main.sh, which students/);
  });

  test('gives no zero for a linter that fails on everyone without naming a line', async () => {
    const cwd = classOf(
      { a: DOUBLER.right, b: DOUBLER.wrong },
      { ...DOUBLER.spec, checks: [{ name: 'Lint', run: 'sh no-such-linter' }] },
    );
    const run = await grade(cwd);
    expect([run.exitCode, scores(run)]).toEqual([1, { a: null, b: null }]);
  });

  test('warns of a case that nobody passes', async () => {
    expect((await grade(classOf({ a: DOUBLER.wrong, b: DOUBLER.wrong }))).stderr).toMatch(
      /warning: Nobody passes "five"/,
    );
  });

  test('keeps what a student controls as text in grades.csv and on screen', async () => {
    const cwd = classOf({ '=1+1': DOUBLER.right, 'a;@x': DOUBLER.wrong, '\x1b[2Jx': '' });
    expect((await grade(cwd)).stdout).not.toContain('\x1b');
    const rows = parse(read(cwd, 'nim-results/grades.csv'), { bom: true, columns: true });
    expect(rows.map((row) => [row.id, row.score, row.five]).sort()).toEqual([
      ["'=1+1", '3', '2'],
      ["a;'@x", '1', '0'],
      ['⟨escape⟩[2Jx', '0', '0'],
    ]);
  });
});
