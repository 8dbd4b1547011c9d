import { execa } from 'execa';
import { expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, grade } from '../../support/nim.js';
import { expectSameAsCold, SAY_HOW_STARTED, SUBMISSION } from '../../support/warm-start.js';

allNeed('bubblewrap', '/usr/bin/python3');

const PROBES = {
  modules: 'import sys; print(list(sys.modules), sys.path, len(sys.meta_path), sys.flags)',
  names:
    'import sys; print(list(globals()), __file__, __spec__, type(__loader__), sys.argv, getattr(sys, "orig_argv", 0))',
  variables:
    'import os; print([each for each in os.environ.items() if each[0] != "PATH"]); os.system("env | grep -v ^PATH")',
  traceback: 'def f(): 1 / 0\ntry: f()\nexcept Exception as error: raise KeyError("k") from error',
  stack: 'import traceback; traceback.print_stack()',
  'syntax error': 'print("never"',
  recursion: 'def f(n):\n try: return f(n + 1)\n except RecursionError: return n\nprint(f(0))',
  'exit with text': 'import sys; sys.exit("why")',
  'exit with a number': 'exit(259)',
  'exit at once': 'import os; print("lost in a pipe"); os._exit(4)',
  interrupt: 'raise KeyboardInterrupt',
  'own signal': 'import os, signal; os.kill(os.getpid(), signal.SIGTERM)',
  'signal to its group':
    'import os, signal\nsignal.signal(signal.SIGWINCH, lambda *_: print("got it"))\nos.killpg(os.getpgrp(), signal.SIGWINCH); os.kill(0, signal.SIGWINCH)',
  'exit like the backstop': 'exit(152)',
  'bad pointer': 'import ctypes; ctypes.string_at(0)',
  signals:
    'import signal; print([signal.getsignal(n) for n in range(1, 32)], signal.pthread_sigmask(0, []), signal.alarm(0))',
  atexit: 'import atexit; print(atexit._ncallbacks()); atexit.register(print, "last"); print("first")',
  threads:
    'import threading, time\nprint(threading.active_count(), threading.current_thread().name)\nthreading.Thread(target=lambda: (time.sleep(0.05), print("late"))).start()\nthreading.Thread(target=time.sleep, args=[99], daemon=True).start()',
  finalisers: 'class A:\n __del__ = lambda self: print("gone", self.n)\na, b = A(), A(); a.n, b.n, b.me = 1, 2, b',
  'finalisers in other modules':
    'import os, sys\nclass A:\n __del__ = lambda self: print("gone", self.n, os is None)\nfor n, m in enumerate([os, os.path, sys, __builtins__]): m.a = A(); m.a.n = n',
  garbage: 'import gc, sys; a = []; a.append(a); del a; print("random" in sys.modules or gc.collect())',
  'unclosed file': 'file = open("out.txt", "w"); file.write("kept\\n"); print(file.fileno(), input(), input())',
  random: 'import os, random; print(hash("a"), {"a", "b", "c"}, "NIM_SEED" in os.environ and random.random())',
  limits:
    'import resource; print([resource.getrlimit(getattr(resource, n)) for n in dir(resource) if n.startswith("RLIMIT")])',
  streams:
    'import os, sys\nfor s in sys.stdin, sys.stdout, sys.stderr: print(s, s.isatty(), s.seekable(), s.line_buffering, s.errors, os.get_blocking(s.fileno()))\nprint(os.listdir("/proc/self/fd"), file=open("/dev/stdout", "w"))',
  terminal:
    'import getpass, os, termios\nprint(os.get_terminal_size(), termios.tcgetattr(0), os.tcgetpgrp(0) == os.getpgrp(), os.getsid(0) == os.getpid(), os.ttyname(0)[:6], getpass.getpass())',
  place: 'import os; print(os.getcwd(), os.listdir(), os.listdir(".."), os.umask(0), os.getgroups())',
  processes:
    'import multiprocessing, subprocess, sys\nif __name__ == "__main__":\n print(multiprocessing.Pool(2).map(abs, [-1]), flush=True)\n subprocess.run([sys.executable, "-c", "print(input())"])',
  'reads to the end': 'import sys; print(input("? "), sys.stdin.read())',
};

const CASES = [
  { name: 'terminal', input: ['a', 'b'], writes: { 'out.txt': 'kept' } },
  { name: 'pipes', io: 'pipe', input: ['a', 'b'], args: ['-x', 'y'], seed: 1, writes: { 'out.txt': 'kept' } },
];

test.concurrent.each(['bubblewrap', 'none'])('no probe tells a warm start from a cold one: %s', async (sandbox) => {
  const warm = await expectSameAsCold(PROBES, { cases: CASES }, ['--sandbox', sandbox]);
  expect(warm['unclosed-file'].map(({ verdict }) => verdict)).toEqual(['passed', 'passed']);
  expect(warm['signal-to-its-group'][0].transcript).toBe('got it\ngot it\n');
  expect(warm['exit-like-the-backstop'][0].ending.status).toBe(152);
  expect(warm.threads[0].transcript).toBe('1 MainThread\nlate\n');
});

test.concurrent.each(['bubblewrap', 'none'])(
  'every run has the same addresses, and random numbers of its own: %s',
  async (sandbox) => {
    const cwd = folder({
      'spec.yaml': {
        submission: SUBMISSION,
        cases: Array.from({ length: 12 }, (_, index) => ({ name: `${index}`, input: [index % 3], exit: 'any' })),
      },
      'class/a/main.py': `class A: pass\nprint([id(each) for each in [A(), A(), A(), []]])\nimport random\nprint(random.random())\n${SAY_HOW_STARTED}\nexit(int(input()))`,
    });
    const { students } = await grade(cwd, ['--sandbox', sandbox, '--jobs', '1']);
    const distinct = (line) => new Set(students.a.cases.map(({ transcript }) => transcript.split('\n')[line]));
    const { failed: isRandom } = await execa('setarch', ['-R', 'true'], { reject: false });
    expect([isRandom ? 1 : distinct(0).size, distinct(1).size, ...distinct(2)]).toEqual([1, 12, 'warm']);
  },
);

test.concurrent('any other program finds the same in a forked sandbox as in one of its own', async () => {
  const probe = `echo $$ $PPID; env; ulimit -a; umask; tty; id -un; ls -A / /dev /dev/shm /tmp /proc/self/fd
    grep -E '^(Sig[BIC]|Cap[IPEA]|NoNew|Seccomp)' /proc/self/status; cat /proc/self/personality; grep -c : /proc/net/dev
    stat -f -c '%b %T' /tmp /dev/shm; kill -ABRT $$`;
  const cwd = folder({
    'spec.yaml': {
      submission: { run: 'sh main.sh' },
      cases: [
        { name: 'terminal', exit: 0, env: { A: 'b c' } },
        { name: 'pipes', io: 'pipe', exit: 0 },
        { name: 'missing', run: './absent', exit: 0 },
        { name: 'by its path', run: '/usr/bin/env', exit: 0, env: { Z: '1', A: 'b c', 7: '' } },
        { name: 'by its path, too', run: '/usr/bin/env', exit: 0, env: { Z: '1', A: 'b c' } },
        { name: 'signals', run: '/bin/grep -E ^Sig[BIC] /proc/self/status'.split(' '), exit: 0 },
        { name: 'no first line', run: './main.sh', exit: 0 },
        { name: 'first process', run: 'cut -c1-9 /proc/1/comm', exit: 0 },
      ],
    },
    'class/a/main.sh': probe,
  });
  const runs = async (...flags) => {
    const { students } = await grade(cwd, ['--sandbox', 'bubblewrap', ...flags]);
    return students.a.cases.map(({ transcript, stderr, ending }) => ({ transcript, stderr, ending }));
  };
  const [warm, cold] = [await runs(), await runs('--cold')];
  expect([warm.pop().transcript, cold.pop().transcript]).toEqual(['python3\n', 'bwrap\n']);
  expect(warm).toEqual(cold);
});
