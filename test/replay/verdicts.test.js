import { describe, expect, test } from 'vitest';
import { allNeed, need } from '../support/needs.js';
import { python, replay } from '../support/replay.js';
import { ASKS, ECHO, expectVerdict, VERDICTS } from '../support/verdicts.js';

allNeed('python3', 'linux');

// The slow tests put every program through the two fallback drivers.
const SAMPLE = VERDICTS.filter(([, does]) =>
  ['is right', 'is right and then crashes', 'asks once too often'].includes(does),
);

describe.concurrent.each([
  ['auto', VERDICTS],
  ['guess', SAMPLE],
  ['no-terminal', SAMPLE],
])('with --driver %s', (driver, rows) => {
  test.for(rows)('the verdict is %s for a program that %s', (row) => expectVerdict(driver, row));
});

describe.concurrent('the result', () => {
  test('names the prompt too many, and does not talk of EOF', async () => {
    const result = await replay(python(`${ASKS}input("More? ")`), ECHO);
    expect(result.transcript).toBe('n? 1\n1\nMore? ');
    expect(result.message).toBe('The program waited for more input at "More?", but this case has only 1 input.');
    expect(JSON.stringify(result)).not.toContain('EOF');
  });

  test('shows the crash of a program that read to the end of its input', async () => {
    expect((await replay(python('import sys; sys.stdin.read(); 1 / 0'), ECHO)).log).toContain('ZeroDivisionError');
  });

  test('names the bare Enter that a YAML block dropped', async () => {
    const result = await replay(python(`${ASKS}input("Press Enter")`), {
      input: '1\n',
      expect: 'n? 1\n1\nPress Enter\n',
    });
    expect(result.message).toContain('YAML drops blank lines from the end of a "|" block');
  });

  test('names blank lines at the end of the input as the cause', async () => {
    expect((await replay(python(ASKS), { ...ECHO, input: [1, '', ''] })).message).toContain('The rest are blank lines');
  });

  test('keeps the output so far of an endless sleep', async () => {
    const result = await replay('echo begun; sleep 999', { expect: 'begun', limits: { wall: '2s' } });
    expect(result).toMatchObject({ verdict: 'timed-out', transcript: 'begun\n', ending: { clock: 'wall' } });
  });

  test('is timed-out, not a busy machine, for an endless loop that prints between short sleeps', async () => {
    const source = 'import time\nwhile True: print("x"); time.sleep(0.003)';
    expect((await replay(python(source), { exit: 0, limits: { wall: '3s' } })).verdict).toBe('timed-out');
  });

  test('keeps the start of a flood, and little more', async () => {
    const { transcript, transcriptCut } = await replay('echo first; yes', { expect: 'first\n{{lines}}' });
    expect(transcript).toMatch(/^first\ny\n/);
    expect(transcript.length).toBeLessThan(5000);
    expect(transcriptCut).toBeGreaterThan(600_000);
  });

  test("counts the children's CPU time", async () => {
    const result = await replay('while :; do python3 -c "sum(range(3_000_000))"; done', {
      exit: 0,
      limits: { time: '1s' },
    });
    expect(result.ending).toEqual({ kind: 'timed-out', clock: 'cpu' });
  });

  test('has the first difference of a program that goes wrong and later crashes', async () => {
    const result = await replay(python('input("n? "); print(2); 1 / 0'), ECHO);
    expect(result.verdict).toBe('crashed');
    expect(result.mismatch.differences[0]).toEqual({
      expected: { line: 2, text: '1' },
      actual: { line: 2, text: '2' },
    });
  });

  test('gives a share of the points for wrong-layout where the spec says so', async () => {
    expect((await replay('echo A', { expect: 'a', points: 3, 'layout-credit': '50%' })).score).toBe(1.5);
  });

  test("is wants-more-input for C's endless scanf loop", async (context) => {
    need(context, 'gcc');
    const files = {
      'a.c': '#include <stdio.h>\nint main() { int n = 0; while (n != 9) { printf("n? "); scanf("%d", &n); } }',
    };
    expect(await replay('gcc a.c && ./a.out', ECHO, { files })).toMatchObject({
      verdict: 'wants-more-input',
      transcript: 'n? 1\nn? ',
    });
  });
});

describe.concurrent('a case', () => {
  test('gets a fixed terminal and locale, and its own args and env', async () => {
    const source =
      'import os, sys; print(*os.get_terminal_size(), *sys.argv[1:], *map(os.getenv, ["TERM", "TZ", "PYTHONHASHSEED", "A"]))';
    const result = await replay(python(source), {
      args: ['a b', '$x'],
      env: { A: '007' },
      expect: '80 24 a b $x dumb UTC 0 007',
    });
    expect(result.verdict, result.transcript).toBe('passed');
  });

  test('with io: pipe compares stdout and stderr apart, through real pipes', async () => {
    const command = 'cat /dev/stdin; echo oops > /dev/stderr';
    const testCase = { io: 'pipe', input: ['a', 'b'], expect: 'a\nb' };
    expect((await replay(command, testCase)).verdict).toBe('passed');
    expect((await replay(command, { ...testCase, stderr: 'oops' })).verdict).toBe('passed');
    expect(await replay(command, { ...testCase, stderr: 'fine' })).toMatchObject({
      verdict: 'wrong-output',
      mismatch: { in: 'stderr' },
    });
  });

  test.each([[['sh', 'tools/copy.sh']], ['true && sh tools/copy.sh > log.txt'], ['./tools/copy.sh']])(
    'with files and writes runs %j in a fresh folder',
    async (command) => {
      const files = {
        'tools/copy.sh': '#!/bin/sh\ntest ! -e spec.yaml && cp in.txt out.txt',
        'data/in.txt': 'one\r\ntwo\r\n',
      };
      const run = (writes) => replay(command, { files: ['data/in.txt'], writes }, { files });
      expect((await run({ 'out.txt': { file: 'data/in.txt' } })).verdict).toBe('passed');
      expect((await run({ 'out.txt': 'one\n2' })).mismatch).toMatchObject({
        in: 'file',
        file: 'out.txt',
        differences: [{ actual: { line: 2 } }],
      });
      expect((await run({ 'other.txt': '' })).mismatch.diagnosis).toBe(
        'The program should write the file "other.txt", but it is not there.',
      );
    },
  );

  test('never follows a link that stands for a written file', async () => {
    const result = await replay('ln -s /etc/passwd out.txt', { writes: { 'out.txt': 'x' } });
    expect(result.mismatch.diagnosis).toContain('is not a plain file');
  });
});
