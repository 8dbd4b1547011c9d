// What each reader makes of a suite, short of running it. `import.test.js` runs them.
import { join } from 'node:path';
import fc from 'fast-check';
import { RE2JS } from 're2js';
import { describe, expect, test } from 'vitest';
import { classroom } from '../../src/import/classroom/classroom.ts';
import { kattis } from '../../src/import/kattis/kattis.ts';
import { fromJavaScript, fromPosix } from '../../src/import/regex.ts';
import { vpl } from '../../src/import/vpl/vpl.ts';
import { specText } from '../../src/import/write.ts';
import { matcherOf } from '../../src/judge/matcher.ts';
import { parseSpec } from '../../src/spec/load.ts';
import { serialiseCase } from '../../src/spec/serialise.ts';
import { variantsOf } from '../../src/spec/types.ts';
import { folder } from '../support/nim.js';

function convert(format, files, { hasSolution = true } = {}) {
  const root = folder(files);
  const remarks = { heading: '', leftOut: [], notes: [], unused: [] };
  const conversion = format.read(format.find(root), {
    fromSpec: (path) => path,
    hasSolution,
    note: (text) => remarks.notes.push(text),
    leaveOut: (text, unused) => remarks.leftOut.push(text) && unused && remarks.unused.push(unused),
  });
  const spec = parseSpec(specText(conversion.top, conversion.cases, remarks), join(root, 'spec.yaml'));
  return { ...spec, ...remarks, points: spec.cases.map(({ name, points, needs = [] }) => [name, points, ...needs]) };
}

const fromVpl = (text) => convert(vpl, { 'vpl_evaluate.cases': text });
const fromJson = (tests, files, options) =>
  convert(classroom, { '.github/classroom/autograding.json': JSON.stringify({ tests }), ...files }, options);
const fromSteps = (steps, files, options) =>
  convert(classroom, { '.github/workflows/classroom.yml': { jobs: { grade: { steps } } }, ...files }, options);
const grader = (kind, given) => ({ uses: `classroom-resources/autograding-${kind}-grader@v1`, with: given });
const data = (...names) =>
  Object.fromEntries(
    names.flatMap((name) => [
      [`data/${name}.in`, '1\n'],
      [`data/${name}.ans`, '2\n'],
    ]),
  );
const sent = ({ input, pipedInput }) => pipedInput ?? input.map((line) => `${line}\n`).join('');

function passes(testCase, stdout) {
  const output = { transcript: stdout, typed: [], written: {}, verbatim: { stdout, stderr: '' } };
  return variantsOf(testCase).some((each) => !matcherOf(each).firstMismatch(output));
}

function expectVerdicts(testCase, right, wrong) {
  expect([...right, ...wrong].filter((output) => passes(testCase, output))).toEqual(right);
}

describe('VPL', () => {
  test.each([
    ['Hello, world', ['Name? hello\nWORLD!\n'], ['hello world again', 'helloworld', '']],
    ['costs 3.5 €', ['Costs -3,5 €.'], ['costs 3.5', 'costs 35 €']],
    ['3 -4', ['a=3, b=-4\n', '03 -4'], ['3 4', '1 3 -4', '3.0 -4', '3']],
    ['* 7', ['1 2 7\n'], ['7 1', '17']],
    ['5 -4', ['-$5 $-4'], ['5 -$4']],
    ['2.5 10', ['2.5002 10'], ['2.501 10', '2.5 10.0']],
    ['0.0 2.', ['0.00005 2'], ['0.001 2']],
    ['"a {{any}} b"', ['a {{any}} b', 'a {{any}} b\r\n'], ['a x b', 'a {{any}} b \n', 'a {{any}} b\n\n']],
    ['"a\n"', ['a\n'], ['a', 'A\n', ' a\n']],
    ['*"end"', ['the\nweekend\n'], ['end.']],
    ['/^a.b$/', ['a\nb'], ['a-b\n', 'A-b']],
    ['/^a.b$/im', ['x\nA-b\n'], ['a\nb']],
    ['/\\d[\\w]/', ['dw', 'd\\'], ['1a']],
    ['5\noutput=five\noutput="V"', ['It is 5\n', 'It is FIVE.', 'V\n'], ['15', '5 6', '-5', 'five six', 'v']],
  ])('the output %j has the verdicts of VPL', (output, right, wrong) => {
    expectVerdicts(fromVpl(`case=a\noutput=${output}\n`).cases[0], right, wrong);
  });

  test('tags, blocks and their end marks are read as VPL reads them', () => {
    const { cases, leftOut, notes } = fromVpl(
      '\ufeffCASE = same\r\nProgram arguments = a "b c"\r\nFail message = Look again\r\nInput = 1\r\nx=2\r\n\r\nOutput = 1\r\nVariation = b\r\n' +
        'Case = same\r\nInput end = EOT\r\nInput =case=1\r\n2EOT\r\nExpected exit code = 3\r\n',
    );
    expect(cases.map((each) => [each.name, sent(each), each.args, each.hidden && each.hint, each.exit])).toEqual([
      ['same', ' 1\nx=2\n\n', ['a', 'b c'], 'Look again', 'any'],
      ['same (2)', 'case=1\n2', [], false, 3],
    ]);
    expect([leftOut, notes[0]]).toEqual([[], expect.stringContaining('Line 8 looks like a setting')]);
  });

  const withReductions = (...reductions) =>
    fromVpl(
      reductions
        .map((each, index) => `case=${'abc'[index]}\n${each && `grade reduction=${each}\n`}output=1\n`)
        .join(''),
    );

  test.each([
    [
      ['', ''],
      [
        ['a', 1],
        ['b', 1],
      ],
    ],
    [
      ['100%', '100%', '100%'],
      [
        ['a', 0],
        ['b', 0],
        ['c', 100, 'a', 'b'],
      ],
    ],
    [
      ['100%', '30%'],
      [
        ['a', 70],
        ['b', 30, 'a'],
      ],
    ],
    [
      ['2', ''],
      [
        ['The program builds', 3],
        ['a', 2],
        ['b', 5],
      ],
    ],
  ])('the reductions %j give the grade of VPL', (reductions, points) => {
    expect(withReductions(...reductions)).toMatchObject({ points, leftOut: [] });
  });

  test('what no spec can say is named, and a case that is left out stays as a comment', () => {
    expect(withReductions('75%', '75%').leftOut).toEqual([expect.stringContaining('add up to 150%')]);
    const { cases, leftOut, unused } = fromVpl(
      'Time limit=2\ncase=a\nvariation=x\noutput=1\ncase=b\noutput=/(a)\\1/\ncase=c\nexpected exit code=1\noutput=1\ncase=d\n',
    );
    expect([cases, unused].map((each) => each.map(({ name }) => name))).toEqual([['c'], ['a', 'b', 'd']]);
    expect(leftOut.map((each) => each.slice(0, 6))).toEqual(['Line 1', '"a" is', '"b" ha', '"c" pa', '"d" ha']);
  });
});

describe('GitHub Classroom', () => {
  test.each([
    ['exact', 'a \r\nb\r\n', ['\n a \nb \n\n', 'a \r\nb'], ['a\nb', '\x1b[1ma \nb', 'a \nB']],
    ['exact', '0.30000000000000004', ['0.30000000000000004'], ['0.3']],
    ['included', '25', ['1253'], ['2 5']],
    ['included', 'b\n{{lines}}', ['ab\n{{lines}}c'], ['b\nc']],
    ['regex', '^a\\s+b.$', ['\na\n\nbc\n'], ['x\na bc', 'a b\nc']],
  ])('%s %j has the verdicts of Classroom', (comparison, output, right, wrong) => {
    expectVerdicts(fromJson([{ name: 'a', run: './a', output, comparison }]).cases[0], right, wrong);
  });

  test('input is sent as it was, and points and time are kept', () => {
    const tests = [
      { name: 'a', run: 'cat', input: '1\r\n2', timeout: 0.5, points: 3 },
      { name: 'b', run: 'ls', points: null },
    ];
    expect(fromJson(tests).cases.map((each) => [sent(each), each.points, each.limits.timeMs])).toEqual([
      ['1\r\n2', 3, 30_000],
      ['', 0, 60_000],
    ]);
    const [step] = fromSteps([
      grader('io', {
        'test-name': 'a',
        command: 'cat',
        input: ' 1\n',
        'expected-output': 1,
        'comparison-method': 'exact',
        'max-score': 2.9,
      }),
    ]).cases;
    expect([sent(step), step.points, step.limits.timeMs]).toEqual(['1', 2, 600_000]);
  });

  test("the teacher's files are told from the student's, and no built program is given", () => {
    const files = {
      'check.py': 'import grades\nassert grades.top',
      'grades.py': 'top = 1',
      'tests/one.out': '1',
      'LabTest.java': '',
      'LabTest.class': '',
      'Contest.java': '',
      'main.py': 'import grades\nassert grades.top',
      'test_scores.py': 'print(1)',
      Makefile: 'test:\n\t./tester < input1.txt > output.txt',
      'input1.txt': '',
      'output.txt': '',
      tester: Buffer.from('\x7fELF\0'),
      'answers.txt': '',
    };
    const tests = [
      'python3 check.py',
      'python3 main.py',
      'python3 test_scores.py',
      'make test',
      'grep 42 answers.txt',
    ].map((run) => ({ name: run, run }));
    const names = fromJson(tests, files).cases[0].files.map(({ name }) => name);
    expect(names.sort()).toEqual([
      'GNUmakefile',
      'LabTest.java',
      'Makefile',
      'check.py',
      'input1.txt',
      'tests/one.out',
    ]);
  });

  test("a file that a command names at the top does not make its namesakes the teacher's", () => {
    const check = 'import lab\nassert lab.top';
    const files = { 'README.md': '', 'data/README.md': '', 'check.py': check, 'mine/check.py': check, 'lab.py': '' };
    const given = (run) => fromJson([{ name: 'a', run }], files).cases[0].files.map(({ name }) => name);
    expect(given('wc < README.md && python3 check.py')).toEqual(['check.py']);
    expect(given('cd data && wc < README.md')).toEqual(['data/README.md']);
  });

  test('what needs the network or GitHub is named, and installing is left to the teacher', () => {
    const { cases, leftOut, notes, submission } = fromSteps([
      { uses: 'actions/checkout@v4' },
      { uses: 'someone/prepare@v1' },
      { run: 'python -m pip install numpy\nmake' },
      grader('command', { 'test-name': 'a', 'setup-command': 'sudo -H pip3 install pytest', command: './a' }),
      grader('command', { 'test-name': 'b', command: 'gradle test' }),
      grader('command', { 'test-name': 'c', 'setup-command': 'wget example.invalid/t.sh', command: 'sh t.sh' }),
      grader('io', { 'test-name': 'd', command: './a', 'expected-output': 'x', 'comparison-method': 'included' }),
      { run: 'git push' },
    ]);
    expect([submission.build, cases.map(({ run }) => run)]).toEqual(['make', ['./a']]);
    expect(leftOut.map((each) => /"(.*?)"/.exec(each)[1])).toEqual(['someone/prepare@v1', 'b', 'c', 'd']);
    expect(notes.filter((each) => each.includes('is not run'))).toHaveLength(2);
  });

  test('a file that is not what it should be is refused with the place', () => {
    expect(() => fromJson([{ name: 'a', run: ['ls'] }])).toThrow(
      /autograding.json: at tests\[0\].run: Write text here/,
    );
    expect(() => convert(classroom, { 'autograding.json': '{ "tests": [' })).toThrow(
      /Cannot import .*autograding.json: /,
    );
  });
});

describe('Kattis', () => {
  test.each([
    ['', 'Yes 1.0\n', ['yes\n\n1.0'], ['yes 1', 'yes', 'yes1.0']],
    ['case_sensitive', 'Yes {{any}}\n', ['Yes  {{any}}'], ['yes {{any}}', 'Yes x']],
    ['float_tolerance 1e-3', '10000 0.001\n', ['1.0009e4 0.0019'], ['10011 0.001', '10000 0.0021']],
    ['float_relative_tolerance 0.1', '10 0\n', ['10.9 0.0'], ['10 0.01']],
    ['case_sensitive space_change_sensitive', 'a b\n', ['a b\n'], ['a b', 'a  b\n', 'A b\n']],
    ['space_change_sensitive float_tolerance 1e-3', 'a 51.0\n2\n', ['a 51.\n2.\n'], ['a 52.\n2\n', 'a 51.\n2.0.\n']],
    ['space_change_sensitive', 'a b\n', ['A b\n'], ['a b', 'a b\n\n', 'a  b\n']],
  ])('the flags %j have the verdicts of the default validator', (flags, answer, right, wrong) => {
    const files = { 'problem.yaml': { validator_flags: flags }, 'data/secret/1.in': '', 'data/secret/1.ans': answer };
    expectVerdicts(convert(kattis, files).cases[0], right, wrong);
  });

  const groups = data('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2');

  test('a pass-fail problem needs every case, and keeps its limits and secrets', () => {
    const { cases, points } = convert(kattis, {
      'problem.yaml': { limits: { memory: 256 } },
      '.timelimit': '2.5',
      ...groups,
    });
    expect(points.filter(([, worth]) => worth > 0)).toEqual([
      ['secret/b/2', 100, 'sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1'],
    ]);
    expect(cases.map(({ hidden }) => hidden)).toEqual([false, true, true, true, true]);
    expect(cases[0].limits).toMatchObject({ timeMs: 2500, memoryBytes: 256 * 2 ** 20 });
  });

  test("groups have the legacy grader's scores", () => {
    const files = {
      'problem.yaml': { type: 'scoring' },
      'data/testdata.yaml': { on_reject: 'continue', grader_flags: 'ignore_sample' },
      'data/secret/testdata.yaml': { grader_flags: 'accept_if_any_accepted' },
      'data/secret/a/testdata.yaml': { grader_flags: 'min', accept_score: 30 },
      'data/secret/b/testdata.yaml': { grader_flags: 'min', accept_score: 70 },
      ...groups,
    };
    const { points, leftOut } = convert(kattis, files);
    expect([leftOut, points.filter(([, worth]) => worth > 0)]).toEqual([
      [],
      [
        ['secret/a/2', 30, 'secret/a/1'],
        ['secret/b/2', 70, 'secret/b/1'],
      ],
    ]);
    const byBest = convert(kattis, { ...files, 'data/secret/testdata.yaml': { grader_flags: 'max' } });
    expect(byBest.leftOut).toEqual([expect.stringContaining('"secret" takes the max')]);
  });

  test('groups have the scores and needs of the current format', () => {
    const { points, cases } = convert(kattis, {
      'problem.yaml': { problem_format_version: '2025-09', type: 'scoring' },
      'data/secret/a/test_group.yaml': { max_score: 40, full_feedback: true, args: ['-x'] },
      'data/secret/b/test_group.yaml': { max_score: 60, score_aggregation: 'sum', require_pass: 'secret/a' },
      'data/secret/b/1.yaml': { hint: 'Think big.' },
      'data/secret/b/1.files/table.txt': '',
      ...groups,
    });
    expect(points.slice(2)).toEqual([
      ['secret/a/2', 40, 'secret/a/1'],
      ['secret/b/1', 30, 'secret/a/2'],
      ['secret/b/2', 30, 'secret/a/2'],
    ]);
    expect(cases.slice(2, 4)).toMatchObject([
      { hidden: false, args: ['-x'] },
      { hidden: true, hint: 'Think big.', files: [{ name: 'table.txt' }] },
    ]);
  });

  test('an interactive problem is named, and gives no case', () => {
    const { cases, leftOut } = convert(kattis, { 'problem.yaml': { validation: 'custom interactive' }, ...groups });
    expect([cases, leftOut]).toEqual([[], [expect.stringContaining('interactive')]]);
  });
});

test('the keys that importing needs are written out again, as for a kit', () => {
  const keys = {
    name: 'a',
    io: 'pipe',
    input: { exactly: '1\r\n2' },
    expect: '3',
    compare: { as: 'text', tolerance: [0.1, '1%'] },
  };
  const { cases, defaults } = parseSpec(JSON.stringify({ cases: [keys] }), 'spec.yaml');
  expect(serialiseCase(cases[0], defaults, { expected: ({ text }) => text })).toEqual(keys);
  expect(() => parseSpec(JSON.stringify({ cases: [{ ...keys, io: 'terminal' }] }), 'spec.yaml')).toThrow(
    'add "io: pipe"',
  );
});

describe('regular expressions', () => {
  test('one of JavaScript finds just what it found there', () => {
    const pieces = [
      'a',
      '.',
      '\\s',
      '\\d',
      '\\A',
      '\\/',
      '\\u0061',
      '[^]',
      '[[:a]',
      '[\\w.]',
      '[^a]',
      '(?<n>a|1)',
      '*',
      '?',
      '{1,2}',
      '^',
      '$',
      '\\b',
      '|',
      '\n',
    ];
    const textOf = (parts) => fc.array(fc.constantFrom(...parts), { maxLength: 5 }).map((each) => each.join(''));
    const agrees = (source, text) => {
      const translated = /[*?}][*{]|^[*?{]|[|^$b][*?{]|\?\?\?|[*}]\?\?|n>.*n>/s.test(source)
        ? undefined
        : fromJavaScript(source);
      fc.pre(translated !== undefined);
      expect(RE2JS.compile(translated, RE2JS.DOTALL).matcher(text).find()).toBe(new RegExp(source).test(text));
    };
    fc.assert(fc.property(textOf(pieces), textOf([...'aA1 \n\r/[:']), agrees), { seed: 25, numRuns: 400 });
  });

  test('one that RE2 would read otherwise is declined', () => {
    expect(['(a)\\1', 'a(?=b)'].map(fromJavaScript)).toEqual([undefined, undefined]);
    expect(['(a)\\1', 'a+?', '[[=a=]]', '('].map((each) => fromPosix(each, {}))).toEqual(Array(4).fill(undefined));
  });
});
