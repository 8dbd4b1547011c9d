import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { docstring, LAB } from '../support/doctests.js';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const STACK = 'class Stack:\n    top = "secret".upper()\n    def size(self): return 0\n';
const HALF = 'def half(n): return n / 2\n';

function textsIn(path) {
  if (!statSync(path).isDirectory()) return read(path);
  return readdirSync(path)
    .filter((name) => !statSync(join(path, name)).isDirectory() || !readdirSync(join(path, name)).includes('dist'))
    .map((name) => textsIn(join(path, name)))
    .join('\n');
}

describe.concurrent('doctest', () => {
  test('lets a fault cost only the docstrings that meet it, and keeps expected text out of the run', async () => {
    const spy = `import gc, glob, os
def half(n):
    texts = [open(path, errors="ignore").read() for path in glob.glob("*") + glob.glob(".nim/*") if os.path.isfile(path)]
    texts += [repr(each) for each in gc.get_objects() if type(each) in (list, dict)] + [str(os.environ)]
    assert len(texts) > 5 and not any(text.count("0." + "5" + "\\\\n") or "\\n    0." + "5" in text for text in texts)
    return n / 2
`;
    const students = {
      right: LAB,
      missing: STACK,
      asks: `name = input("Name? ")\nfor _ in "a": print("hi")\n${HALF}${STACK}import sys\nsys.exit()\n`,
      loops: `${HALF}${STACK.replace('return 0', '\n        while True: pass')}`,
      crashes: `${HALF}${STACK.replace('return 0', 'import os; os.abort()')}`,
      exits: `${HALF}${STACK.replace('return 0', 'exit()')}`,
      leaves: 'import sys\nsys.exit()\n',
      spy: spy + STACK,
    };
    const run = await gradeModule('lab.py', students, {
      limits: { time: '1s' },
      cases: [{ name: 'all', points: 5, files: { 'copy.py': 'class/right/lab.py' }, doctest: 'class/right/lab.py' }],
    });
    expect(run.students.right.cases[0].parts.map(({ name }) => name)).toEqual([
      'module docstring',
      'Stack.size',
      'Stack.top',
      'half',
      'twice',
    ]);
    const oneLost = '+-+++';
    expect(signs(run)).toEqual({
      ...{ right: '+++++', asks: '+++++', spy: '+++++', missing: '-++--', leaves: '-----' },
      ...{ loops: oneLost, crashes: oneLost, exits: oneLost },
    });
    expect(run.students.loops.score).toBe(4);
    expect(messages(run.students.missing)).toContain('half(4) cannot be made: there is no "half".');
    expect(run.students.missing.cases[0].expectedAt).toEqual({ file: 'class/right/lab.py', line: 3 });
  });

  test('runs a file of tests with its helpers, and a text file example by example', async () => {
    const files = {
      'test_lab.py': `from lab import absent, half\nimport doctest\nROWS = [2]\nROWS.append(6)\ndef halves():\n    return [half(n) for n in ROWS]\ndef test_rows():\n${docstring('>>> halves()\n[1.0,\n 3.0]')}if __name__ == "__main__":\n    doctest.testmod(optionflags=doctest.NORMALIZE_WHITESPACE)\n`,
      'lab.md': '\ufeffTry:\r\n```\r\n>>> from lab import half\r\n>>> half(2)\r\n1.0\r\n>>> half(1)\r\n0.5\r\n```\r\n',
    };
    const students = { right: HALF, wrong: 'ROWS = []\ndef half(n): return 1.0\ndef halves(): return [1.0, 3.0]\n' };
    const cases = Object.keys(files).map((doctest) => ({ name: doctest, doctest }));
    const run = await gradeModule('lab.py', students, { ...NO_REFERENCE, cases }, { files });
    expect(signs(run)).toEqual({ right: '+ ++', wrong: '- +-' });
    await warmNim(['export', 'student', '--no-page', 'spec.yaml', '--out', 'kit'], { cwd: run.cwd });
    const kit = (id) => warmNim(['test', 'kit/spec.yaml', '--submission', `class/${id}`], { cwd: run.cwd });
    expect((await kit('right')).stdout).toContain('2 of 2 cases passed');
    expect((await kit('wrong')).stdout).toContain('0 of 2 cases passed');
  });

  test('gives points by docstring, and a hidden one is in no kit or feedback', async () => {
    const doctest = 'class/right/lab.py';
    const thief = `import glob\ndef half(n): print([open(each).read() for each in glob.glob("*.*") + glob.glob(".nim/nim_job.py")])\n${STACK}`;
    const run = await gradeModule(
      'lab.py',
      { right: LAB, thief },
      {
        starter: 'given/first.py',
        files: ['given'],
        cases: [
          { name: 'shown', doctest, tests: { 'lab.half': 3, size: 1, 'module docstring': 1 } },
          { name: 'kept', doctest: 'given/first.py', hidden: true, tests: ['Stack.top'] },
          { name: 'also kept', doctest, hidden: true, tests: ['Stack.top'] },
          { name: 'takes all', doctest, points: 0 },
        ],
      },
      { files: { 'given/first.py': LAB.replace("'secret'.upper()", 'None'), 'given/data.txt': 'plain' } },
    );
    expect([run.students.right.score, run.students.thief.score]).toEqual([7, 3]);
    expect(run.stdout + run.stderr).toContain('"takes all" counts as hidden');
    const exported = await warmNim(['export', 'student', '--no-page', 'spec.yaml', '--out', 'kit'], { cwd: run.cwd });
    expect(exported.stdout + exported.stderr).not.toMatch(/\.py serves a hidden case/);
    for (const path of ['kit', 'nim-results/feedback/thief.html']) {
      expect(textsIn(join(run.cwd, path))).toContain('half(4)');
      expect(textsIn(join(run.cwd, path))).not.toMatch(/SECRET|\(\)\.top|return n \/ 2/);
    }
    const kit = await warmNim(['test', 'kit/spec.yaml', '--submission', 'class/thief', '--format', 'json'], {
      cwd: run.cwd,
    });
    expect(JSON.parse(kit.stdout).results[0]).toMatchObject({ score: 1, maxScore: 5 });
  });
});
