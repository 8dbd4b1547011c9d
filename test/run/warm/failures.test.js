// What goes wrong with a server is ours, and costs no grade.
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { BIN, folder, grade, read, verdicts, write } from '../../support/nim.js';
import { SAY_HOW_STARTED, SUBMISSION } from '../../support/warm-start.js';

allNeed('linux', '/usr/bin/python3');

const WARM = ['a', 'b', 'c'].map((name) => ({ name, expect: 'warm' }));

/** With no sandbox, a program can do to its server what the machine might. It does so in its first run only. */
async function verdictsAfter(mishap) {
  const cwd = folder({ 'spec.yaml': { submission: SUBMISSION, limits: { time: '1s', wall: '2s' }, cases: WARM } });
  const first = `import os, subprocess\nif not os.path.exists("${cwd}/done"):\n open("${cwd}/done", "w").close()\n ${mishap}\n`;
  write(cwd, { 'class/a/main.py': first + SAY_HOW_STARTED });
  return verdicts((await grade(cwd, ['--sandbox', 'none', '--jobs', '1'])).students.a);
}

test.concurrent('a server dies', async () => {
  expect(await verdictsAfter('os.kill(os.getppid(), 9)')).toEqual(['passed', 'passed', 'passed']);
});

test.concurrent('a server stalls for longer than the program may take', async () => {
  const later =
    'subprocess.Popen(["sh", "-c", "(sleep 5; kill -CONT %d) &" % os.getppid()], env={}, start_new_session=True).wait()';
  expect(await verdictsAfter(`${later}; os.kill(os.getppid(), 19)`)).toEqual(['passed', 'passed', 'passed']);
});

test.concurrent('cases of different kinds each keep their server', async () => {
  const cases = Array.from({ length: 8 }, (_, index) => ({
    name: `${index}`,
    io: index % 2 ? 'pipe' : 'terminal',
    exit: 0,
  }));
  const cwd = folder({
    'spec.yaml': { submission: SUBMISSION, cases },
    'class/a/main.py': 'import os; print(os.getppid())',
  });
  const { students } = await grade(cwd, ['--sandbox', 'none', '--jobs', '1']);
  expect(new Set(students.a.cases.map(({ transcript }) => transcript)).size).toBe(2);
});

test.concurrent('where descriptors are scarce, runs start cold, and running out of them is no crash', async () => {
  const cases = Array.from({ length: 30 }, (_, index) => ({ name: `${index}`, io: 'pipe', expect: 'cold' }));
  const cwd = folder({ 'spec.yaml': { submission: SUBMISSION, cases }, 'class/a/main.py': SAY_HOW_STARTED });
  const args = [process.execPath, BIN, 'grade', 'spec.yaml', 'class', '--sandbox', 'none', '--jobs', '30'];
  await execa('sh', ['-c', 'ulimit -n 80; exec "$@"', 'sh', ...args], { cwd });
  expect(JSON.parse(read(cwd, 'nim-results/results.json')).results[0].score).toBe(30);
});
