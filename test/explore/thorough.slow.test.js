import { expect, test } from 'vitest';
import { nimClassOf } from '../support/explore.js';
import { CORRECT, FAULTY } from '../support/faulty.js';
import { allNeed, need } from '../support/needs.js';
import { example, folder, grade, verdicts } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

test('it passes the engine, and fails a faulty solution', async (context) => {
  need(context, 'python3');
  const cwd = folder({ 'a.py': FAULTY['takes three from two'] });
  expect((await warmNim(['test', 'builtin:nim-thorough'])).exitCode).toBe(0);
  const { exitCode, stdout } = await warmNim(['test', 'builtin:nim-thorough', '--', 'python3', '-S', 'a.py'], { cwd });
  expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/^[1-9]\d* of \d+ cases passed/m)]);
});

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
