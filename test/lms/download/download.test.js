import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openDownload } from '../../../src/lms/download/download.ts';
import { collect } from '../../../src/lms/submission/collect.ts';
import { submissionAt } from '../../../src/lms/submission/submission.ts';
import { noticeText, textsOn } from '../../../src/notices/notice.ts';
import { LAYOUTS, patched, zip } from '../../support/downloads.js';
import { folder } from '../../support/nim.js';
import { readingOptions } from '../../support/reading.js';

const contents = ({ files }) => Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path, 'utf8')]));

async function readClass(files, { zipped, required, ...more } = {}) {
  const path = zipped ? join(folder({ 'class.zip': await zip(files) }), 'class.zip') : folder(files);
  const settings = readingOptions(required, more);
  const download = await openDownload(path, settings);
  const students = [];
  for (const { id, name, late, ...rest } of download.submissions) {
    const collected = await collect(rest, settings);
    students.push({ id, name, late, source: collected.problem?.code ?? contents(collected)['proj02.py'] });
  }
  download.close();
  return { ...download, students };
}

const readOne = async (files, required, more) => collect(submissionAt(folder(files)), readingOptions(required, more));

const STUDENTS = [
  { id: '4821', name: 'Student One - Two', source: 'a' },
  { id: '4822', name: 'Élève Zoë', source: 'b' },
  { id: '4823', name: '学生 三', source: 'c' },
];

describe.each([false, true])('zipped: %s', (zipped) => {
  test.each(Object.keys(LAYOUTS))('recognises %s, and takes the latest attempt', async (layout) => {
    const download = await readClass(await LAYOUTS[layout](STUDENTS, 'proj02.py'), { zipped });
    expect([download.layout, download.unassigned]).toEqual([layout.split(' ')[0], []]);
    const named = ({ id, name }) => {
      if (layout.startsWith('plain')) return id;
      return layout === 'canvas' ? name.toLowerCase().replace(/[ -]/g, '') : name;
    };
    expect(download.students.toSorted((a, b) => a.id - b.id)).toEqual(
      STUDENTS.map((each) => ({ ...each, name: named(each), late: false })),
    );
  });

  test('looks inside a folder that wraps the class, and lists what is nobody’s', async () => {
    const files = {
      'week 2/a/proj02.py': 'a',
      'week 2/empty/': '',
      'week 2/notes.txt': '',
      '__MACOSX/x': '',
      'readme.md': '',
    };
    const { students, unassigned } = await readClass(files, { zipped });
    expect(students.map(({ id, source }) => [id, source])).toEqual([
      ['a', 'a'],
      ['empty', 'missing-file'],
    ]);
    expect(unassigned).toEqual(['readme.md', 'week 2/notes.txt']);
  });
});

test('a class of one is not taken for a wrapper', async () => {
  expect((await readClass({ 'a/src/proj02.py': 'a', 'a/notes.txt': '' })).students).toMatchObject([
    { id: 'a', source: 'a' },
  ]);
});

test.each([[['subs/ann.py', 'subs/bob.py']], [['proj_2_4821_ann.py', 'proj_2_4822_bob.py']]])(
  'the class %j is not taken for one student',
  async (names) => {
    expect((await readClass({ [names[0]]: 'a', [names[1]]: 'b' })).students.map(({ source }) => source)).toEqual([
      'a',
      'b',
    ]);
  },
);

test('reads the odd names of Canvas', async () => {
  const { students, unassigned } = await readClass({
    'one_LATE_4821_990317_proj02.py': 'a',
    'team_1_4822_990318_proj02.py': 'b',
    'three_4823_990319_2026_notes.txt': '',
    'four_late_4824_text.html': '',
    'LATE_anon_x7Kq2_990320_proj02.py': 'c',
    'stray.py': '',
  });
  expect(students).toEqual([
    { id: 'x7Kq2', name: 'anon_x7Kq2', late: true, source: 'c' },
    { id: '4824', name: 'four', late: true, source: 'missing-file' },
    { id: '4821', name: 'one', late: true, source: 'a' },
    { id: '4822', name: 'team_1', late: false, source: 'b' },
    { id: '4823', name: 'three', late: false, source: 'missing-file' },
  ]);
  expect(unassigned).toEqual(['stray.py']);
});

test('gives each member of a Gradescope group the submission', async () => {
  const metadata =
    "submission_1:\n  :submitters:\n  - :name: A\n    :sid: '007'\n  - :name: B\n    :email: b@example.edu\n";
  const { students } = await readClass({
    'submission_metadata.yml': metadata,
    'submission_1/proj02.py': 'a',
    'submission_2/proj02.py': 'b',
  });
  expect(students.map(({ id, source }) => [id, source])).toEqual([
    ['007', 'a'],
    ['b@example.edu', 'a'],
    ['2', 'b'],
  ]);
});

test('a flag overrides the layout', async () => {
  const { students } = await readClass({ 'lab_2026_03_a.py': 'a', 'lab_2026_03_b.py': 'b' }, { layout: 'plain' });
  expect(students.map(({ id }) => id)).toEqual(['lab_2026_03_a', 'lab_2026_03_b']);
});

test('work that is only in an earlier attempt is for the teacher to choose', async () => {
  const files = { '1-2 - A - Mar 9, 2026 904 PM/proj02.py': 'a', '1-2 - A - Mar 9, 2026 9:30 PM/notes.txt': '' };
  expect((await readClass(files)).students[0].source).toBe('undecided');
  expect((await readClass(files, { chosen: ['attempt-2026-03-09-21-04/proj02.py'] })).students[0].source).toBe('a');
});

describe('one submission', () => {
  test.each([
    'proj02-1.py',
    'Proj02.PY',
    'proj02 (2).py',
    'proj02.py.txt',
    'proj02.py.py',
    'proj02 - Copy.py',
    'proj02-0b1c2d3e-aaaa-bbbb-cccc-0123456789ab.py',
    'my work/src/proj02.py',
  ])('has %s found, and the guess listed', async (name) => {
    const collected = await readOne({ [name]: 'a', '__MACOSX/._proj02.py': 'junk' });
    expect([contents(collected), textsOn(collected.notices, 'files')]).toEqual([
      { 'proj02.py': 'a' },
      [`Took "${name}" as proj02.py.`],
    ]);
  });

  test('has a zip in a zip opened, and keeps the files beside the one found', async () => {
    const inner = await zip({ 'hw/proj02.py': 'a', 'hw/lib/helper.py': 'b' });
    const collected = await readOne({ 'outer.zip': await zip({ 'inner.zip': inner }) });
    expect(contents(collected)).toEqual({ 'proj02.py': 'a', 'lib/helper.py': 'b' });
    expect(textsOn(collected.notices, 'files')).toHaveLength(3);
  });

  test.each([
    [['a/proj02.py', 'b/proj02.py']],
    [['proj02.py', 'proj02 (2).py']],
    [['proj02.py', 'final/proj02.py']],
    [['proj02-1.py', 'proj02-2.py']],
  ])('is undecided between different files %j, until one is chosen', async (names) => {
    const files = { [names[0]]: 'a', [names[1]]: 'b' };
    expect((await readOne(files)).problem).toMatchObject({ code: 'undecided', facts: { candidates: names } });
    expect(contents(await readOne(files, undefined, { chosen: [names[1]] }))).toEqual({ 'proj02.py': 'b' });
    expect(contents(await readOne({ ...files, [names[1]]: 'a' }))).toMatchObject({ 'proj02.py': 'a' });
  });

  test('prefers the very name at the top to a backup below, and says so', async () => {
    const collected = await readOne({ 'proj02.py': 'new', 'old/proj02.py': 'old' });
    expect([contents(collected)['proj02.py'], textsOn(collected.notices, 'files')]).toEqual([
      'new',
      ['Passed over "old/proj02.py", a different proj02.py.'],
    ]);
  });

  test.each([
    [
      ['nim.py', 'report.pdf'],
      'misnamed-file',
      'The submission holds "nim.py" and "report.pdf". To grade one, choose it in `nim review`, or put it in overrides.csv with the item "file" and the value "nim.py". To count it as missing, give "total" the value ok.',
    ],
    [['report.pdf'], 'missing-file', 'The submission holds "report.pdf".'],
    [
      [...'abcdefghijklmn'],
      'missing-file',
      'The submission holds "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l" and 2 more.',
    ],
    [[], 'missing-file', 'The submission is empty.'],
  ])('that lacks the file and holds %j is a %s, and says what was there', async (names, code, text) => {
    const { problem } = await readOne(Object.fromEntries(names.map((name) => [name, ''])));
    expect([problem.code, noticeText(problem)]).toEqual([code, `There is no proj02.py. ${text}`]);
  });

  test.each(['lab-1.py', 'lab-1-1.py', 'lab-1 (2).py'])(
    'keeps a number that is part of the name asked for, in %s',
    async (name) => {
      expect(contents(await readOne({ [name]: 'a' }, ['lab-1.py']))).toEqual({ 'lab-1.py': 'a' });
      const fromCanvas = { ...submissionAt(folder({ [name]: 'a' })), naming: 'numbered' };
      expect(
        contents(await collect(fromCanvas, readingOptions(['*.py'], { commands: { run: 'python3 lab-1.py' } }))),
      ).toEqual({ 'lab-1.py': 'a' });
    },
  );

  test('keeps required names apart that differ by a number', async () => {
    expect(contents(await readOne({ 'part.py': 'a', 'part-1.py': 'b' }, ['part.py', 'part-1.py']))).toEqual({
      'part.py': 'a',
      'part-1.py': 'b',
    });
  });

  test('is found by a glob, without the binaries of another machine', async () => {
    const files = { 'hw/a.c': 'a', 'hw/b.c': 'b', 'hw/a.out': Buffer.from('cffaedfe', 'hex') };
    expect(contents(await readOne(files, ['*.c'], { commands: { build: 'make', run: './a.out' } }))).toEqual({
      'a.c': 'a',
      'b.c': 'b',
    });
    expect((await readOne({ 'x/a.c': 'a', 'y/a.c': 'b' }, ['*.c'])).problem.code).toBe('undecided');
  });

  test("from Canvas has its helper files' numbers undone, but not the student's own", async () => {
    const files = {
      'proj02-1.py': 'open("data-1.txt")',
      'helper-2.py': '',
      'data-1.txt': '',
      'part-1.md': '',
      'part-2.md': '',
    };
    const collected = await collect({ ...submissionAt(folder(files)), naming: 'numbered' }, readingOptions());
    expect(Object.keys(contents(collected)).sort()).toEqual([
      'data-1.txt',
      'helper.py',
      'part-1.md',
      'part-2.md',
      'proj02.py',
    ]);
  });
});

describe('an untrusted archive', () => {
  test('has no path or link lead out of its folder', async () => {
    const files = {
      'proj02.py': 'a',
      'XX/XX/escaped': 'x',
      XXYescaped2: 'x',
      link: ['/etc/passwd', { mode: 0o120777 }],
    };
    const settings = readingOptions();
    const collected = await collect(
      submissionAt(folder({ 'hw.zip': patched(patched(await zip(files), 'XXY', '..\\'), 'XX/', '../') })),
      settings,
    );
    expect(contents(collected)).toEqual({ 'proj02.py': 'a' });
    expect(textsOn(collected.notices, 'files').filter((guess) => guess.startsWith('Left out'))).toHaveLength(3);
    expect(existsSync(join(settings.spare(), '../../escaped'))).toBe(false);
  });

  test("unpacked, has no link followed to another student's work", async () => {
    const path = folder({ 'a/proj02.py': 'a', 'b/': '', 'c/src/main.py': 'c' });
    symlinkSync('../a/proj02.py', join(path, 'b/proj02.py'));
    symlinkSync('src/main.py', join(path, 'c/proj02.py'));
    const settings = readingOptions();
    const [, b, c] = await Promise.all(
      (await openDownload(path, settings)).submissions.map((each) => collect(each, settings)),
    );
    expect([b.problem.code, contents(c)['proj02.py']]).toEqual(['missing-file', 'c']);
  });

  test('of a kind that we cannot open is no zero', async () => {
    expect((await readOne({ 'hw.rar': 'Rar!' })).problem.code).toBe('undecided');
  });
});
