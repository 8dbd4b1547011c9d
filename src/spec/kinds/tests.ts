import { posix } from 'node:path';
import * as z from 'zod';
import type { NamedFile } from '../../base/disk/files.ts';
import { type KeyPlace, key, keyTable, type References, refuseBoth, refuseKey } from '../keys/key.ts';
import { amount, filled, localName, oneOrMany } from '../keys/values.ts';
import { withPartPoints } from '../part-points.ts';
import { pytestFiles } from '../pytest-files.ts';
import { suiteOf, type TestsCase } from '../types.ts';
import type { CaseKind } from './build.ts';

export const testsKind: CaseKind<TestsCase> = {
  keys: keyTable<TestsCase>({
    unittest: key({
      schema: filled.describe('A Python unittest file of yours to run. Each test is a part of the case.'),
      read(path, { files }, at) {
        const file = suiteFile(path, at);
        return { unittest: file.name, files: withFiles(files, file.path ? [file] : []) };
      },
      write: writeSuite('unittest'),
    }),
    pytest: key({
      schema: filled.describe(
        'A pytest file of yours to run, with the `conftest.py` and settings that are beside it or above it. Each test is a part of the case.',
      ),
      read(path, { files }, at) {
        const file = suiteFile(path, at);
        if (!file.path) return { pytest: file.name };
        const { suite, configuration } = pytestFiles(file.path, files, at);
        const names = configuration.map(({ name }) => name);
        return { pytest: suite.name, configuration: names, files: withFiles(files, [...configuration, suite]) };
      },
      write: writeSuite('pytest'),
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
  ignores: ['compare'],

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
    refuseBoth(written, at, 'junit', 'pytest');
    refuseBoth(written, at, 'pytest', 'unittest');
    if (written.pytest && written.compare) {
      refuseKey(
        at,
        'compare',
        'Your assertions decide what passes. Remove this, and loosen those, as with pytest.approx.',
      );
    }
    const framework = suiteOf(testCase)?.framework;
    if (framework && written.run) refuseKey(at, 'run', `"${framework}" runs the tests itself. Remove "run".`);
    if (!framework && !written.junit) {
      refuseKey(at, 'tests', 'Add "unittest", "pytest" or "junit", to say how these tests are run.');
    }
    // Test runners draw progress and ask questions on a terminal, and do neither on a pipe.
    const io = testCase.input.length === 0 ? 'pipe' : testCase.io;
    return withPartPoints({ ...testCase, io, args: testCase.junit ? testCase.args : [] }, written, at);
  },
};

/** Its path is empty after a mistake. */
function suiteFile(written: string, { keys, reader }: KeyPlace): NamedFile {
  const name = posix.basename(written.replaceAll('\\', '/'));
  const path = reader.path(written, keys) ?? '';
  if (!name.endsWith('.py')) {
    reader.report(keys, 'This must name a Python file. For other frameworks, use "run" and "junit".');
  }
  return { name, path };
}

function withFiles(files: readonly NamedFile[], more: readonly NamedFile[]): NamedFile[] {
  return [...files.filter((file) => !more.some(({ name }) => name === file.name)), ...more];
}

function writeSuite(framework: 'unittest' | 'pytest') {
  return (testCase: TestsCase, references: References) => {
    const file = testCase.files.find(({ name }) => name === testCase[framework]);
    return file && references.file(file);
  };
}
