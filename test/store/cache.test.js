import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { classOf, scores } from '../support/classes.js';
import { logged } from '../support/logged.js';
import { DOUBLER, grade, read, write } from '../support/nim.js';

describe('the cache', () => {
  test('redoes only what changed', async () => {
    const { cwd, regrade } = logged();
    const first = await regrade();
    expect(first.ran).toBe('s0 s0 s1 s1 s2 s2');
    expect(await regrade()).toMatchObject({ ran: '', results: first.results });

    appendFileSync(join(cwd, 'class/s1/main.sh'), '# edited\n');
    expect((await regrade()).ran).toBe('s1 s1');
    const [two, five] = DOUBLER.spec.cases;
    write(cwd, {
      'spec.yaml': {
        ...DOUBLER.spec,
        cases: [
          { ...two, points: 7 },
          { ...five, files: ['data'] },
        ],
      },
      data: '1',
    });
    expect(await regrade()).toMatchObject({ ran: 's0 s1 s2', students: { s0: { score: 9 } } });
    write(cwd, { data: '2' });
    expect((await regrade()).ran).toBe('s0 s1 s2');
    expect((await regrade('--fresh')).ran).toBe(first.ran);
  });

  test('is not reused under another version of the interpreter', async () => {
    const cwd = classOf({ a: '' }, { submission: { run: 'lang' }, cases: [{ name: 'a', expect: '1' }] });
    const under = (version) =>
      grade(write(cwd, { 'bin/lang': `#!/bin/sh\necho ${version}` }), [], {
        env: { PATH: `${cwd}/bin:/usr/bin:/bin` },
      });
    const verdictUnder = async (version) => (await under(version)).students.a.cases[0].verdict;
    expect([await verdictUnder(1), await verdictUnder(2)]).toEqual(['passed', 'wrong-output']);
  });

  test('with --only regrades one student and keeps the rest', async () => {
    const { cwd, regrade } = logged();
    await regrade();
    write(cwd, { 'class/s0/main.sh': 'exit 1', 'class/s1/main.sh': read(cwd, 'class/s2/main.sh') });
    expect(scores(await regrade('--only', 's1'))).toEqual({ s0: 3, s1: 3, s2: 3 });
    expect((await regrade('--only', 's2')).ran).toBe('s2 s2');
    write(cwd, { 'spec.yaml': { ...DOUBLER.spec, compare: { spaces: 'ignore' } } });
    expect((await regrade('--only', 's2')).stderr).toContain('The spec has changed');
    expect(await regrade('--only', 'nobody')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('There is no student "nobody"'),
    });
  });

  test('is not touched by a second run on the same folder', async () => {
    const { regrade, startHeld } = logged();
    const { running, release } = await startHeld();
    expect(await regrade()).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/Another run \(process \d+\) is using nim-results/),
    });
    await release();
    expect((await running).exitCode).toBe(0);
  });

  test('never replaces or deletes a file that it did not write', async () => {
    const { cwd, regrade } = logged();
    write(cwd, { 'nim-results/grades.csv': 'mine' });
    expect((await regrade()).stderr).toContain('nim-results/grades.csv was not written by nim');
    expect(read(cwd, 'nim-results/grades.csv')).toBe('mine');

    write(cwd, { 'out/feedback/mine.html': 'mine' });
    await regrade('--out', 'out');
    await regrade('--out', 'out', '--fresh');
    expect(statSync(join(cwd, 'out/feedback/mine.html')).size).toBe(4);
  });
});
