import { expect, test } from 'vitest';
import { gradeAll } from '../support/handling.js';
import { need } from '../support/needs.js';

test('Java works in a package that the assignment does not have', async (context) => {
  need(context, 'javac');
  const source =
    '\ufeffpackage lab1;\npublic class Main { public static void main(String[] a) { System.out.print("Name? "); System.out.println("Hi " + new java.util.Scanner(System.in).nextLine()); } }';
  const submission = { files: ['Main.java'], build: 'javac Main.java', run: 'java Main' };
  expect((await gradeAll(submission, { 'a/src/lab1/Main.java': source })).scores).toEqual({ a: 1 });
});

test("C's habits are named", async (context) => {
  need(context, 'gcc');
  const body = 'char n[9]; printf("Name? "); scanf("%s", n); printf("Hi %s\\n", n);';
  const { students } = await gradeAll(
    { files: ['main.c'], build: 'gcc main.c', run: './a.out' },
    {
      'void/main.c': `#include <stdio.h>\nvoid main() { ${body} }`,
      'conio/main.c': `#include <conio.h>\nint main() { return 0; }`,
      // As musl does by itself.
      'held/main.c': `#include <stdio.h>\nint main() { setvbuf(stdout, 0, _IOFBF, 99); ${body} return 0; }`,
      'window/main.c': `#include <stdio.h>\nint main() { ${body} getchar(); printf("Press Enter"); getchar();\nreturn 0; }\n`,
    },
  );
  expect(Object.fromEntries(Object.entries(students).map(([id, { doubts }]) => [id, doubts]))).toEqual({
    void: [expect.stringContaining('main.c:2: "void main()"'), expect.anything()],
    conio: [expect.stringContaining('"conio.h" exists only on Windows')],
    held: [expect.stringContaining('Call fflush(stdout)')],
    window: [expect.stringContaining('only to keep a window open')],
  });
});

test('C from the folders src and include still finds its header', async (context) => {
  need(context, 'gcc');
  const { scores } = await gradeAll(
    { files: ['main.c', 'lab.h'], build: 'gcc main.c -o main', run: './main' },
    {
      'a/src/main.c':
        '#include "../include/lab.h"\nint main(void) { char s[9]; printf("Name? "); scanf("%s", s); printf("Hi %s\\n", s); }\n',
      'b/main.c': '',
      'a/include/lab.h': '#include <stdio.h>\n',
    },
  );
  expect(scores).toEqual({ a: 1, b: 0 });
});
