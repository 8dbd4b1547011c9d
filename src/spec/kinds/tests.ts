import { posix } from 'node:path';
import * as z from 'zod';
import { key, keyTable, refuseBoth, refuseKey } from '../keys/key.ts';
import { amount, filled, localName, oneOrMany } from '../keys/values.ts';
import { withPartPoints } from '../part-points.ts';
import type { TestsCase } from '../types.ts';
import type { CaseKind } from './build.ts';

export const testsKind: CaseKind<TestsCase> = {
  keys: keyTable<TestsCase>({
    unittest: key({
      schema: filled.describe('A Python unittest file of yours to run. Each test is a part of the case.'),
      read(path, { files }, { keys, reader }) {
        const name = posix.basename(path.replaceAll('\\', '/'));
        const found = reader.path(path, keys);
        if (!name.endsWith('.py')) {
          reader.report(keys, 'This must name a Python file. For other frameworks, use "run" and "junit".');
        }
        const others = files.filter((file) => file.name !== name);
        return { unittest: name, files: found ? [...others, { name, path: found }] : others };
      },
      write({ unittest, files }, references) {
        const file = files.find(({ name }) => name === unittest);
        return file && references.file(file);
      },
    }),
    junit: localName.describe(
      "The path where the case's `run` writes a JUnit XML report, or a glob for several. Each test in them is a part of the case.",
    ),
    tests: key({
      schema: z
        .union([oneOrMany(filled), z.record(filled, amount)])
        .describe(
          'The names of the unit tests that must pass, as a list, or each with its points as `NAME: POINTS`. Default: those that the reference runs and does not skip.',
        ),
      read: (tests): Partial<TestsCase> =>
        Array.isArray(tests) ? { tests } : { tests: Object.keys(tests), partPoints: tests },
      write: ({ tests, partPoints }) => partPoints ?? tests,
    }),
  }),
  refuses: ['terminal', 'signal', 'absent', 'exit', 'end', 'stderr', 'writes', 'judge'],

  start: (common) => ({
    ...common,
    kind: 'tests',
    exit: 0,
    end: 'exit',
    stderr: undefined,
    writes: {},
    judge: undefined,
  }),

  complete(testCase, written, at) {
    refuseBoth(written, at, 'junit', 'unittest');
    if (written.unittest && written.run) refuseKey(at, 'run', '"unittest" runs the tests itself. Remove "run".');
    if (!written.unittest && !written.junit) {
      refuseKey(at, 'tests', 'Add "unittest" or "junit", to say how these tests are run.');
    }
    // Test runners draw progress and ask questions on a terminal, and do neither on a pipe.
    const io = testCase.input.length === 0 ? 'pipe' : testCase.io;
    return withPartPoints({ ...testCase, io, args: testCase.junit ? testCase.args : [] }, written, at);
  },
};
