import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSpec } from '../../src/spec/load.ts';
import { need } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';

const load = (files, check) => () =>
  parseSpec(
    `submission: { files: ${files}, run: x }\ncases: [{ name: a, exit: 0 }]\nchecks:\n  - { name: Style, ${check} }\n`,
    join(folder(), 'spec.yaml'),
  );

test.each([
  [
    '[main.rb]',
    'rule: [line-length, header]',
    /:4:40: The rule "header" reads only Python, Java, C, C\+\+ and JavaScript, so it cannot apply to main\.rb\./,
  ],
  ['["src/*.go"]', 'rule: names', /:4:26: The rule "names"/],
  ['["*.{rs,toml}"]', 'forbid-calls: gets', /:4:20: "forbid-calls" reads only Python/],
  ['[main.py]', 'files: Main.kt, require: for', /cannot apply to Main\.kt/],
  ['[main.py]', 'forbid: [for, goto]', /:4:34: "goto" is for C and C\+\+, so it cannot apply to Python\./],
  ['["*.{c,h}"]', 'require: class', /:4:29: "class" is for .* cannot apply to C\./],
  ['[Main.java]', 'rule: section-order', /"section-order" is for .* cannot apply to Java\./],
  ['[a.c]', 'query: "(if_statement (nope))"', /:4:27: This is no query for C, at its line 1, column 16: .*'nope'/],
  ['[a.c]', 'query: "((identifier) @a (#like? @a x))"', /There is no predicate #like\?/],
  ['[a.py]', 'within: f', /This check checks nothing/],
  ['[a.py]', 'within: f, rule: header', /The rule "header" is about whole files/],
  ['[a.c]', 'within: f, forbid-imports: string.h', /An #include is about whole files/],
  ['[a.py]', 'within: "def f", forbid: for', /Write the name of one function/],
  ['[a.rb]', 'naming: snake_case', /"naming" reads only Python/],
  ['[answers.txt]', 'rule: line-length', /no source to read.*answers\.txt/],
])('for the files %s, "%s" is a mistake', (files, check, message) => {
  expect(load(files, check)).toThrow(message);
});

test.each([
  ['[main.js]', 'rule: line-length'],
  ['[main.js]', 'rule: header'],
  ['[stack.h]', 'require: class'],
  ['[main.js, lab.py]', 'rule: header'],
  ['["src/**"]', 'rule: header'],
  ['["*.{py,js}"]', 'rule: header'],
  ['[answers.txt]', 'files: answers.txt, rule: line-length'],
  ['[answers.txt]', 'manual: true'],
])('for the files %s, "%s" is no mistake', (files, check) => {
  expect(load(files, check)().checks).toHaveLength(1);
});

test('where the spec cannot show it, a check that applies to nobody awaits the teacher', async (context) => {
  need(context, 'python3');
  const checks = [
    { name: 'Header', rule: ['line-length', 'header'] },
    { name: 'Misspelt', files: 'mian.sh', rule: 'line-length' },
    { name: 'Notes', files: 'notes.txt', rule: 'line-length' },
  ];
  const cwd = folder({
    'spec.yaml': { submission: { run: 'sh main.sh' }, cases: [{ name: 'a', exit: 0 }], checks },
    'class/a/main.sh': 'true\n',
    'class/a/notes.txt': 'Done.\n',
    'class/b/main.sh': 'false\n',
  });
  const { students, exitCode, stderr } = await grade(cwd);
  expect([students.a, students.b].map((result) => result.checks.map(({ score }) => score))).toEqual([
    [null, null, 1],
    [null, null, 0],
  ]);
  expect(exitCode).toBe(1);
  expect(stderr).toContain(`The check "Misspelt" could be applied to nobody's files`);
});
