import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openDownload } from '../../../src/lms/download/download.ts';
import { collect } from '../../../src/lms/submission/collect.ts';
import { adviceOnName, earlierNames } from '../../../src/lms/submission/locate.ts';
import { folder } from '../../support/nim.js';
import { readingOptions } from '../../support/reading.js';

/** The layout, and each student with the text of the file that would be graded. */
async function readClass(files, file = 'main.py') {
  const options = readingOptions([file]);
  const { layout, submissions } = await openDownload(folder(files), options);
  const students = [];
  for (const submission of submissions) {
    const { problem, files: found } = await collect(submission, options);
    const source = problem?.code ?? readFileSync(found.find(({ name }) => name === file).path, 'utf8');
    students.push([submission.id, submission.name, ...(submission.aliases ?? []), source]);
  }
  return [layout, ...students];
}

describe('D2L', () => {
  test.each([
    ['28 February, 2026 1104 PM', '9 March, 2026 1204 AM', '9 March, 2026 904 AM'],
    ['Dec 31, 2025 11:04 PM', 'Mar 9, 2026 1104 AM', 'Mar 9, 2026 1204 PM'],
    ['Monday, March 9, 2026 904 AM', 'Monday, March 9, 2026 104 PM', 'Thursday, April 2, 2026 104 AM'],
    ['28 févr. 2026 23 h 04', '9 mars 2026 9 h 04', '1 avril 2026 8 h 00'],
    ['9 de enero de 2026 904 p. m.', '9 de abril de 2026 1104 a. m.', '9 de abril de 2026 104 p. m.'],
    ['2026-02-28 2304', '2026-03-09 0904', '2026-03-09 2026'],
    ['2026年2月28日 下午 1104', '2026年3月9日 上午 1104', '2026年3月9日 下午 104'],
    ['28.02.2026 2304', '09.03.2026 2104', '01.04.2026 0800'],
    ['2-28-2026 1104 PM', '3-9-2026 904 PM', '4-1-2026 800 AM'],
  ])('takes the last of %s, %s and %s', async (...dates) => {
    for (const separator of ['/', ' - ']) {
      const files = dates.map((date, index) => [`30418-77120 - Mira Okafor - ${date}${separator}main.py`, `${index}`]);
      expect(await readClass(Object.fromEntries(files))).toEqual(['d2l', ['30418', 'Mira Okafor', '2']]);
    }
  });

  test.each([
    ['9 Foo 2026 904 PM', '1 Bar 2026 904 PM'],
    ['3-9-2026 904 PM', '4-1-2026 904 PM'],
  ])('leaves the choice between %s and %s to the teacher', async (first, second) => {
    const files = {
      [`1-7 - A B - ${first}/main.py`]: 'a',
      [`1-7 - A B - ${second}/main.py`]: 'b',
      [`2-7 - C D - ${first}/main.py`]: 'c',
    };
    expect(await readClass(files)).toEqual(['d2l', ['1', 'A B', 'undecided'], ['2', 'C D', 'c']]);
  });

  test.each([
    ['mokafor - Mira Okafor - ', ['Mira Okafor', 'mokafor']],
    ['mokafor Mira Okafor - ', ['Mira Okafor', 'mokafor']],
    ['N0020417 - Mira Okafor- ', ['Mira Okafor', 'N0020417']],
    ['Anne - Marie Smith - ', ['Anne - Marie Smith']],
    ['de Vries Anna - ', ['de Vries Anna']],
  ])('reads the person in "%s"', async (person, names) => {
    const files = { [`30418-77120 - ${person}Mar 9, 2026 904 PM - a - b.py`]: 'a' };
    expect(await readClass(files, 'a - b.py')).toEqual(['d2l', ['30418', ...names, 'a']]);
  });

  test('is not seen in folders that only begin with a month', async () => {
    const [layout] = await readClass({ '2026-03 - Ann/main.py': 'a', '2026-03 - Bob/main.py': 'b' });
    expect(layout).toBe('plain');
  });
});

describe('Blackboard', () => {
  test.each([
    ['Tentative', 'Nom\u00a0: Mira Okafor (m_okafor)'],
    ['intento', 'Nombre: Mira Okafor (m_okafor)'],
    ['尝试', '名称：Mira Okafor（m_okafor）'],
  ])('is recognised with the word %s', async (word, receipt) => {
    const files = {
      [`Lab 3_m_okafor_${word}_2026-03-08-21-04-55_main.py`]: 'old',
      [`Lab 3_m_okafor_${word}_2026-03-09-21-04-55_main.py`]: 'new',
      [`Lab 3_m_okafor_${word}_2026-03-09-21-04-55.txt`]: `${receipt}\r\n`,
      [`Lab 3_zoe_${word}_2026-03-09-21-04-55_main.py`]: 'z',
    };
    expect(await readClass(files)).toEqual(['blackboard', ['m_okafor', 'Mira Okafor', 'new'], ['zoe', 'zoe', 'z']]);
  });

  test('is not seen in the timestamps that students put in names', async () => {
    const files = {
      'ann_4821_990317_main.py': 'a',
      'ann_4821_990318_log_2026-03-09-21-04-55.txt': '',
      'bob_4822_990319_main.py': 'b',
      'bob_4822_990320_log_2026-03-09-21-04-55.txt': '',
    };
    expect(await readClass(files)).toEqual(['canvas', ['4821', 'ann', 'a'], ['4822', 'bob', 'b']]);
  });
});

describe('Canvas', () => {
  test('has the uploads of a quiz, to any question, given to their students', async () => {
    const files = {
      'okaformira4821_question_55012_990317_main.py': 'a',
      'okaformira4821_question_55013_990318_notes.txt': '',
      'de_vries-lee_anna4822_question_55012_990319_main-1.py': 'b',
      '_4823_question_55012_990320_main.py': 'c',
    };
    expect(await readClass(files)).toEqual([
      'canvas',
      ['4823', '4823', 'c'],
      ['4822', 'de_vries-lee_anna', 'b'],
      ['4821', 'okaformira', 'a'],
    ]);
  });

  test('does not pick between two questions that were answered with one name', async () => {
    const files = { 'ann4821_question_1_990317_main.py': 'a', 'ann4821_question_2_990318_main.py': 'b' };
    expect(await readClass(files)).toEqual(['canvas', ['4821', 'ann', 'undecided']]);
  });

  test("has no quiz seen in a student's own name for a file", async () => {
    const files = { 'ann_4821_990317_question_1_2_a.py': 'a' };
    expect(await readClass(files, 'question_1_2_a.py')).toEqual(['canvas', ['4821', 'ann', 'a']]);
  });

  test.each(['lab-1.test.py', 'lab.test-1.py', 'lab-2 (1).test.py', 'Lab-1.test.py.txt'])(
    'has %s found',
    async (name) => {
      const files = { [`ann_4821_990317_${name}`]: 'a' };
      expect(await readClass(files, 'lab.test.py')).toEqual(['canvas', ['4821', 'ann', 'a']]);
    },
  );

  test('has no version number taken for the mark of a copy', () => {
    expect(earlierNames('lib-3.6.min.js')).toEqual(['lib-3.6.min.js']);
    expect(earlierNames('src/data-1.tar.gz')).toEqual(['src/data-1.tar.gz', 'src/data.tar.gz']);
  });
});

test.each([
  ['lab (1).py', 'lab.py', []],
  ['lab.ipynb', 'lab.py', []],
  ['mine.py', 'lab.py', ['rename-file', 'lab.py']],
  ['mine.txt', 'lab.py', ['rename-file', 'lab.py']],
  ['Untitled.ipynb', 'lab.py', ['rename-file', 'lab.ipynb']],
  ['mine.py', 'lab.ipynb', ['rename-file', 'lab.py']],
  ['lab.docx', 'lab.py', ['save-as', 'lab.py']],
])('advice on the name of %s, for %s, never has a file change its kind by its name', (name, wanted, advice) => {
  expect(adviceOnName(name, [wanted]).flatMap(({ code, facts }) => [code, facts.wanted])).toEqual(advice);
});
