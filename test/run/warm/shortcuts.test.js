// A warm Python takes its lines by itself, and leaves out a shutdown that would do nothing. Neither may show.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { quickestStart } from '../../../src/run/warm/sources.ts';
import { allNeed } from '../../support/needs.js';
import { folder, grade } from '../../support/nim.js';
import { expectSameAsCold, SUBMISSION } from '../../support/warm-start.js';

allNeed('bubblewrap', '/usr/bin/python3');

const SANDBOX = ['--sandbox', 'bubblewrap'];
// The names are put together, so that nothing is ruled out by a look at the source.
const INPUT = 'import sys; keyboard = getattr(sys, "std" + "in")';
const imported = (name) => `__import__("${name.slice(0, 2)}" + "${name.slice(2)}")`;

const READERS = {
  plain: 'print(input("A: ")); print("no end", end=""); print(input(), input("\\x1b[1mC\\x1b[0m\\r> "))',
  'too few': 'print(input("A: "))',
  'too many': 'while True: print(input("? "))',
  'catches the end': 'while True:\n try: input("? ")\n except EOFError: print("end")',
  'another way between': `${INPUT}\nprint(input("A: "), keyboard.read(2), input("C: "))`,
  'another way first': `${INPUT}\nprint(keyboard.read(2), input("B: "), input("C: "))`,
  'line editing': `print(input("A: ")); ${imported('readline')}; print(input("B: "), input("C: "))`,
  'no echo':
    'termios = __import__("termios")\nmode = termios.tcgetattr(0); mode[3] &= ~termios.ECHO; input("A: ")\ntermios.tcsetattr(0, 0, mode); print(input("B: "), input("C: "))',
  'a thread prints first':
    '_thread, time = map(__import__, ["_thread", "time"])\n_thread.start_new_thread(lambda: (time.sleep(0.3), print("late")), ())\nprint(input(), input(), input())',
  'an orphan prints first': 'import os; os.system("(sleep 0.3; echo late) &"); print(input(), input(), input())',
  'a child reads': 'import os; input("A: "); os.system("head -n 1"); print(input("C: "))',
  'a fork reads': 'import os\nif os.fork(): os.wait(); print(input("B: "))\nelse: print(input("A: "))',
  'looks for input': 'select = __import__("select"); input(); print(select.select([0], [], [], 0)); input(); input()',
  'at the deepest': 'def f():\n try: f()\n except RecursionError: print(input("A: "))\nf(); input(); input()',
  traced: `import sys; vars(sys)["set" + "trace"](lambda frame, *_: print(frame.f_code.co_name[:4] == "take" or "", end=""))\ninput(); input(); input()`,
  'at its end': 'class A:\n __del__ = lambda self: print(input("B: "), input("C: "))\na = A(); input("A: ")',
  'misuses input': 'int(input)',
  'prints much': 'for _ in "abc": print("line\\n" * 5000, input("? "))',
};

test.concurrent('a program reads the same, whoever types', async () => {
  const cases = [
    { name: 'usual', input: ['a', 'é ü', ''], exit: 'any' },
    { name: 'longest', input: ['a', 'b'.repeat(98), ' c '], exit: 'any', end: 'waiting' },
  ];
  const warm = await expectSameAsCold(READERS, { cases }, SANDBOX);
  expect(warm.plain[0].typed).toEqual([
    { line: 1, column: 3, text: 'a' },
    { line: 3, column: 6, text: 'é ü' },
    { line: 4, column: 2, text: '' },
  ]);
  expect(warm['a-thread-prints-first'][0].transcript).toBe('late\na\né ü\n\na é ü \n');
  expect(warm['an-orphan-prints-first'][0].transcript).toBe('late\na\né ü\n\na é ü \n');
  expect(warm['no-echo'][0].transcript).toBe('A: a\nB: C: é ü \n');
});

const GONE = 'class A:\n __del__ = lambda self: print("gone")\n';
const ENDINGS = {
  'a generator': 'def f():\n try: yield\n finally: print("closed")\ng = f(); next(g)',
  'a weak reference':
    'import sys; _weakref = __import__("_weakref")\nclass A: pass\na = A(); sys.kept = _weakref.ref(a, eval("lambda _: print(\'gone\')", {}))',
  'a finaliser': `${GONE}a = A()`,
  'a finaliser in garbage': `${GONE}a = A(); a.me = a; del a`,
  'a finaliser with no fields': `${GONE} __slots__ = ()\na = A()`,
  'a finaliser added later': 'class A: pass\na = A(); A.__del__ = lambda _: print("gone")',
  'an older finaliser': `${GONE}a = A(); lists = [[] for _ in range(3000)]`,
  'an old finaliser': `${GONE}a = A(); lists = [[] for _ in range(100000)]`,
  'an open file': 'file = open("/dev/stdout", "w"); file.write("two\\n")',
  'output of its own':
    'import sys\nclass A:\n def write(self, _): pass\n def flush(self): sys.stderr.write("flushed\\n")\nsys.stdout = A()',
  'output not flushed': 'import sys; print("no end", end=""); sys.stderr.write("nor here")',
  'output closed': 'import os; print("lost", end=""); os.close(1)',
  'output of C': '__import__("ctypes").CDLL(None).printf(b"from C")',
  'a status': 'raise SystemExit(3)',
  'a status with no names': 'globals().clear() or __import__("sys").exit(4)',
  'an error': '1 / 0',
  'an error of its own': 'import sys; sys.excepthook = lambda *_: print("sorry"); 1 / 0',
  'objects that say goodbye':
    'import random\nclass A:\n def __init__(self, n): self.n = n\n def __del__(self): print(self.n)\npets = []\nfor n in "abc": p = A(n); pets.append(p)',
  'two open files':
    'def f(): pass\nb = None; a = open("/dev/stdout", "a"); b = open("/dev/stdout", "a"); a.write("a"); b.write("b"); all = [open("/dev/stdout", "a") for _ in "xy"]\nfor n, each in enumerate(all): each.write(str(n))',
  'logs and leaves a file open': '__import__("logging"); file = open("/dev/stdout", "w"); file.write("kept")',
  'asks at once for input': 'import select; print(select.select([0], [], [], 0)[0])',
  'a last call': `${imported('atexit')}.register(print, "last")`,
};

test.concurrent('a program ends the same, with or without a shutdown', async () => {
  const cases = [{ name: 'pipes', io: 'pipe', exit: 'any' }];
  const warm = await expectSameAsCold(ENDINGS, { cases }, SANDBOX);
  const finalised = Object.keys(warm).filter((id) => /finaliser|weak/.test(id));
  expect(finalised.map((id) => warm[id][0].transcript)).toEqual(Array(7).fill('gone\n'));
  expect(['a-status', 'a-status-with-no-names', 'an-error'].map((id) => warm[id][0].ending.status)).toEqual([3, 4, 1]);
});

test.concurrent('a program meets the same limits, whoever types', async () => {
  const programs = {
    sleeps: 'import os\nfor _ in "abc": print("Next?"); os.system("sleep 0.8"); input()',
    'holds memory at a prompt': 'held = b"a" * (128 << 20); input(); input(); input()',
  };
  const keys = { limits: { memory: '128MB', wall: '2s' }, cases: [{ name: 'a', input: [1, 2, 3], exit: 0 }] };
  const warm = await expectSameAsCold(programs, keys, SANDBOX);
  expect(warm['holds-memory-at-a-prompt'][0].verdict).toBe('out-of-memory');
});

test.each([
  ['simple', { 'main.py': 'import math, os.path as p\nfrom .a import b\nfrom lib.board import c', 'lib/board.py': '' }],
  ['warm', { 'main.py': 'import math, time' }],
  ['warm', { 'main.py': 'if True: import threading' }],
  ['warm', { 'main.py': 'import clock', 'clock.py': 'from datetime import datetime' }],
  ['warm', { 'main.py': 'import sys; sys.stdin.read()' }],
  ['simple', { 'main.py': 'print("The banking system (1)")' }],
  ['warm', { 'main.py': 'import os; os.system("clear")' }],
  ['warm', { 'main.py': 'print(open("/proc/self/stat").read())' }],
  ['simple', { 'main.py': 'a = open("a", "w"); b = open("b")\nwith open("c", "a") as c: pass' }],
  ['cold', { 'main.py': 'a = open("log", "a"); b = open(name(), mode="a")' }],
  ['cold', { 'main.py': 'import pet', 'pet.py': 'class Pet:\n  def __del__(self): pass' }],
])('the quickest start is %s for %j', (start, sources) => {
  const cwd = folder(sources);
  expect(quickestStart(Object.keys(sources).map((name) => ({ name, path: join(cwd, name) })))).toBe(start);
});

test.concurrent('a plain program gets both', async () => {
  // Neither shows, so the program goes behind Python's back: it counts its sleeps, and gives an old class a finaliser.
  const source = `import math, os, random
class Pile: pass
with open("main.py") as file: file.read()
sleeps = lambda: int(open("/pr" + "oc/self/status").read().split("voluntary_ctxt_switches:")[1].split()[0])
before = sleeps()
for _ in range(40): input()
print("typed to" if sleeps() - before >= 40 else "took its lines")
type(quit).__del__ = lambda _, write=os.write: write(1, b"shut down\\n")
`;
  const cwd = folder({
    'spec.yaml': { submission: SUBMISSION, cases: [{ name: 'a', input: Array(40).fill(''), exit: 0 }] },
    'class/a/main.py': source,
  });
  const said = async (...flags) => (await grade(cwd, [...SANDBOX, ...flags])).students.a.cases[0].transcript.trim();
  expect(await said()).toBe('took its lines');
  expect(await said('--cold')).toMatch(/^typed to\nshut down/);
});
