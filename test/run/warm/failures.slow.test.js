// What goes wrong with a server is ours, and costs no grade.
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { allNeed, need } from '../../support/needs.js';
import { BIN, folder, grade, processesWith, read, until, verdicts, write } from '../../support/nim.js';
import { SAY_HOW_STARTED, SUBMISSION } from '../../support/warm-start.js';

allNeed('linux', '/usr/bin/python3');

const WARM = ['a', 'b', 'c'].map((name) => ({ name, expect: 'warm' }));

/** With no sandbox, a program can do to its server what the machine might. It does so in its first run only. */
async function verdictsAfter(mishap, { keys, end = '' } = {}) {
  const cwd = folder({
    'spec.yaml': {
      submission: SUBMISSION,
      limits: { time: '1s', wall: '2s' },
      cases: WARM.map((each) => ({ ...each, ...keys })),
    },
  });
  const first = `import os, subprocess\nif not os.path.exists("${cwd}/done"):\n open("${cwd}/done", "w").close()\n ${mishap}\n`;
  write(cwd, { 'class/a/main.py': `${first}${SAY_HOW_STARTED}\n${end}` });
  return verdicts((await grade(cwd, ['--sandbox', 'none', '--jobs', '1'])).students.a);
}

test.concurrent('a server dies', async () => {
  expect(await verdictsAfter('os.kill(os.getppid(), 9)')).toEqual(['passed', 'passed', 'passed']);
});

test.concurrent.each([
  ['exits', {}],
  ['aborts', { keys: { signal: 'SIGABRT' }, end: 'os.abort()' }],
])('a server stalls for longer than a program may take that %s', async (_, how) => {
  const later =
    'subprocess.Popen(["sh", "-c", "(sleep 5; kill -CONT %d) &" % os.getppid()], env={}, start_new_session=True).wait()';
  expect(await verdictsAfter(`${later}; os.kill(os.getppid(), 19)`, how)).toEqual(['passed', 'passed', 'passed']);
});

test.concurrent('a cold sandbox that is killed is tried again', async (context) => {
  need(context, 'bubblewrap');
  const mark = `30.${process.pid}`;
  const cwd = folder({
    'spec.yaml': { submission: { run: 'sh main.sh' }, cases: [{ name: 'a', exit: 0 }] },
    'class/a/main.sh': `sleep ${mark} || true`,
  });
  const grading = grade(cwd, ['--sandbox', 'bubblewrap', '--cold']);
  const parentOf = (pid) => Number(read(`/proc/${pid}/stat`).split(') ')[1].split(' ')[1]);
  const sleeper = async (other) => {
    const find = () => processesWith(mark).find((pid) => pid !== other);
    await until(find);
    return find();
  };
  const first = await sleeper();
  process.kill(parentOf(parentOf(parentOf(first))), 'SIGKILL');
  process.kill(await sleeper(first), 'SIGTERM');
  expect(verdicts((await grading).students.a)).toEqual(['passed']);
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
