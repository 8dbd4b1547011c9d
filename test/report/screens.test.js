import { expect, test } from 'vitest';
import { annotations } from '../../src/report/ci/github.ts';
import { junitReport } from '../../src/report/ci/junit.ts';

const screen = (selected) =>
  Array.from({ length: 24 }, (_, row) => `${row === selected ? '>' : ' '} item ${row} `.padEnd(80, '.')).join('\n');
const differenceAt = (line, expected, actual) => ({
  expected: { line, text: expected },
  actual: { line, text: actual },
});
const failure = {
  name: 'menu',
  verdict: 'wrong-output',
  terminal: '80x24',
  step: { number: 2, of: 3, io: 'terminal', command: 'menu --all' },
  expected: screen(22),
  transcript: screen(23),
  typed: [],
  sent: ['Al', { key: 'Down' }, { key: 'x' }],
  mismatch: {
    in: 'transcript',
    screen: 1,
    diagnosis: 'It differs.',
    agreedLines: 22,
    expectedLine: 23,
    differences: [differenceAt(23, '> item 22', '  item 22'), differenceAt(24, '  item 23', '> item 23')],
  },
};
const results = { specs: [], results: [{ spec: 'spec', specFile: 'spec.yaml', cases: [failure] }] };

test('an annotation keeps the step, the keys and the rows that differ on both screens, however large they are', () => {
  const text = annotations(results, (path) => path).replaceAll('%0A', '\n');
  expect(text).toContain('Step 2 of 3: menu --all');
  expect(text).toContain('Keys so far: Al⏎, ⟨Down⟩, x');
  expect(text).toMatch(
    /Expected screen 1:\n.* item 21 .*\n> +23 │ > item 22 .*\n.*\nActual:\n.*\n.*\n> +24 │ > item 23 /,
  );
});

test('JUnit has both screens whole', () => {
  expect(junitReport(results, ['nim']).match(/item 0 /g)).toHaveLength(2);
});
