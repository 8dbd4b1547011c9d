import { expect, test } from 'vitest';
import { folder, grade, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const course = (io, answer) =>
  folder({
    'spec.yaml': {
      program: 'sh main.sh',
      submission: { files: ['main.sh'], run: 'sh main.sh' },
      cases: [{ name: 'a', io, input: ['f(1)'], transcript: 'answer.txt' }],
    },
    'answer.txt': answer,
    'main.sh': 'read call',
    'class/ann/main.sh': 'true',
  });

test.for(['pipe', 'terminal'])('a silent reference does not erase an answer (%s)', async (io) => {
  const cwd = course(io, '2\n');
  const { stdout, exitCode } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect([exitCode, read(cwd, 'answer.txt')]).toEqual([1, '2\n']);
  expect(stdout).toContain('that would erase the expected text');
});

test('cases that expect silence for an answer hold the class', async () => {
  expect((await grade(course('pipe', ''))).students.ann.score).toBeNull();
});
