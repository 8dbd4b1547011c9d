import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { python, replay } from '../../support/replay.js';
import { expectIdenticalRuns, expectToPass, HABITS, unhooked } from '../../support/waiting.js';

allNeed('python3', 'linux');

// The slow tests put every program through every driver.
const BRIEF = HABITS.filter(([does]) => !/asleep|computes/.test(does));
const SAMPLE = HABITS.filter(([does]) => /no prompt|half a line|end of its input/.test(does));

describe.concurrent.each([
  ['auto', BRIEF],
  ['guess', SAMPLE],
  ['no-terminal', SAMPLE],
])('with --driver %s, a correct program passes when it', (driver, rows) => {
  test.for(rows)('%s', (row) => expectToPass(driver, row, unhooked));
});

describe.concurrent('the kernel is asked about', () => {
  const late = 'import sys, time, select, selectors, threading; time.sleep(0.3); print("n? ", end="", flush=True)\n';
  test.each([
    ['select', `${late}select.select([0], [], []); print(input())`],
    ['poll', `${late}p = select.poll(); p.register(0, select.POLLIN); p.poll(); print(input())`],
    ['epoll', `${late}p = select.epoll(); p.register(0, select.EPOLLIN); p.poll(); print(input())`],
    ['/dev/tty', `${late}print(open("/dev/tty").readline())`],
    ['a thread', `${late}t = threading.Thread(target=lambda: print(input())); t.start(); t.join()`],
    [
      'a reader beside a long sleeper',
      `${late}threading.Thread(target=time.sleep, args=(999,), daemon=True).start(); print(input())`,
    ],
    ['a child process', `${late}import os; os.system("head -n 1")`],
  ])('%s', async (_, source) => {
    expect(await replay(python(source), { input: [7], expect: 'n? 7\n7' })).toMatchObject({
      verdict: 'passed',
      guessed: false,
    });
  });

  test('a password, which is not echoed', async () => {
    const result = await replay(python('import getpass; print(len(getpass.getpass("Key: ")))'), {
      input: ['secret'],
      expect: 'Key:\n6',
    });
    expect(result).toMatchObject({ verdict: 'passed', guessed: false });
  });

  test('a Node program that listens while a timer has yet to print the prompt', async () => {
    const source =
      'process.stdin.once("data", () => process.exit()); setTimeout(() => process.stdout.write("n? "), 700)';
    expect(await replay(['node', '-e', source], { input: [7], expect: 'n? 7' })).toMatchObject({ verdict: 'passed' });
  });
});

test('32 runs, 16 at a time, give 32 identical transcripts', () => expectIdenticalRuns(32));
