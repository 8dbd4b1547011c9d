// These need a JVM, or wait out real time.
import { expect, test } from 'vitest';
import { graded, scores } from '../support/classes.js';
import { need } from '../support/needs.js';
import { folder, grade, verdicts } from '../support/nim.js';

test.concurrent('a build that lists an absent file still makes the rest', async (context) => {
  need(context, 'javac');
  const submission = { files: ['A.java', 'B.java'], build: 'javac A.java B.java' };
  const cases = ['A', 'B'].map((name) => ({ name, run: `java ${name}`, expect: name }));
  const source = 'public class A { public static void main(String[] a) { System.out.println("A"); } }';
  const { students } = await graded({ submission, cases }, { 'x/A.java': source, 'y/A.java': source });
  expect([students.x.score, verdicts(students.x)]).toEqual([1, ['passed', 'missing-file']]);
});

test.concurrent('a terminal that is revoked as the program ends is no error', async (context) => {
  context.skip(process.platform !== 'linux' || process.getuid() !== 0, 'only root can have Linux do as macOS does');
  const source =
    'import ctypes, os, signal, time\nsignal.signal(1, signal.SIG_IGN); input("? "); time.sleep(0.1); ctypes.CDLL(None).vhangup(); time.sleep(1.5); os._exit(0)';
  const cwd = folder({
    'spec.yaml': {
      submission: { run: 'python3 -I main.py' },
      cases: [{ name: 'a', input: [1], expect: '? 1\n' }],
    },
    'class/x/main.py': source,
  });
  expect(verdicts((await grade(cwd, ['--sandbox', 'none', '--driver', 'guess'])).students.x)).toEqual(['passed']);
});

test.concurrent('a prompt that a long timer delays holds the grade', async () => {
  const source = `const lines = require('readline').createInterface({ input: process.stdin });
    lines.once('line', () => lines.close());
    setTimeout(() => process.stdout.write('Name? '), 5500);`;
  const spec = { submission: { run: 'node main.js' }, cases: [{ name: 'a', input: ['Al'], expect: 'Name? Al\n' }] };
  expect(scores(await graded(spec, { 'x/main.js': source, 'y/main.js': '' }))).toEqual({ x: null, y: 0 });
});
