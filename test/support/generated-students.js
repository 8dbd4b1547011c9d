// Makes up an assignment, and students who rewrite its reference or slip in one place, in each of the five languages.
import fc from 'fast-check';
import { expect } from 'vitest';
import { need } from './needs.js';
import { folder, grade, write } from './nim.js';
import { warmNim } from './warm.js';

const VARIABLES = [
  ['n', 'i', 'total'],
  ['value', 'index', 'found'],
  ['size', 'k', 'result'],
  ['upto', 'step', 'limit2'],
];

/** All are the same sum, and round differently. */
const ARITHMETIC = [
  (x, a, b, c) => `${x} * ${a} / ${b} + ${c}`,
  (x, a, b, c) => `${c} + ${x} * (${a} / ${b})`,
  (x, a, b, c) => `(${x} * ${a} + ${c} * ${b}) / ${b}`,
  (x, a, b, c) => `${x} / ${b} * ${a} + ${c}`,
];

/** Each changes something that a case looks at. Those with `languages` mean nothing in the others. */
const SLIPS = {
  'a constant': { change: (plan) => ({ offset: plan.offset + 1 }) },
  'a millionth': { change: () => ({ factor: '1.000001' }) },
  'a boundary': { change: () => ({ compares: '>=' }) },
  'a loop’s start': { change: () => ({ from: 0 }) },
  'a warning for all': { change: () => ({ warnsBelow: 1000 }) },
  'no warning': { change: () => ({ warnsBelow: -1000 }) },
  'a word': { change: () => ({ label: 'Counted' }) },
  'a decimal for a count': { change: () => ({ countsInDecimals: true }), languages: ['Python', 'Java'] },
  'a number for a truth': { change: () => ({ answersInNumbers: true }), languages: ['Python', 'Java', 'JavaScript'] },
};

/** The parts of a program that are written alike in every language. */
function partsOf(plan) {
  const [n, i, total] = VARIABLES[plan.names];
  const decimal = (number) => number.toFixed(1);
  const sum = ARITHMETIC[plan.arithmetic](n, ...[plan.times, plan.over, plan.offset].map(decimal));
  // The calls have a variable of the name `limit` too.
  const limit = plan.hasGlobal ? 'limit' : `${plan.limit}`;
  return {
    ...plan,
    n,
    i,
    total,
    sum: plan.factor ? `(${sum}) * ${plan.factor}` : sum,
    isBig: `${n} ${plan.compares} ${limit}`,
  };
}

const braceLoop = ({ n, i, total, from, every }, type) =>
  `${type} ${total} = 0; for (${type} ${i} = ${from}; ${i} <= ${n}; ${i}++) if (${i} % ${every} == 0) ${total}++; return ${total};`;

function cFamily(file, compiler, head, say, main) {
  return {
    tools: [compiler],
    submission: { files: [file], build: `${compiler} ${file} -o main`, run: './main' },
    declare: (value) => `int limit = ${value};`,
    files: (p) => ({
      ...(p.hasHelper && { 'helper.h': `static double work(double ${p.n}) { return ${p.sum}; }\n` }),
      [file]: `${head}
${p.hasHelper ? '#include "helper.h"' : ''}
${p.hasGlobal ? `int limit = ${p.limit};` : ''}
double scale(double ${p.n}) { return ${p.hasHelper ? `work(${p.n})` : p.sum}; }
int multiples(int ${p.n}) { ${braceLoop(p, 'int')} }
bool is_big(int ${p.n}) { return ${p.isBig}; }
void alert(int ${p.n}) { if (${p.n} < ${p.warnsBelow}) ${say('"negative"')} }
int main(void) { int ${p.n} = 0; ${main(p)} return 0; }
`,
    }),
  };
}

export const LANGUAGES = {
  Python: {
    tools: ['python3'],
    submission: { files: ['lab.py'], run: 'python3 lab.py' },
    declare: (value) => `limit = ${value}`,
    files: (p) => ({
      ...(p.hasHelper && { 'helper.py': `def work(${p.n}):\n    return ${p.sum}\n` }),
      'lab.py': `${p.hasHelper ? 'from helper import work' : ''}
${p.hasGlobal ? `limit = ${p.limit}` : ''}
def scale(${p.n}):
    return ${p.hasHelper ? `work(${p.n})` : p.sum}
def multiples(${p.n}):
    ${p.total} = ${p.countsInDecimals ? '0.0' : '0'}
    for ${p.i} in range(${p.from}, ${p.n} + 1):
        ${p.total} += ${p.i} % ${p.every} == 0
    return ${p.total}
def is_big(${p.n}):
    return ${p.answersInNumbers ? `int(${p.isBig})` : p.isBig}
def alert(${p.n}):
    if ${p.n} < ${p.warnsBelow}:
        print("negative")
${[
  'if __name__ == "__main__":',
  `${p.n} = int(input("Number: "))`,
  `print("${p.label}", int(multiples(${p.n})), scale(${p.n}))`,
]
  .slice(Number(p.isAtTopLevel))
  .join(p.isAtTopLevel ? '\n' : '\n    ')}
`,
    }),
  },
  JavaScript: {
    tools: [],
    submission: { files: ['lab.js'], run: 'node lab.js' },
    declare: (value) => `const limit = ${value};`,
    files: (p) => ({
      ...(p.hasHelper && { 'helper.js': `exports.work = (${p.n}) => ${p.sum};\n` }),
      'lab.js': `${p.hasHelper ? "const { work } = require('./helper.js');" : ''}
${p.hasGlobal ? `let limit = ${p.limit};` : ''}
function scale(${p.n}) { return ${p.hasHelper ? `work(${p.n})` : p.sum}; }
const multiples = (${p.n}) => { ${braceLoop(p, 'let')} };
function is_big(${p.n}) { return ${p.answersInNumbers ? `Number(${p.isBig})` : p.isBig}; }
function alert(${p.n}) { if (${p.n} < ${p.warnsBelow}) console.log('negative'); }
${p.isAtTopLevel ? '' : 'if (require.main === module) {'}
const lines = require('readline').createInterface({ input: process.stdin, output: process.stdout });
lines.question('Number: ', (text) => { console.log('${p.label}', multiples(+text), scale(+text)); lines.close(); });
${p.isAtTopLevel ? '' : '}'}
`,
    }),
  },
  Java: {
    tools: ['javac'],
    submission: { files: ['Lab.java'], build: 'javac Lab.java', run: 'java Lab' },
    declare: (value) => `int limit = ${value};`,
    prefix: 'Lab.',
    files: (p) => ({
      ...(p.hasHelper && {
        'Helper.java': `class Helper { static double work(double ${p.n}) { return ${p.sum}; } }\n`,
      }),
      'Lab.java': `public class Lab {
  ${p.hasGlobal ? `static int limit; static { limit = ${p.limit}; }` : ''}
  public static double scale(double ${p.n}) { return ${p.hasHelper ? `Helper.work(${p.n})` : p.sum}; }
  public static ${p.countsInDecimals ? 'double' : 'int'} multiples(int ${p.n}) { ${braceLoop(p, 'int')} }
  public static ${p.answersInNumbers ? 'int' : 'boolean'} is_big(int ${p.n}) { return ${p.isBig}${p.answersInNumbers ? ' ? 1 : 0' : ''}; }
  public static void alert(int ${p.n}) { if (${p.n} < ${p.warnsBelow}) System.out.println("negative"); }
  public static void main(String[] args) {
    System.out.print("Number: ");
    int ${p.n} = new java.util.Scanner(System.in).nextInt();
    System.out.println("${p.label} " + (int) multiples(${p.n}) + " " + scale(${p.n}));
  }
}
`,
    }),
  },
  C: cFamily(
    'lab.c',
    'gcc',
    '#include <stdbool.h>\n#include <stdio.h>',
    (text) => `puts(${text});`,
    ({ n, label }) =>
      `printf("Number: "); scanf("%d", &${n}); printf("${label} %d %.17g\\n", multiples(${n}), scale(${n}));`,
  ),
  'C++': cFamily(
    'lab.cpp',
    'g++',
    '#include <iostream>',
    (text) => `std::cout << ${text} << "\\n";`,
    ({ n, label }) =>
      `std::cout.precision(17); std::cout << "Number: "; std::cin >> ${n}; std::cout << "${label} " << multiples(${n}) << " " << scale(${n}) << "\\n";`,
  ),
};

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const assignments = fc.record({
  times: fc.constantFrom(2, 4, 5, 8),
  // No argument is a multiple of these, so that the results have many digits.
  over: fc.constantFrom(7, 11, 13),
  offset: between(1, 40),
  every: between(2, 5),
  limit: between(5, 50),
});
const styles = fc.record({
  names: between(0, VARIABLES.length - 1),
  arithmetic: between(1, ARITHMETIC.length - 1),
  hasHelper: fc.boolean(),
  hasGlobal: fc.boolean(),
  isAtTopLevel: fc.boolean(),
});

/** Records a reference, and grades `count` students who keep its meaning and as many who do not. */
export async function expectFairGrades(context, name, { seed, count }) {
  const { tools, submission, declare, prefix = '', files } = LANGUAGES[name];
  need(context, ...tools);
  const [assignment] = fc.sample(assignments, { seed, numRuns: 1 });
  const reference = { ...assignment, names: 0, arithmetic: 0, from: 1, compares: '>', warnsBelow: 0, label: 'Count' };
  const sampled = fc.sample(styles, { seed, numRuns: 2 * count });
  const slips = Object.entries(SLIPS).filter(([, { languages = [name] }]) => languages.includes(name));
  const chosen = fc.sample(fc.shuffledSubarray(slips, { minLength: slips.length }), { seed, numRuns: 1 })[0];
  const students = sampled.map((style, index) => {
    const [slip, { change } = {}] = index < count ? [] : chosen[index % chosen.length];
    // The first does all that a rewrite may.
    const all = index === 0 && { hasHelper: true, hasGlobal: true, isAtTopLevel: true };
    return { id: `s${index}`, slip, plan: { ...reference, ...style, ...all, ...change?.(reference) } };
  });

  const { limit } = assignment;
  const made = [
    'scale(37)',
    'scale(-40)',
    'multiples(limit)',
    `is_big(${limit})`,
    `is_big(${limit + 1})`,
    'alert(-1)',
    'alert(1)',
  ];
  const calls = [declare(limit + 100), ...made.map((call) => prefix + call)].map((call) => `>>> ${call}\n`).join('');
  const cwd = folder({
    'spec.yaml': {
      submission,
      solution: 'solution',
      limits: { time: '30s' },
      cases: [
        { name: 'calls', calls },
        { name: 'dialogue', input: [37] },
      ],
    },
  });
  const hand = (path, plan) => write(`${cwd}/${path}`, files(partsOf(plan)));
  hand('solution', reference);
  for (const { id, plan } of students) hand(`class/${id}`, plan);
  const recorded = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect(recorded.exitCode, recorded.stdout + recorded.stderr).toBe(0);

  const { students: results, stderr } = await grade(cwd, ['--sandbox', 'none']);
  const found = students.map(({ id, slip = 'none', plan }) => {
    const { score, cases } = results?.[id] ?? {};
    const isFair = slip === 'none' ? score === 2 : score === 0 || score === 1;
    return isFair
      ? []
      : { slip, plan, score, said: cases?.map(({ message, mismatch }) => message ?? mismatch?.diagnosis) ?? stderr };
  });
  expect(found.flat()).toEqual([]);
}
