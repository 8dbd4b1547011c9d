// An assignment with a case of every kind, and a class, for check.html.
import { expect } from 'vitest';
import { ATTACK } from './browser.js';
import { badgesOf, checkFiles } from './check-page.js';
import { folder, grade } from './nim.js';
import { warmNim } from './warm.js';

// The first input or argument chooses what it does.
const SOLUTION = `import sys
def double(n):
    """
    >>> double(4)
    8
    """
    return 2 * n
def ask():
    return input("Name? ") + input("Age? ")
if __name__ == "__main__":
    what = sys.argv[1] if sys.argv[1:] else input("What? ")
    if what == "double":
        print(double(int(input("n? ")))) # REFERENCE-ONLY
    elif what == "write":
        open("out.txt", "a").write(open("data.txt").read())
    elif what == "pipe":
        print(sys.stdin.read().upper(), sys.stdin.isatty())
        sys.exit("é")
    elif what == "dice":
        import random
        print(random.randint(1, 1000))
    elif what == "secret":
        import getpass
        print(len(getpass.getpass()))
    elif what == "thread":
        import threading
        threading.Thread(target=print, args=["hi"]).start()
    elif what == "wide":
        import struct
        print(struct.calcsize("P") == 8)
    elif what == "system":
        import gzip, os, platform
        print(sys.maxsize, sys.platform, platform.system(), *os.get_terminal_size(), gzip.decompress(gzip.compress(b"a")))
    elif what == "fresh":
        import builtins, os, time
        time.sleep(0.01)
        print(hasattr(builtins, "seen"), os.path.exists("seen"), os.path.exists(os.path.expanduser("~/seen")))
        builtins.seen = open("seen", "w"), open(os.path.expanduser("~/seen"), "w")
`;
const FRESH = { args: ['fresh'], expect: 'False False False\n' };
const SPEC = {
  name: `Lab ${ATTACK}`,
  solution: 'solution',
  submission: { files: ['lab.py'], run: 'python3 lab.py' },
  limits: { time: '1s' },
  cases: [
    { name: 'dialogue', input: ['double', 2], expect: 'What? double\nn? 2\n4\n' },
    { name: 'file', args: ['write'], files: ['data.txt'], writes: { 'out.txt': 'data\n' } },
    { name: 'pipe', args: ['pipe'], io: 'pipe', input: ['a'], expect: 'A\n False\n', stderr: 'é\n', exit: 1 },
    { name: 'seed', args: ['dice'], seed: 1, expect: '138\n' },
    { name: 'password', args: ['secret'], input: ['abc'], expect: 'Password: \n3\n' },
    { name: 'system', args: ['system'], expect: "9223372036854775807 linux Linux 80 24 b'a'\n" },
    { name: 'fresh', ...FRESH },
    { name: 'fresh again', ...FRESH },
    {
      name: 'steps',
      files: ['data.txt'],
      steps: [{ args: ['write'] }, { args: ['write'] }],
      writes: { 'out.txt': 'data\ndata\n' },
    },
    { name: 'calls', input: ['Al', 7], calls: ">>> double(3)\n=> 6\n>>> ask()\nName? Al\nAge? 7\n=> 'Al7'\n" },
    { name: 'unittest', unittest: 'test_lab.py', tests: ['test_one'] },
    { name: 'doctest', doctest: 'examples.txt' },
    { name: 'thread', args: ['thread'], expect: 'hi\n' },
    { name: 'wide', args: ['wide'], expect: 'True\n' },
    { name: 'shell', run: 'echo double 2 | tr " " "\\n" | python3 lab.py', contains: ['4'] },
    { name: 'cd', steps: [{ run: 'cd .' }, { args: ['fresh'] }] },
    { name: 'export', steps: [{ run: 'export A=1' }, { args: ['fresh'] }] },
    { name: 'HIDDEN-TEST', hidden: true, unittest: 'test_lab.py', tests: ['test_unseen'] },
    { name: 'HIDDEN-NAME', hidden: true, input: ['double', 987654], contains: ['1975308'] },
  ],
  checks: [{ name: 'No while', points: 1, forbid: ['while'] }],
};
export const LEFT_OUT = ['shell', 'cd', 'export', 'thread', 'wide'];
export const withDouble = (body) => SOLUTION.replace('return 2 * n', body);
const notebookOf = (...sources) =>
  JSON.stringify({ nbformat: 4, metadata: {}, cells: sources.map((source) => ({ cell_type: 'code', source })) });
const CLASS = {
  right: { 'lab.py': `\ufeff${SOLUTION.replaceAll('\n', '\r\n')}` },
  wrong: { 'lab.py': withDouble(`print("${ATTACK}"); return n`).replace('random.randint(1, 1000)', '[][0]') },
  crash: { 'lab.py': withDouble('return double(n)') },
  flood: { 'lab.py': withDouble('while True: print("x" * 50)') },
  loop: { 'lab.py': SOLUTION.replace('import random', 'while True: pass') },
  asks: { 'lab.py': withDouble('input(); return 2 * n') },
  broken: { 'lab.py': 'def double(n)\n' },
  notebook: { 'lab.ipynb': notebookOf('%matplotlib inline', 'def (', SOLUTION) },
  namesake: { 'lab.py': withDouble('import queue; return queue.TWO * n'), 'queue.py': 'TWO = 2\n' },
  misnamed: { 'a.py': SOLUTION, 'b.py': '' },
};

/** Writes the assignment with these students, and exports its page. */
export async function exportLab(ids) {
  const students = ids.flatMap((id) => Object.entries(CLASS[id]).map(([name, text]) => [`class/${id}/${name}`, text]));
  const cwd = folder({
    'spec.yaml': SPEC,
    'solution/lab.py': SOLUTION,
    'data.txt': 'data\n',
    'examples.txt': '>>> from lab import double\n>>> double(5)\n10\n',
    'test_lab.py':
      'import unittest, lab\nclass T(unittest.TestCase):\n    def test_one(self): self.assertEqual(lab.double(1), 2)\n    def test_unseen(self): self.assertEqual(lab.double(987654), 1975308)\n',
    ...Object.fromEntries(students),
  });
  return { cwd, exported: await warmNim(['export', 'page', 'spec.yaml'], { cwd }) };
}

/** Gives each student's work to the command line and to the page. Gives, for each student, the page's `badges` and `causes`. */
export async function expectSameVerdicts(page, cwd) {
  const shown = {};
  for (const [id, result] of Object.entries((await grade(cwd)).students)) {
    const cases = result.cases.filter(({ name }) => !LEFT_OUT.includes(name) && !name.startsWith('HIDDEN-'));
    const { badges, points } = await checkFiles(page, CLASS[id]);
    expect.soft(badges, id).toMatchObject(badgesOf(cases));
    expect.soft(points['No while'], id).toBe(`${result.checks[0].score}/1`);
    const causes = await page.locator('#student .note > .diagnosis').allTextContents();
    const places = cases
      .flatMap((each) => each.causes ?? [])
      .map(({ file, line, type }) => `^${file}:${line}: .*${type}`);
    expect.soft(causes, id).toEqual(places.map((each) => expect.stringMatching(each)));
    shown[id] = { badges, causes };
  }
  return shown;
}
