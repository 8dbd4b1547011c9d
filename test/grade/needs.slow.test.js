import { join } from 'node:path';
import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { folder, grade, ROOT, read } from '../support/nim.js';

test('examples/own-tests pays only for tests that tell right code from wrong by what it does', async (context) => {
  need(context, 'python3');
  const tests = (line) =>
    `import inspect, unittest, leap\nclass T(unittest.TestCase):\n    def test(self):\n        ${line}\n`;
  const example = join(ROOT, 'examples/own-tests');
  const files = {
    thorough: read(example, 'solution/test_leap.py'),
    hasty: tests('assert not leap.is_leap(1900)'),
    empty: '',
    'always-passes': tests('pass'),
    'always-fails': tests('self.fail()'),
    'does-not-parse': 'def (',
    'reads-the-file': tests('assert "% 400" in open("leap.py").read()'),
    'reads-the-source': tests('assert "% 400" in inspect.getsource(leap)'),
    'reads-the-bytecode': tests('assert {4, 400} <= set(leap.is_leap.__code__.co_consts)'),
    'reads-the-name': tests('assert "bug" not in repr(leap) + leap.is_leap.__code__.co_filename'),
  };
  const cwd = folder(Object.fromEntries(Object.entries(files).map(([id, text]) => [`class/${id}/test_leap.py`, text])));
  const { results } = await grade(cwd, [], { spec: join(example, 'spec.yaml') });
  const earned = results.results
    .filter(({ score }) => score !== 0)
    .map(({ submission, score }) => [submission.id, score]);
  expect([results.results.length, Object.fromEntries(earned)]).toEqual([10, { hasty: 1, thorough: 3 }]);
});
