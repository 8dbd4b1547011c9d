import { expect, test } from 'vitest';
import { nimClassOf } from '../support/explore.js';
import { CORRECT, FAULTY } from '../support/faulty.js';
import { allNeed } from '../support/needs.js';
import { example, grade, verdicts } from '../support/nim.js';

allNeed('python3');

test('it passes correct solutions, and fails every faulty one that the official tests pass', {
  timeout: 900_000,
}, async () => {
  const correct = { plain: CORRECT, 'own wording and spacing': example('handout-spacing'), untidy: example('untidy') };
  const cwd = nimClassOf({ ...correct, ...FAULTY });
  const passing = async (spec) => {
    const { students } = await grade(
      cwd,
      ['--sandbox', 'none', '--jobs', '8', '--out', spec.slice('builtin:'.length)],
      { spec },
    );
    return Object.keys(students)
      .filter((id) => verdicts(students[id]).every((verdict) => verdict === 'passed'))
      .sort();
  };
  expect(Object.keys(FAULTY).length).toBeGreaterThanOrEqual(25);
  expect(await passing('builtin:nim')).toEqual(Object.keys({ ...correct, ...FAULTY }).sort());
  expect(await passing('builtin:nim-thorough')).toEqual(Object.keys(correct).sort());
});
