// What a course on operating systems asks for. It must go as it does from a student's own shell.
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, verdicts } from '../../support/nim.js';
import { gradeOn } from '../../support/systems.js';

allNeed('bubblewrap', 'landlock', '/usr/bin/python3');

const SHELL = `import os, signal, sys
for each in signal.SIGUSR1, signal.SIGINT: signal.signal(each, lambda number, _: print(signal.Signals(number).name))
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
me = os.getpid()
assert os.getpgrp() == me and "PERL_BADLANG" not in os.environ
os.setpgid(0, 0); os.setpgid(me, me); os.setpgid(0, me)
os.kill(0, signal.SIGUSR1)
if os.fork() == 0:
    os.setpgid(0, 0)
    os._exit(os.getpgrp() != os.getpid())
assert os.wait()[1] == 0
if os.isatty(0):
    assert os.tcgetpgrp(0) == me
    os.tcsetpgrp(0, me)
print(input())
`;

const CATCHES = 'import signal; signal.signal(signal.SIGTSTP, lambda *_: print(" caught")); input()';
const TAKES =
  'import os, signal; signal.signal(signal.SIGTTOU, signal.SIG_IGN); os.setpgid(0, 0); os.tcsetpgrp(0, os.getpid()); print(input())';
const suspended = { input: [{ keys: ['Ctrl-Z'] }, 'a'], contains: ['caught'] };
const taking = { run: '/usr/bin/python3 takes.py', input: ['a'], expect: 'a\na\n' };

// The locale and the options would each upset a Perl on the way.
const shared = { env: { LC_PAPER: 'xx_XX', PERL5OPT: '-Mabsent' }, input: ['bye'] };
const SPEC = {
  submission: { files: ['main.py', 'catches.py', 'takes.py'], run: '/usr/bin/python3 main.py' },
  cases: [
    { ...shared, name: 'terminal', expect: 'SIGUSR1\nbye\nbye\n' },
    { ...shared, name: 'pipe', io: 'pipe', expect: 'SIGUSR1\nbye\n' },
    { ...shared, name: 'keys', input: [{ keys: ['Ctrl-C'] }, 'bye'], contains: ['SIGUSR1', 'SIGINT', 'bye'] },
    { name: 'behind a shell', terminal: '80x24', run: 'cd . && /usr/bin/python3 catches.py', ...suspended },
    { name: 'in a step', terminal: '80x24', steps: [{ run: '/usr/bin/python3 catches.py', ...suspended }] },
    {
      name: 'taking the terminal',
      steps: [taking, { run: 'read a; echo $a', input: ['b'], expect: 'b\nb\n' }, taking],
    },
  ],
};

describe.each([
  ['us', false],
  ['an ordinary user', true],
])('for %s', (_, isOrdinary) => {
  test.concurrent.each(['bubblewrap', 'bubblewrap --cold', 'landlock'])(
    'a program leads its own process group in %s',
    async (way) => {
      const cwd = folder({
        'spec.yaml': SPEC,
        'class/a/main.py': SHELL,
        'class/a/catches.py': CATCHES,
        'class/a/takes.py': TAKES,
      });
      const { students, stderr } = await gradeOn(cwd, { isOrdinary }, ['--sandbox', ...way.split(' ')]);
      expect(students.a && verdicts(students.a), stderr + JSON.stringify(students.a)).toEqual(
        SPEC.cases.map(() => 'passed'),
      );
    },
  );
});
