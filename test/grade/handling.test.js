// Working code that our machine or our handling could fail: it works, or its cause is named.

import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { inClass } from '../support/classes.js';
import { CASES, gradeAll } from '../support/handling.js';
import { need } from '../support/needs.js';
import { folder, grade, read } from '../support/nim.js';

test('Python works however it was saved or named', async (context) => {
  need(context, 'python3');
  const main = '# café\nfrom shapes import hi\nhi(input("Name? "))\n';
  const shapes = 'def hi(name): print("Hi", name)\n';
  const { scores, students, stdout, cwd } = await gradeAll(
    { files: ['main.py', 'shapes.py'], run: 'python3 main.py' },
    {
      'capital/main.py': main.replace('shapes', 'Shapes'),
      'capital/Shapes.py': shapes,
      'latin/main.py': iconv.encode(main, 'windows-1252'),
      'latin/shapes.py': iconv.encode(shapes, 'utf-16'),
      'library/main.py': `import winsound\n${main}`,
      'library/shapes.py': shapes,
      'logic/main.py': main,
      'logic/shapes.py': shapes.replace('Hi', 'Bye'),
    },
  );
  expect(scores).toEqual({ capital: 1, latin: 1, library: null, logic: 0 });
  expect([students.library.review, students.logic.review]).toEqual([
    [expect.stringContaining('main.py:1: The module "winsound"')],
    [],
  ]);
  expect(stdout).toContain('library: main.py:1: The module');
  expect(read(cwd, 'nim-results/feedback/library.html')).toContain('The module &quot;winsound&quot; was not found');
});

test('a script works with CRLF and a BOM', async () => {
  const script = '\ufeff#!/bin/sh\r\nprintf "Name? "; read n\r\necho "Hi $n"\r\n';
  expect((await gradeAll({ files: ['main.sh'], run: './main.sh' }, { 'a/main.sh': script })).scores).toEqual({ a: 1 });
});

test('a file that is chosen from an earlier attempt is doubted only if we renamed it', async () => {
  const attempts = (id, file) => ({
    [`Lab_${id}_attempt_2026-03-08-09-00-00_${file}`]: 'exit 3\n',
    [`Lab_${id}_attempt_2026-03-09-09-00-00_notes.txt`]: '',
  });
  const cwd = folder({
    'spec.yaml': { submission: { files: ['main.sh'], run: 'sh main.sh' }, cases: CASES },
    ...inClass({ ...attempts('ann', 'lab.sh'), ...attempts('bob', 'main.sh') }),
    'nim-results/overrides.csv':
      'student,item,value\nann,file,attempt-2026-03-08-09-00-00/lab.sh\nbob,file,attempt-2026-03-08-09-00-00/main.sh\n',
  });
  const { ann, bob } = (await grade(cwd)).students;
  expect([ann.doubts, bob.doubts, bob.score]).toEqual([
    ['The failure may follow from how we took the files. We ran "lab.sh" as "main.sh".'],
    undefined,
    0,
  ]);
});
