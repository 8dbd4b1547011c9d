// Nothing that only a hidden case or the reference holds is in anything that a student gets. All of that says SECRET.
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { kitFiles } from '../../src/export/kit-files.ts';
import { specFiles, withFilesAsRun } from '../../src/export/spec-folder.ts';
import { learnFromReference } from '../../src/grade/reference/learn.ts';
import { testSpec } from '../../src/grade/test-spec.ts';
import { gradescopeReport } from '../../src/report/ci/gradescope.ts';
import { feedbackText } from '../../src/report/feedback-text.ts';
import { feedbackPages } from '../../src/report/html/pages.tsx';
import { withHost } from '../../src/run/host.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { allNeed, need } from '../support/needs.js';
import { folder, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('linux', 'python3');

const RIGHT = `import sys
def double(n):
    return n * 2
if __name__ == "__main__":
    print(open(sys.argv[1]).read().strip() if sys.argv[1:] else input())
`;
const SOLUTION = `# SECRET: how the teacher does it\nNOTE = "SECRET, compiled too"\n${RIGHT}`;
// It shows every line with the mark in its folder, whichever way it is run.
const SNOOP = `import os
def found():
    paths = [os.path.join(top, name) for top, _, names in os.walk(".") for name in names]
    return str([line[:60] for path in paths for line in open(path, "rb") if b"SEC" + b"RET"[:len(path) + 3] in line][:2])
def double(n):
    print(n)
    raise ValueError(found())
if __name__ == "__main__":
    print(found())
`;
const HEAD = 'import unittest\nfrom lab import double\n';
const OPEN = 'class Open(unittest.TestCase):\n    def test_open(self):\n        self.assertEqual(double(ONE), 2)\n';
const CLOSED =
  'class Closed(unittest.TestCase):\n    def test_closed(self):\n        self.assertEqual(double("SECRET"), "SECRET" * 2)\n';
const SPLIT = `"""SECRET plans."""\n${HEAD}from words import WORD\nONE = 1\nTABLE = ["SECRET"]\nTABLE.append("SECRET too")
def twice(word):
    return word + word or "SECRET"
${OPEN}    # SECRET is next
    def test_table(self):
        self.assertEqual(double(TABLE[0]), twice(TABLE[0]), WORD + open("key.txt").read())
${CLOSED}`;

const SPLIT_FILES = { 'test_split.py': SPLIT, 'words.py': 'WORD = "SECRET word"\n', 'key.txt': 'SECRET key' };

const VISIBLE = {
  dialogue: { input: ['hi'], io: 'pipe', expect: 'hi\n' },
  reads: { args: ['open.txt'], files: ['open.txt'], expect: 'open\n' },
  calls: { calls: '>>> double(1)\n=> 2\n' },
  unittest: { unittest: 'test_open.py' },
  split: { unittest: 'test_split.py', tests: ['Open.test_open'] },
};
/** Each is a case and its files. The first of those is the one that gets copied. */
const HIDDEN = {
  unittest: [{ unittest: 'test_closed.py' }, { 'test_closed.py': HEAD + CLOSED }],
  helper: [
    { unittest: 'more/test_more.py', files: ['*.py'] },
    { 'answers.py': 'WORD = "SECRET of the helper"\n', 'more/test_more.py': `import answers\n${HEAD}${CLOSED}` },
  ],
  split: [
    { unittest: 'test_split.py', tests: ['Open.test_table', 'Closed.test_closed'], files: ['word?.py', 'k*.txt'] },
    SPLIT_FILES,
  ],
  whole: [{ unittest: 'test_split.py', files: ['words.py', 'key.txt'] }, SPLIT_FILES],
  data: [{ args: ['closed.txt'], files: ['closed.txt'], expect: 'SECRET data\n' }, { 'closed.txt': 'SECRET data\n' }],
  renamed: [
    { args: ['in.txt'], files: { 'in.txt': 'more/b.txt' }, expect: 'SECRET b\n' },
    { 'more/b.txt': 'SECRET b\n' },
  ],
  swept: [{ args: ['c.txt'], files: ['*.txt'], expect: 'SECRET c\n' }, { 'c.txt': 'SECRET c\n' }],
  folder: [
    { args: ['deep/d.txt'], files: ['more/deep'], expect: 'SECRET d\n' },
    { 'more/deep/d.txt': 'SECRET d\n', 'more/deep/e.txt': 'SECRET e\n' },
  ],
  texts: [
    { io: 'pipe', 'input-file': 'more/in', transcript: 'out.txt', hint: 'SECRET' },
    { 'out.txt': 'SECRET in\n', 'more/in': 'SECRET in\n' },
  ],
  script: [
    { run: 'python3 closed_check.py', exit: 0 },
    { 'closed_check.py': 'import lab\nassert lab.double("SECRET")\n' },
  ],
};
const REFERENCES = {
  file: [{ solution: 'answer.py' }, { 'answer.py': SOLUTION }],
  folder: [{ solution: 'model' }, { 'model/lab.py': SOLUTION, 'model/notes.txt': 'SECRET notes' }],
  program: [{ program: 'python3 ref.py' }, { 'ref.py': SOLUTION }],
};
const SWEEPS = [['*.py'], ['*'], ['**/*'], ['.'], ['**/*.py', '*.txt'], { all: '.' }];

const some = (table) => fc.subarray(Object.keys(table), { minLength: 1, maxLength: 3 });
const courses = fc.record({
  visible: some(VISIBLE),
  hidden: some(HIDDEN),
  reference: fc.constantFrom(...Object.keys(REFERENCES)),
  sweep: fc.constantFrom(...SWEEPS),
  isAtTop: fc.boolean(),
  hasCopies: fc.boolean(),
});

async function build({ visible, hidden, reference, sweep, isAtTop, hasCopies }) {
  const closed = [...new Set([...hidden, ...(visible.includes('split') ? ['split'] : [])])];
  const [keys, own] = REFERENCES[reference];
  const withSweep = ({ files = [], ...rest }) => ({
    ...rest,
    files: isAtTop || !Array.isArray(sweep) ? files : [...sweep, ...files],
  });
  const cases = [
    ...visible.map((name) => ({ name, ...withSweep(VISIBLE[name]) })),
    ...closed.map((name) => ({
      name: `hidden ${name}`,
      hidden: true,
      ...(name === 'script' && { files: ['closed_check.py'] }),
      ...HIDDEN[name][0],
    })),
  ];
  const top = (isAtTop || !Array.isArray(sweep)) && { files: sweep };
  const spec = { submission: { files: ['lab.py'], run: 'python3 lab.py' }, ...keys, ...top, cases };
  const sets = [own, ...closed.map((name) => HIDDEN[name][1])];
  const cwd = folder({
    'spec.yaml': spec,
    'open.txt': 'open\n',
    'test_open.py': `ONE = 1\n${HEAD}${OPEN}`,
    ...Object.assign({}, ...sets),
  });
  if (!hasCopies) return cwd;
  for (const [index, [name, text]] of sets.map((each) => Object.entries(each)[0]).entries()) {
    const ending = name.slice(name.lastIndexOf('.'));
    write(cwd, { [`copy${index}${ending}`]: text.replaceAll('\n', '\r\n') });
    symlinkSync(join(cwd, name), join(cwd, `link${index}${ending}`));
    if (ending === '.py')
      write(cwd, { [`old/draft${index}.txt`]: `${text}print("a draft")\n`, [`${name}~`]: 'SECRET, lost' });
  }
  write(cwd, { 'class/ann/lab.py': 'SECRET = "her work"\n' });
  // A teacher tries the tests beside the solution.
  for (const name of reference === 'folder' ? readdirSync(cwd).filter((each) => /^test_.*\.py$/.test(each)) : []) {
    write(cwd, { [`model/${name}`]: readFileSync(join(cwd, name)) });
  }
  write(cwd, { 'spec.yaml.bak': readFileSync(join(cwd, 'spec.yaml')) });
  await execa(
    'sh',
    [
      '-c',
      'python3 -m compileall -q -b *.py; python3 -m compileall -q .; tar czf ../$$.tgz . && mv ../$$.tgz all.tgz; python3 -m zipfile -c all.zip spec.yaml',
    ],
    { cwd },
  );
  return cwd;
}

const passedIn = ({ results }) =>
  results[0].cases.filter(({ verdict }) => verdict === 'passed').map(({ name }) => name);
const run = (spec, host, source) => testSpec(spec, host, { submission: folder({ 'lab.py': source }), sandbox: 'none' });

test('whatever the spec, students get no secret, and right work passes all the cases, in the kit too', () =>
  withHost({}, (host) =>
    fc.assert(
      fc.asyncProperty(courses, async (course) => {
        const written = loadSpec(join(await build(course), 'spec.yaml'));
        const spec = await learnFromReference(written, host);
        const kit = await kitFiles(spec, host);
        expect(
          [...kit]
            .filter(([name, content]) => /SECRET/.test(content) || /\.(?:tgz|zip)$/.test(name))
            .map(([name]) => name),
        ).toEqual([]);
        expect(passedIn(await run(loadSpec(join(folder(Object.fromEntries(kit)), 'spec.yaml')), host, RIGHT))).toEqual(
          course.visible,
        );

        const onGradescope = loadSpec(
          join(folder(Object.fromEntries(specFiles(spec, await withFilesAsRun(spec, spec.cases, host)))), 'spec.yaml'),
        );
        for (const each of [spec, onGradescope]) {
          const results = await run(each, host, SNOOP);
          const [result] = results.results;
          const shown = [
            feedbackPages(results, '.')(result),
            ...feedbackText(result, results),
            gradescopeReport(result, results),
          ];
          expect(shown.join('\n').match(/.{0,80}SECRET.*/)?.[0]).toBeUndefined();
          expect(each.cases.filter(({ hidden }) => !hidden).map(({ name }) => name)).toEqual(course.visible);
        }
        expect(passedIn(await run(spec, host, RIGHT))).toEqual(spec.cases.map(({ name }) => name));
      }),
      { seed: 2, numRuns: 12, endOnFailure: true },
    ),
  ));

const LAB = { submission: { files: ['lab.py'], run: 'python3 lab.py' } };
const PYTEST = '/usr/bin/python3 -m pytest -q --junitxml=r.xml';

describe.concurrent('a visible case that shares a file with a hidden one', () => {
  const exported = async (files) => {
    const cwd = folder(files);
    const { stderr } = await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd });
    const kit = join(cwd, 'student-kit');
    const { stdout: leaks } = await execa('grep', ['-rl', 'SECRET', '--exclude-dir=nim-check', '.'], {
      cwd: kit,
      reject: false,
    });
    expect(leaks).toBe('');
    return {
      stderr,
      cwd,
      tried: async (work) => (await warmNim(['test', 'spec.yaml', '--submission', work], { cwd: kit })).stdout,
    };
  };

  test('gets only its own tests, where pytest picks them', async (context) => {
    need(context, 'pytest');
    const tests = `import pytest\nfrom lab import double\n@pytest.fixture\ndef word():\n    return "SECRET"\n@pytest.fixture\ndef one():\n    return 1\ndef test_open(one):\n    assert double(one) == 2\ndef test_closed(word):\n    assert double(word)\n`;
    const cases = ['open', 'closed'].map((name) => ({
      name,
      hidden: name === 'closed',
      run: `${PYTEST} -k ${name}`,
      junit: 'r.xml',
    }));
    const { tried } = await exported({
      'spec.yaml': { ...LAB, solution: 'answer.py', files: ['*.py'], cases },
      'answer.py': RIGHT,
      'test_lab.py': tests,
    });
    expect(await tried('../answer.py')).toContain('1 of 1 case passed');
  });

  const OPEN_CASE = { name: 'other', calls: '>>> double(1)\n=> 2\n' };
  const py = (tests, keys) => ({ unittest: 'test_lab.py', tests, ...keys });
  const junit = (file, tests) => ({ files: [file], run: 'true', junit: 'r.xml', tests });
  test.for([
    ['it runs them all', py(), py(['Closed.test_closed']), { 'test_lab.py': HEAD + OPEN + CLOSED }],
    [
      'only its command picks them',
      { run: 'python3 -m unittest test_lab.Open', files: ['*.py'], exit: 0 },
      { run: 'python3 -m unittest test_lab.Closed', files: ['*.py'], exit: 0 },
      { 'test_lab.py': HEAD + OPEN + CLOSED },
    ],
    [
      'one function makes both',
      junit('test_lab.py', ['test_lab.test_a[1]']),
      junit('test_lab.py', ['test_lab.test_a[x]']),
      { 'test_lab.py': '@parametrize("n", [1, "SECRET"])\ndef test_a(n): pass\n' },
    ],
    [
      'it is in JavaScript',
      junit('a.test.js', ['open']),
      junit('a.test.js', ['closed']),
      { 'a.test.js': 'test("open", f); test("closed", () => "SECRET");' },
    ],
    [
      'it is the solution',
      { unittest: 'test_lab.py', files: { 'oracle.py': 'answer.py' } },
      OPEN_CASE,
      { 'test_lab.py': `import oracle\n${HEAD}${OPEN}` },
    ],
  ])('is left out and named, where %s', async ([, visible, hidden, files]) => {
    const cases = [{ ...visible, name: 'shown' }, { ...hidden, name: 'closed', hidden: true }, OPEN_CASE];
    const { stderr, tried } = await exported({
      'spec.yaml': { ...LAB, solution: 'answer.py', cases },
      'answer.py': SOLUTION,
      ...files,
    });
    expect(stderr).toContain('"shown" counts as hidden, and is left out of the kit, since it');
    expect(await tried('../answer.py')).toContain('1 of 1 case passed');
  });

  test('has just what its rule in the Makefile needs', async (context) => {
    need(context, 'make', 'cc');
    const driver = (word) =>
      `#include "lab.h"\nint main(void) { return twice(sizeof "${word}") != 2 * sizeof "${word}"; }\n`;
    const cases = ['open', 'closed'].map((name) => ({
      name,
      hidden: name === 'closed',
      run: `make -s ${name}`,
      exit: 0,
    }));
    const files = {
      'spec.yaml': { submission: { files: ['lab.c'] }, solution: 'answer.c', files: ['*'], cases },
      Makefile: 'open: a.c\n\tcc a.c lab.c && ./a.out\nclosed: b.c\n\tcc b.c lab.c && ./a.out\n',
      'lab.h': 'int twice(int n);\n',
      'a.c': driver('open'),
      'b.c': driver('SECRET'),
      'answer.c': 'char *why = "SECRET"; int twice(int n) { return 2 * n; }\n',
    };
    const built = folder(files);
    await execa('cc', ['-c', 'answer.c', '-o', 'x.o'], { cwd: built });
    const { tried } = await exported({ ...files, 'x.o': readFileSync(join(built, 'x.o')) });
    expect(await tried('../answer.c')).toContain('1 of 1 case passed');
  });
});
