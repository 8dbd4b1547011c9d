// The programs of the other tests, each graded with a warm start and a cold one.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { loadSpec } from '../../../src/spec/load.ts';
import { FAULTY } from '../../support/faulty.js';
import { allNeed } from '../../support/needs.js';
import { example, NIM_SPEC, ROOT } from '../../support/nim.js';
import { ECHO, VERDICTS } from '../../support/verdicts.js';
import { HABITS } from '../../support/waiting.js';
import { expectSameAsCold } from '../../support/warm-start.js';

allNeed('bubblewrap');

describe.each([
  ['bubblewrap', 'auto'],
  ['none', 'auto'],
  ['bubblewrap', 'guess'],
  ['none', 'no-terminal'],
])('--sandbox %s --driver %s', (sandbox, driver) => {
  const flags = ['--sandbox', sandbox, '--driver', driver];

  test('the example class and the faulty solutions', async () => {
    const examples = readdirSync(join(ROOT, 'examples/class')).map((name) => [name, example(name)]);
    const cases = loadSpec(NIM_SPEC).cases.map(({ name, input, transcript }) => ({
      name,
      input,
      expect: transcript.text,
    }));
    await expectSameAsCold({ ...Object.fromEntries(examples), ...FAULTY }, { cases }, flags);
  });

  test('a program for each verdict, and those whose waiting is hard to tell', async () => {
    const programs = [...VERDICTS.map(([, ...rest]) => rest), ...HABITS].map(([name, source]) => [name, source]);
    const keys = { limits: { time: '2s', memory: '100MB' }, cases: [{ name: 'a', ...ECHO }] };
    await expectSameAsCold(Object.fromEntries(programs), keys, flags);
  });
});
