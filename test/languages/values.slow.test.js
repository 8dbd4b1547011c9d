import { expect, test } from 'vitest';
import { gradeModule, messages, NO_REFERENCE, signs } from '../support/functions.js';
import { need } from '../support/needs.js';
import { folder, grade, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const TOOLS = { py: 'python3', js: 'node', c: 'gcc', cpp: 'g++', java: 'javac' };

/** Has `--update` fill in the calls from the first student's file, and then grades them all by what was recorded. */
async function recordAndGrade(module, students, calls, keys = {}, { keepsReference = false } = {}) {
  const cwd = folder({
    'spec.yaml': {
      submission: { files: [module] },
      solution: 'class/right',
      credit: 'parts',
      limits: { time: '60s' },
      cases: [{ name: 'a', calls: calls.map((code) => `>>> ${code}\n`).join('') }],
      ...keys,
    },
    ...Object.fromEntries(Object.entries(students).map(([id, text]) => [`class/${id}/${module}`, text])),
  });
  const update = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect(update.exitCode, update.stdout + update.stderr).toBe(0);
  if (!keepsReference) write(cwd, { 'spec.yaml': read(cwd, 'spec.yaml').replace(/^solution: .*\n/m, '') });
  const run = await grade(cwd);
  expect(run.students, run.stderr).toBeDefined();
  return { ...run, cwd, spec: read(cwd, 'spec.yaml').replace(/^ +/gm, '') };
}

const WITH_PANDAS = { submission: { files: ['lab.py'], run: '/usr/bin/python3 lab.py' } };

test.concurrent.for([
  ['lab.py', 'def f(c): return F\ndef g(c): return [F]\ndef zero(c): return Z', ['f(37.0)', 'g(37.0)', 'zero(0.1)']],
  ['lab.js', 'const f = (c) => F, g = (c) => ({ a: F }), zero = (c) => Z;', ['f(37)', 'g(37)', 'zero(0.1)']],
  [
    'lab.c',
    'double f(double c) { return F; }\nfloat g(float c) { return S; }\ndouble zero(double c) { return Z; }',
    ['f(37)', 'g(36.6f)', 'zero(0.1)'],
  ],
  [
    'lab.cpp',
    '#include <vector>\ndouble f(double c) { return F; }\nstd::vector<float> g(float c) { return {S}; }\ndouble zero(double c) { return Z; }',
    ['f(37)', 'g(36.6f)', 'zero(0.1)'],
  ],
  [
    'Lab.java',
    'class Lab { static double f(double c) { return F; } static float[] g(float c) { return new float[] {S}; } static double zero(double c) { return Z; } }',
    ['Lab.f(37)', 'Lab.g(36.6f)', 'Lab.zero(0.1)'],
  ],
])('in %s, a decimal may be calculated in another way', async ([module, source, calls], context) => {
  need(context, TOOLS[module.split('.')[1]]);
  const written = (formulas) => source.replace(/\b[FSZ]\b/g, (name) => formulas[name]);
  const run = await recordAndGrade(
    module,
    {
      right: written({ F: 'c * 9 / 5 + 32', S: 'c * 9 / 5 + 32', Z: 'c + 0.2 - 0.3' }),
      other: written({ F: 'c * 1.8 + 32', S: '(c + 40) * 1.8f - 40', Z: 'c - 0.1' }),
      wrong: written({ F: 'c * 1.8 + 32.00001', S: 'c * 1.8f + 32.001f', Z: 'c / 1e6' }),
    },
    calls,
  );
  expect(signs(run)).toEqual({ right: '+++', other: '+++', wrong: '---' });
});

test.concurrent("a submission's long decimals may be rounded otherwise, and a maintainer's may not", async () => {
  const source = (third, short) => `print(${third}, ${short})\nopen("out", "w").write(str(${third}))\n`;
  const expected = '0.3333333333333333';
  const cases = [
    { name: 'a', expect: `${expected} 0.5` },
    { name: 'b', io: 'pipe', expect: `${expected} {{any}}`, compare: { 'line-order': 'ignore' } },
    { name: 'c', writes: { out: expected }, contains: expected },
    { name: 'd', steps: [{ run: 'python3 lab.py', expect: `${expected} 0.5` }] },
  ];
  const run = await gradeModule(
    'lab.py',
    {
      right: source('1 / 3', 0.5),
      other: source('1 - 2 / 3', 0.5),
      padded: source('1 - 2 / 3', '"0.50"'),
      wrong: source(0.33333333, 0.5),
    },
    { submission: { files: ['lab.py'], run: 'python3 lab.py' }, credit: 'whole', cases, ...NO_REFERENCE },
  );
  expect(Object.values(run.students).map(({ score }) => score)).toEqual([4, 2, 4, 0]);
  const own = await warmNim(['test', 'spec.yaml', '--case', 'a', '--', 'python3', 'class/other/lab.py'], {
    cwd: run.cwd,
  });
  expect(own.exitCode, own.stderr).toBe(1);
});

test.concurrent.for([
  [
    'lab.py',
    'letters = "abc"\ncount = 0\ndef first():\n    global count\n    count += 1\n    return letters[0]\n',
    ['letters = "xyz"', 'first()', '[letters + first() for _ in "a"]', 'count'],
    `=> 'a'\n>>> [letters + first() for _ in "a"]\n=> ['xyza']\n>>> count\n=> 2\n`,
  ],
  [
    'lab.js',
    'let letters = "abc"; const a = 1, b = 2; function helper() { return 3; }\nconst first = () => letters[0] + a + b + helper();',
    [
      'letters = "xyz";',
      'const { a } = { a: 7 }, b = 8;',
      'function helper() { return 9; }',
      'first()',
      '[letters, a, b, helper()]',
    ],
    '=> "a123"\n>>> [letters, a, b, helper()]\n=> ["xyz", 7, 8, 9]\n',
  ],
  [
    'lab.c',
    '#define n 2\n#define SIZE 3\nchar *letters = "abc";\nchar first(void) { return letters[n]; }',
    ['char *letters = "xyz";', 'int a[SIZE] = {1, 2}, n = 2 * SIZE;', 'first()', 'n'],
    "=> 'c'\n>>> n\n=> 6\n",
  ],
])("in %s, the calls' names are their own", async ([module, right, calls, recorded], context) => {
  need(context, TOOLS[module.split('.')[1]]);
  expect((await recordAndGrade(module, { right }, calls)).spec).toContain(recorded);
});

test.concurrent("silence is recorded where a function prints at other times, and so are an object's line breaks", async () => {
  const source = (condition, gap) =>
    `def warn(n):\n    if ${condition}: print("Low")\nclass Grid:\n    def __repr__(self): return "a${gap}b"\n`;
  const run = await recordAndGrade('lab.py', { right: source('n < 0', '\\n'), wrong: source('n', ' ') }, [
    'warn(1)',
    'warn(-1)',
    'Grid()',
  ]);
  expect(run.spec).toContain('>>> warn(1)\n{{nothing}}\n>>> warn(-1)\nLow\n>>> Grid()\n=> <object "a\\nb">\n');
  expect(signs(run)).toEqual({ right: '+++', wrong: '-+-' });
  expect(messages(run.students.wrong)).toContain('warn(1) printed "Low", but should print nothing.');
});

test.concurrent('what shows no value in a doctest must return none, which earns nothing by itself', async () => {
  const right = 'def add(items):\n    items.append(1)\n';
  const cwd = folder({
    'spec.yaml': { submission: { files: ['lab.py'] }, solution: 'class/right', credit: 'parts', cases: [] },
    'handout.txt': '>>> a = []\n>>> add(a)\n>>> a\n[1]\n',
    'class/right/lab.py': right,
    'class/returns/lab.py': `${right}    return items\n`,
    'class/stub/lab.py': 'def add(items): pass\n',
  });
  await warmNim(['record', 'spec.yaml', '--from', 'handout.txt'], { cwd });
  const run = await grade(cwd);
  expect(signs(run)).toEqual({ right: '+', returns: '-', stub: '-' });
  expect(messages(run.students.returns)).toBe('add(a) returned [1], but should return nothing.');
});

test.concurrent.for([
  [
    'lab.c',
    '#include <string.h>\nsize_t strlen(const char *s);\n',
    'size_t strlen(const char *s)\n{ return *s ? 1 + strlen(s + 1) : 0; }',
    ['strlen("abc")', 'strcmp("a", "a")'],
  ],
  [
    'lab.cpp',
    '#include <algorithm>\nusing namespace std;\n',
    'int max(int a, int b) { return a < b ? b : a; }',
    ['max(1, 2)', 'min(1, 2)'],
  ],
  [
    'lab.py',
    'from math import *\n# def gcd(a, b):\n',
    'def gcd(a, b): return gcd(b, a % b) if b else a',
    ['gcd(4, 6)', 'abs(-1)'],
  ],
  ['lab.js', '// function parseInt\n', 'const parseInt = (text) => +text;', ['parseInt("12")', 'isNaN(1)']],
])(
  "in %s, a function that the reference defines must be the student's",
  async ([module, head, body, calls], context) => {
    need(context, TOOLS[module.split('.')[1]]);
    const run = await recordAndGrade(module, { right: head + body, none: head }, calls, {}, { keepsReference: true });
    expect(signs(run)).toEqual({ right: '++', none: '-+' });
    expect(messages(run.students.none)).toContain('cannot be made: your code does not define');
    // A kit carries the names alike in every language.
    if (module !== 'lab.py') return;
    await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd: run.cwd });
    for (const spec of ['spec.yaml', 'student-kit/spec.yaml']) {
      expect((await warmNim(['test', spec, '--submission', 'class/none'], { cwd: run.cwd })).stdout).toContain(
        'Score: 0.5/1',
      );
    }
  },
);

test.concurrent('a JavaScript object is compared in whole', async () => {
  const source = (last) => `class Row { items = [...Array(150).keys(), ${last}]; }`;
  expect(signs(await recordAndGrade('lab.js', { right: source(1), wrong: source(2) }, ['new Row()']))).toEqual({
    right: '+',
    wrong: '-',
  });
});

test.concurrent('arrays and tables are compared in whole, whether they are returned or printed', async (context) => {
  need(context, 'pandas');
  const source = (middle, third) => `import numpy as np, pandas as pd
def row():
    a = np.arange(2000)
    a[1015] = ${middle}
    return a
def table(): return pd.DataFrame(row().reshape(50, 40)).add_prefix("c")
def thirds(): return np.array([${third}], dtype="float32"), np.float64(${third})
class Box:
    def __repr__(self): return "Box(%r)" % row()
if __name__ == "__main__": print(row())
`;
  const calls = ['row()', 'table()', 'table().c15', 'Box()', 'print(table())', 'thirds()'];
  const cases = [
    { name: 'a', calls: calls.map((code) => `>>> ${code}\n`).join('') },
    { name: 'b', calls: '>>> thirds()[0]\n=> array([0.3333])\n', compare: { tolerance: 0.001 } },
    { name: 'c', expect: '[   0    1    2 ... 1997 1998 1999]\n' },
  ];
  const run = await recordAndGrade('lab.py', { right: source(1015, '1 / 3'), wrong: source(7, '1 - 2 / 3') }, [], {
    ...WITH_PANDAS,
    cases,
  });
  expect(run.spec).not.toContain('...');
  expect(signs(run)).toEqual({ right: '++++++ + +', wrong: '-----+ + -' });
  expect(messages(run.students.wrong)).toMatch(
    /At \[1015\], it has 7 where 1015.*\n.*At \.loc\[25, 'c15'\], it has 7.*\n.*At \.loc\[25\]/,
  );
});

test.concurrent('nobody is graded by a shortened array, until it is recorded again', async (context) => {
  need(context, 'pandas');
  const source = (middle) => `import numpy as np\na = np.arange(2000)\na[1015] = ${middle}\nprint(a)\n`;
  const steps = [{ run: '/usr/bin/python3 lab.py', expect: '[   0    1    2 ... 1997 1998 1999]\n' }];
  const cwd = folder({
    'spec.yaml': { ...WITH_PANDAS, solution: 'class/right', limits: { time: '60s' }, cases: [{ name: 'a', steps }] },
    'class/right/lab.py': source(1015),
    'class/wrong/lab.py': source(7),
  });
  expect((await grade(cwd)).stderr).toContain('To record all of it: nim test spec.yaml --update');
  await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect(signs(await grade(cwd))).toEqual({ right: 'passed', wrong: 'wrong-output' });
});

test.concurrent('with no reference, printed dots pass only where they are the program’s own', async (context) => {
  need(context, 'pandas');
  const cases = [{ name: 'a', expect: '[   0    1    2 ... 1997 1998 1999]\n' }];
  const cwd = folder({
    'spec.yaml': { ...WITH_PANDAS, limits: { time: '60s' }, cases },
    'class/own/lab.py': `print("${cases[0].expect.trim()}")`,
    'class/numpy/lab.py': 'import numpy as np\nprint(np.arange(2000))\n',
  });
  expect(signs(await grade(cwd))).toEqual({ own: 'passed', numpy: 'error' });
});

test.concurrent('equal pandas values pass however they were made, and an empty array has its shape', async (context) => {
  need(context, 'pandas');
  const source = (dates, bins, missing, width) => `import numpy as np, pandas as pd
def dates(): return pd.Series([1, 2], index=${dates})
def bins(): return pd.Series(pd.cut([1, 15], ${bins}))
def names(): return pd.Series(["a", ${missing}])
def none(): return np.zeros((0, ${width}))
`;
  const students = {
    right: source('pd.date_range("2015-01-15", periods=2)', '[0, 10, 20]', 'np.nan', 3),
    alike: source('pd.to_datetime(["2015-01-15", "2015-01-16"])', 'np.linspace(0, 20, 3)', 'None', 3),
    wrong: source('pd.date_range("2015-01-16", periods=2)', '[0, 11, 20]', '"nan"', 2),
  };
  const calls = ['dates', 'bins', 'names', 'none'].map((name) => `>>> ${name}()\n`).join('');
  const run = await recordAndGrade('lab.py', students, [], { ...WITH_PANDAS, cases: [{ name: 'a', calls }] });
  expect(signs(run)).toEqual({ right: '++++', alike: '++++', wrong: '----' });
});

test.concurrent.for([
  ['lab.py', 'def deep(n): return deep(n + 1)'],
  ['lab.py', 'def deep(n): return [0] * 10 ** 15'],
  ['lab.js', 'function deep(n) { return deep(n + 1) + 1; }'],
])('a reference in %s that runs out of memory or stack is not recorded: %s', async ([module, source]) => {
  const cwd = folder({ 'spec.yaml': { module, cases: [{ name: 'a', calls: '>>> deep(1)\n' }] }, [module]: source });
  const { stdout, exitCode } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect([exitCode, stdout]).toEqual([1, expect.stringContaining('runs out of memory or stack')]);
});

test.concurrent("seed fixes what NumPy's generators draw", async (context) => {
  need(context, 'pandas');
  const draws =
    'import random, numpy as np\ndef draw(): return np.random.rand(), np.random.default_rng().random(), random.Random().random()\n';
  const cases = [{ name: 'a', calls: '>>> draw()\n' }];
  const run = await recordAndGrade('lab.py', { right: draws, other: `${draws}draw()\nnp.random.seed()\n` }, [], {
    ...WITH_PANDAS,
    seed: 7,
    cases,
  });
  expect(run.spec).toContain('=> (0.07630828937395717, 0.625095466604667, 0.32383276483316237)');
  expect(signs(run)).toEqual({ right: '+', other: '+' });
});

test.concurrent('where the reference draws a figure, a student must draw one with something in it', async (context) => {
  need(context, 'matplotlib');
  const source = (body, top = '') => `${top}import matplotlib.pyplot as plt\ndef plot():\n    ${body}\n`;
  const right = 'plt.plot([1, 2]); plt.savefig("a.png"); plt.show()';
  const run = await gradeModule(
    'lab.py',
    {
      right: source(right),
      saves: source('plt.bar([1], [2]); plt.savefig("mine")'),
      agg: source(right, 'import matplotlib\nmatplotlib.use("Agg")\n'),
      none: `${source('pass')}${right}\n`,
      empty: source('plt.plot([]); plt.title("Rain"); plt.savefig("a.png"); plt.show()'),
    },
    { ...WITH_PANDAS, limits: { time: '60s' }, cases: [{ name: 'a', calls: '>>> plot()\n' }] },
  );
  expect(signs(run)).toEqual({ right: '+', saves: '+', agg: '+', none: '-', empty: '-' });
  expect(messages(run.students.empty)).toBe(
    'The program should show or save 1 figure, but has none. There is nothing in Figure 1.',
  );
  await warmNim(['export', 'student', '--no-page', 'spec.yaml'], { cwd: run.cwd });
  expect(read(run.cwd, 'student-kit/spec.yaml')).toContain('figures: 1');
});

test.concurrent('a dialogue must draw as its `program` does', async (context) => {
  need(context, 'matplotlib');
  const source = (draw) => `import matplotlib.pyplot as plt\n${draw}\nprint("done")\n`;
  const right = source('plt.plot([1, 2]); plt.show()');
  const cases = [{ name: 'a', expect: 'done\n' }];
  const cwd = folder({
    'spec.yaml': { ...WITH_PANDAS, program: '/usr/bin/python3 lab.py', limits: { time: '60s' }, cases },
    'lab.py': right,
    'class/right/lab.py': right,
    'class/none/lab.py': source(''),
  });
  expect(signs(await grade(cwd))).toEqual({ right: 'passed', none: 'wrong-output' });
});
