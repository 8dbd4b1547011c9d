import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DOUBLER, folder, grade as gradeWith, read, verdicts, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

// The sandbox plays no part in these, and takes longer to set up than they do to run.
const grade = (cwd) => gradeWith(cwd, ['--sandbox', 'none']);
const SUBMISSION = DOUBLER.spec.submission;
const COLOURS = 'printf "Line: "; read n; head -n $n "colours.txt"\n';
const colours = (keys, files) =>
  folder({
    'spec.yaml': { submission: SUBMISSION, cases: [{ name: 'a', input: [1], expect: 'Line: 1\nred\n' }], ...keys },
    'class/a/main.sh': COLOURS,
    ...files,
  });

describe('a reference that needs a file which students do not get', () => {
  test.each([
    ['program', { program: 'sh ref.sh' }, { 'ref.sh': COLOURS, 'colours.txt': 'red\n' }, 'colours.txt'],
    ['solution', { solution: 'ref' }, { 'ref/main.sh': COLOURS, 'ref/colours.txt': 'red\n' }, 'ref/colours.txt'],
  ])('stops grade and doctor, as a %s, with the key that fixes it', async (_, keys, files, path) => {
    const cwd = colours(keys, files);
    const fix = `files: { "colours.txt": "${path}" }`;
    expect(await grade(cwd)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(fix) });
    expect(await warmNim(['doctor', 'spec.yaml'], { cwd })).toMatchObject({
      exitCode: 2,
      stdout: expect.stringContaining(fix),
    });
    appendFileSync(join(cwd, 'spec.yaml'), fix);
    expect((await grade(cwd)).students.a.score).toBe(1);
  });

  test('stops nothing where students bring their own', async () => {
    const cwd = colours(
      { program: 'sh ref.sh' },
      { 'ref.sh': COLOURS, 'colours.txt': 'red\n', 'class/a/colours.txt': 'red\n' },
    );
    expect((await grade(cwd)).students.a.score).toBe(1);
  });

  test('stops grade even where its source does not show the name', async () => {
    const cwd = colours(
      { program: 'sh ref.sh' },
      { 'ref.sh': COLOURS.replace('"colours.txt"', 'col*'), colours: 'red\n' },
    );
    expect((await grade(cwd)).stderr).toContain("fails when it is run as a student's files are");
  });
});

describe("a spec that does not run the student's file", () => {
  const doubler = (keys) =>
    folder({
      'spec.yaml': { ...DOUBLER.spec, program: 'sh main.sh', ...keys },
      'main.sh': DOUBLER.right,
      'class/a/main.sh': DOUBLER.wrong,
      'book.csv': 'Student,ID,SIS Login ID,Section,Doubler (1)\nA,1,a,,\n',
    });

  test('is refused where "files" replaces all that is handed in', async () => {
    const cwd = doubler({ files: ['main.sh'] });
    const refusal = {
      exitCode: 2,
      stderr: expect.stringContaining("puts your own main.sh in place of each student's"),
    };
    expect(await grade(cwd)).toMatchObject(refusal);
    expect(await warmNim(['export', 'student', 'spec.yaml'], { cwd })).toMatchObject(refusal);
  });

  test("is not one whose driver replaces the student's, and runs their other file", async () => {
    const cwd = write(doubler({ files: ['main.sh'], program: undefined }), {
      'main.sh': '. ./lib.sh',
      'class/a/lib.sh': DOUBLER.right,
    });
    expect((await grade(cwd)).students.a.score).toBe(3);
  });

  test('draws a warning from every command where an empty submission passes', async () => {
    const cwd = doubler({ files: ['main.sh'], submission: { run: 'sh main.sh' } });
    const commands = ['grade spec.yaml class', 'export book.csv', 'export student spec.yaml', 'doctor spec.yaml'];
    for (const command of commands) {
      const { stdout, stderr } = await warmNim(command.split(' '), { cwd });
      expect(stdout + stderr, command).toContain('An empty submission passes every case');
    }
  });

  test('is refused where the command fails on the same file of the reference', async () => {
    const cwd = doubler({ submission: { ...SUBMISSION, run: 'sh mian' } });
    expect((await grade(cwd)).stderr).toContain("fails when it is run as a student's files are");
  });
});

test('a case costs no points while the reference passes it only now and then', async () => {
  const cwd = folder();
  // Like a random one, but sure to pass at first.
  const lucky = `echo >> ${cwd}/runs; [ $(wc -l < ${cwd}/runs) -lt 9 ] && echo heads || echo tails`;
  write(cwd, {
    'spec.yaml': { program: lucky, submission: SUBMISSION, cases: [{ name: 'toss', expect: 'heads' }] },
    // However busy the machine, the reference is run as often as the class is.
    ...Object.fromEntries([...'abcdefgh'].map((id) => [`class/${id}/main.sh`, 'echo tails'])),
  });
  expect(await grade(cwd)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/the reference does not repeat itself:\n {2}toss: wrong-output/),
  });
});

describe('a program that ends only on ^D', () => {
  const UNTIL_ZERO = 's=0; while read n && [ $n != 0 ]; do s=$((s + n)); done; echo $s';
  const UNTIL_END = UNTIL_ZERO.replace(' && [ $n != 0 ]', '');
  const adder = (reference) =>
    folder({
      'spec.yaml': { solution: 'ref.sh', submission: SUBMISSION, cases: [{ name: 'a', input: [2, 0], contains: [2] }] },
      'ref.sh': reference,
      'class/endless/main.sh': UNTIL_END,
      'class/right/main.sh': UNTIL_ZERO,
    });

  test('wants more input where the reference needs none: in grade, in test and in the kit', async () => {
    const cwd = adder(UNTIL_ZERO);
    const { students } = await grade(cwd);
    expect([verdicts(students.endless), verdicts(students.right)]).toEqual([['wants-more-input'], ['passed']]);
    await warmNim(['export', 'student', 'spec.yaml'], { cwd });
    for (const spec of ['spec.yaml', 'student-kit/spec.yaml']) {
      expect((await warmNim(['test', spec, '--submission', 'class/endless'], { cwd })).stdout).toContain(
        'wants-more-input',
      );
    }
  });

  test('passes where the reference reads to the end too', async () => {
    expect((await grade(adder(UNTIL_END))).students.endless.score).toBe(1);
  });
});

test('the kit says what it leaves out, and which file of a hidden case it holds', async () => {
  const [two, five] = DOUBLER.spec.cases;
  const cwd = folder({
    'spec.yaml': { ...DOUBLER.spec, files: ['data.txt'], cases: [two, { ...five, points: 3, hidden: true }] },
    'data.txt': '',
    'main.sh': DOUBLER.right,
  });
  expect((await warmNim(['export', 'student', 'spec.yaml'], { cwd })).stderr).toContain(
    'data.txt serves a hidden case as well',
  );
  const { stdout } = await warmNim(['test', 'student-kit/spec.yaml', '--submission', 'main.sh'], { cwd });
  expect(stdout).toContain('Score: 1/1.\nNot run here: 1 hidden case, worth 3 more points in grading.');
  expect(read(cwd, 'student-kit/spec.yaml')).not.toContain('five');
});
