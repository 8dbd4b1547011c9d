import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, grade, nim, write } from '../../support/nim.js';
import { PYTHON, SAY_HOW_STARTED, SUBMISSION } from '../../support/warm-start.js';

allNeed('bubblewrap', '/usr/bin/python3');

describe.concurrent('what is not fully understood starts cold', () => {
  const WAYS = [
    ['warm', {}],
    ['warm', { run: `${PYTHON} -u -B main.py 1` }],
    ['warm', { run: [PYTHON, 'main.py', 'two words'] }],
    ['warm', { args: ['José M', '*'] }],
    ['warm', { terminal: '80x24' }],
    ['cold', { run: `${PYTHON} -X dev main.py` }],
    ['cold', { run: `${PYTHON} -I main.py` }],
    ['cold', { run: `${PYTHON} -m main` }],
    ['cold', { run: `${PYTHON} main.py </dev/null` }],
    ['cold', { run: `env ${PYTHON} main.py` }],
    ['cold', { env: { PYTHONHASHSEED: 'random' } }],
    ['cold', { unset: ['PYTHONHASHSEED'] }],
  ];
  const startsOf = async (cwd, flags, options) => {
    const { students, stderr } = await grade(cwd, flags, options);
    expect(students, stderr).toBeDefined();
    return students.a.cases.map(({ transcript }) => transcript.trim());
  };
  const classOf = (cases, run = 'python3 main.py') =>
    folder({
      'spec.yaml': { submission: { ...SUBMISSION, run }, cases },
      'class/a/main.py': SAY_HOW_STARTED,
    });

  test.each(['bubblewrap', 'none'])('a command or a variable: %s', async (sandbox) => {
    const cwd = classOf(
      WAYS.map(([, keys], index) => ({ name: `${index}`, exit: 0, ...keys })),
      SUBMISSION.run,
    );
    expect(await startsOf(cwd, ['--sandbox', sandbox, '--jobs', '1'])).toEqual(WAYS.map(([start]) => start));
  });

  test.each([
    ['warm', 'nothing', ''],
    ['cold', 'imports lucky at start-up', 'import lucky'],
    [
      'hello\ncold',
      'prints "hello',
      'import sys; print("hello", file=sys.stderr) if not hasattr(sys, "said") else 0; sys.said = 1',
    ],
    ['cold', 'starts a thread', 'import _thread, time; _thread.start_new_thread(time.sleep, (60,)); time.sleep(0.2)'],
  ])('an installation, %j for %s', async (start, cause, line) => {
    const cwd = classOf([{ name: 'a', exit: 0 }]);
    const venv = folder();
    await execa('/usr/bin/python3', ['-m', 'venv', '--without-pip', venv]);
    const { stdout } = await execa(join(venv, 'bin/python3'), ['-c', 'import site; print(site.getsitepackages()[0])']);
    write(stdout, { 'start.pth': `${line}\n`, 'lucky.py': 'import os; NUMBER = os.urandom(4)' });
    await execa('chmod', ['755', venv]);
    const options = { env: { PATH: `${venv}/bin:/usr/bin:/bin` } };
    expect(await startsOf(cwd, ['--sandbox', 'bubblewrap'], options)).toEqual([start]);
    const doctor = await nim(['doctor', 'spec.yaml'], { cwd, ...options });
    expect(doctor.stdout).toMatch(start === 'warm' ? /✓ start/ : new RegExp(`! start.*${cause}`));
  });

  test('a script that goes by the name of Python', async () => {
    const cwd = write(classOf([{ name: 'a', exit: 0 }]), { 'bin/python3': '#!/bin/sh\nexec /usr/bin/python3 "$@"' });
    expect(await startsOf(cwd, ['--sandbox', 'none'], { env: { PATH: `${cwd}/bin:/usr/bin:/bin` } })).toEqual(['cold']);
  });
});
