import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { explore, nimClassOf } from '../support/explore.js';
import { CORRECT, FAULTY } from '../support/faulty.js';
import { allNeed } from '../support/needs.js';
import { example, folder, grade, ROOT } from '../support/nim.js';

allNeed('python3');

describe.concurrent('on Nim', () => {
  test.each(['1', '2', '3'])('the three-from-two fault shrinks to 5 inputs, with seed %s', async (seed) => {
    const cwd = folder({ 'a.py': FAULTY['takes three from two'] });
    const { exitCode, found } = await explore(cwd, 'builtin:nim', '--seed', seed, '--', 'python3', 'a.py');
    expect([exitCode, found.faults[0].end]).toEqual([1, 'waiting']);
    expect(found.faults[0].input.join(' ')).toMatch(/^1 (1 3 1|2 3 2) 3$/);
    expect((await explore(cwd, 'builtin:nim', '--seed', seed, '--jobs', '1', '--', 'python3', 'a.py')).found).toEqual(
      found,
    );
  });

  test('the defaults find at least 90% of the faulty solutions, and accuse no correct one', {
    timeout: 900_000,
  }, async () => {
    const correct = { plain: CORRECT, spaced: example('handout-spacing'), untidy: example('untidy') };
    const { found } = await explore(nimClassOf({ ...correct, ...FAULTY }), 'builtin:nim', 'class', '--sandbox', 'none');
    const withStatus = (status) => found.students.filter((student) => student.status === status).map(({ id }) => id);
    expect(withStatus('differs').length).toBeGreaterThanOrEqual(0.9 * Object.keys(FAULTY).length);
    expect(withStatus('no-difference')).toEqual(expect.arrayContaining(Object.keys(correct)));
  });

  test('a class is grouped by fault, and the saved cases expose them all and change no grade', async () => {
    const [tooMany, zero] = [FAULTY['takes three from two'], FAULTY['takes zero']];
    const both = tooMany.replace('count < 1', 'count < 0');
    const cwd = nimClassOf({
      a: tooMany,
      b: `${tooMany}\n# again\n`,
      both,
      c: zero,
      failing: example('crash'),
      right: CORRECT,
    });
    const { exitCode, found } = await explore(cwd, 'builtin:nim', 'class', '--runs', '24', '--save', 'more/found.yaml');
    expect([exitCode, found.faults.map(({ students }) => students)]).toEqual([1, [['a', 'b'], ['both'], ['c']]]);
    expect(found.students.slice(-2).map(({ status }) => status)).toEqual(['fails-cases', 'no-difference']);
    const { students } = await grade(cwd, [], { spec: 'more/found.yaml' });
    expect(students.right).toMatchObject({ maxScore: 0, cases: [{ verdict: 'passed' }, { verdict: 'passed' }] });
    for (const id of ['a', 'b', 'both', 'c']) {
      expect(students[id].cases.some(({ verdict }) => verdict !== 'passed')).toBe(true);
    }
  });
});

test('with an external reference, it finds limits that no case is near, and adds them to the spec itself', async () => {
  const cwd = folder();
  cpSync(join(ROOT, 'examples/tickets'), cwd, { recursive: true });
  const { found } = await explore(cwd, 'spec.yaml', 'class', '--save', 'spec.yaml');
  expect(found.faults.map(({ students, input }) => [students, input])).toEqual([
    [['child-at-13'], ['13']],
    [['senior-at-66'], ['65']],
  ]);
  expect(loadSpec(join(cwd, 'spec.yaml')).cases.map(({ points }) => points)).toEqual([1, 0, 0]);
});
