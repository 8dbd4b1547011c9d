import { describe, expect, test } from 'vitest';
import { Announcements } from '../../../src/run/terminal/announcements.ts';
import { allNeed, need } from '../../support/needs.js';
import { folder } from '../../support/nim.js';
import { replay } from '../../support/replay.js';
import { warmNim } from '../../support/warm.js';

allNeed('linux', '/usr/bin/python3');

const FALLBACKS = ['guess', 'no-terminal'];
const python = (source) => ['/usr/bin/python3', '-c', source];

/** Each is given the lines `1` and `2 é`. */
const PROGRAMS = {
  input: 'print(input("a? "), input())',
  'long prompt': 'print(input("é\\n" * 3000), input(7))',
  None: 'print(input(print("a?")), input())',
  readline: 'import sys; print("a? ", end="", flush=True); print(sys.stdin.readline(), next(sys.stdin))',
  characters: 'import sys\nfor _ in range(6): print(repr(sys.stdin.read(1)))',
  bytes: 'import sys; print(sys.stdin.buffer.read())',
  mixed: 'import sys; print(input("a? "), sys.stdin.readlines())',
  password: 'from getpass import getpass; print(len(getpass()), input("b? "))',
  sleeps:
    'import os, time; os.system("true"); print("a?", end="", flush=True); time.sleep(0.7); print(input(" "), input())',
  crashes: 'input("a? ")\nint(input("b? "))',
  exits: 'import sys; input(); print("no", file=sys.stderr); input(); sys.exit(3)',
  insists: 'while True:\n try: input("a? ")\n except EOFError: pass',
  surroundings:
    'import os, sys; input(); input(); print(os.listdir(), sys.path[1:], os.getenv("PYTHONPATH"), sys.stdin, open("main.py").fileno())',
};
const CALLED =
  'import sys\nname = input("At the top: ")\nexit()\ndef ask(): return input("a? ") + sys.stdin.readline()';

async function outcomes(driver, sandbox) {
  const input = ['1', '2 é'];
  const dialogues = Object.keys(PROGRAMS).map((name, index) => ({
    name,
    input,
    run: `/usr/bin/python3 p${index}.py`,
    exit: 0,
  }));
  const calls = { name: 'calls', input, module: 'main.py', calls: ">>> ask()\na? 1\n2 é\n=> '12 é\\n'\n" };
  const files = Object.values(PROGRAMS).map((source, index) => [
    `work/p${index}.py`,
    source.replace('os.listdir()', 'sorted(os.listdir())'),
  ]);
  const cwd = folder({
    ...Object.fromEntries(files),
    'work/main.py': CALLED,
    'spec.yaml': { submission: { files: ['*.py'], run: '/usr/bin/python3 main.py' }, cases: [...dialogues, calls] },
  });
  const flags = ['--driver', driver, '--sandbox', sandbox, '--format', 'json'];
  const { stdout, stderr } = await warmNim(['test', 'spec.yaml', '--submission', 'work', ...flags], { cwd });
  expect(stderr).toBe('');
  return JSON.parse(stdout).results[0].cases.map(({ name, verdict, transcript, message, guessed }) => ({
    name,
    verdict,
    transcript,
    message,
    guessed,
  }));
}

test.concurrent.for(['none', 'bubblewrap', 'landlock'])(
  'Python runs on each fallback as on the exact driver, with --sandbox %s',
  async (sandbox, context) => {
    need(context, sandbox);
    const [exact, ...others] = await Promise.all(['auto', ...FALLBACKS].map((driver) => outcomes(driver, sandbox)));
    expect(exact.filter(({ verdict }) => verdict !== 'passed').map(({ name }) => name)).toEqual([
      'crashes',
      'exits',
      'insists',
    ]);
    for (const other of others) expect(other).toEqual(exact);
  },
);

describe.concurrent.each(FALLBACKS)('with --driver %s', (driver) => {
  test.each([
    ['os.read', python('import os; print("n? ", end="", flush=True); print(int(os.read(0, 9)))')],
    ['a file of its own', python('print("n? ", end="", flush=True); print(int(open(0).readline()))')],
    ['a copy', python('import os; print("n? ", end="", flush=True); print(int(os.fdopen(os.dup(0)).readline()))')],
    ['a child', python('import subprocess; print("n? ", end="", flush=True); subprocess.run(["head", "-n1"])')],
    ['a Python that runs no hook', ['/usr/bin/python3', '-I', '-c', 'print(input("n? "))']],
  ])('reading through %s is guessed', async (_, command) => {
    expect(await replay(command, { input: [7], expect: 'n? 7\n7' }, { driver })).toMatchObject({
      verdict: 'passed',
      guessed: true,
    });
  });

  test("a seed, and the user's own sitecustomize, still take effect", async () => {
    const files = { 'lib/sitecustomize.py': 'import builtins; builtins.mine = 5' };
    const testCase = { seed: 1, env: { PYTHONPATH: 'lib' }, input: [7], expect: '7\n7 5 17' };
    const command = python('import random; print(input(), mine, random.randrange(100))');
    expect(await replay(command, testCase, { driver, files })).toMatchObject({ verdict: 'passed', guessed: false });
  });
});

test('words are taken out wherever the output is cut, and a read counts only after its prompt', () => {
  const output = Buffer.from('\xffnim here\xfea\xff\xffnim reads 3\xfeb\r\n?', 'latin1');
  for (let size = 1; size <= output.length; size++) {
    const passed = [];
    const announcements = new Announcements((chunk) => passed.push(chunk) > 0);
    for (let at = 0; at < output.length; at += size) {
      expect(announcements.waiting({ answer: 'unknown' }, 0).answer).toBe('no');
      announcements.words.take(output.subarray(at, at + size));
    }
    expect(announcements.waiting({ answer: 'no' }, 0).answer).toBe('yes');
    expect(Buffer.concat(passed).toString('latin1')).toBe('a\xffb\r\n?');
  }
});
