import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { folder, grade } from '../support/nim.js';

test('a file that compiles and that the grammar cannot read holds the grade, and one that does not compile earns nothing', async (context) => {
  need(context, 'gcc');
  const checks = [
    { name: 'No goto', forbid: 'goto', points: 1 },
    { name: 'Loops', require: 'while' },
    { name: 'No ternary', query: '((conditional_expression) (#set! message "Use if."))', penalty: 1 },
  ];
  const submission = { files: ['main.c'], build: 'gcc main.c', run: './a.out' };
  const { students } = await grade(
    folder({
      'spec.yaml': { submission, cases: [{ name: 'a', exit: 0 }], checks },
      'class/plain/main.c': 'int main() { goto end; end: return 1 ? 0 : 1; }\n#include <string.h>  \n#define N 3  ',
      'class/macros/main.c': '#define END }\nint main() { goto end; end: return 0; END\n',
      'class/broken/main.c': 'int main() { while (1) {\n',
    }),
  );
  const scores = (id) => students[id].checks.map(({ score }) => score);
  expect(['plain', 'macros', 'broken'].map(scores)).toEqual([
    [0, 0, -1],
    [1, 1, 0],
    [0, 0, 0],
  ]);
  expect(students.plain.checks[2].findings).toEqual([{ file: 'main.c', line: 1, message: 'Use if.' }]);
  expect(students.macros.score).toBeNull();
  expect(students.macros.checks[2].findings).toEqual([expect.objectContaining({ file: 'main.c', review: true })]);
});
