import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filledReport } from '../../../src/export/reports.ts';
import { fillGradebook } from '../../support/gradebooks.js';
import { folder } from '../../support/nim.js';

const GRADES = [
  { id: '4821', name: 'Zoë Example', points: 17.5 },
  { id: '4822', name: 'Test Student', points: { reason: 'the total awaits you' } },
  { id: '4823', name: 'Not Enrolled', points: 0 },
];
const fill = (content, { layout, ...options }, grades = GRADES) =>
  fillGradebook(
    join(folder({ 'book.csv': content }), 'book.csv'),
    grades.map((grade) => ({ layout, ...grade })),
    {
      assignment: 'Lab 3',
      maxScore: 20,
      ...options,
    },
  );

// § stands for the one cell that may change.
const BOOKS = {
  canvas:
    'Student,ID,SIS User ID,SIS Login ID,Section,Lab 30 (6603),Lab 3 (6604),Current Score\n,,,,,,Manual Posting,\n    Points Possible,,,,,10.00,20.00,(read only)\n"Example, Zoë",4821,,,"A ""b""",8.00,§,80\n"Student, Test",4822,,,,,12.00,\n"Else, Someone",4824,4823,,,,3.00,\n',
  moodle:
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"\r\n"Participant 4821","Zoë Example",Submitted,§,20.00,-,"two\nlines"\r\n"Participant 4822","Test Student",Submitted,12.00,20.00,-,\r\n"Participant 4824","Else, Someone",,,20.00,-,',
  d2l: 'OrgDefinedId,Last Name,First Name,Lab 3 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n#20417,Example,Zoë,§,#\n#20418,Student,Test,12.0,#\n#4823,"Else,",Someone,,#\n',
  blackboard:
    '"Last Name","First Name","Username","Total [Total Pts: up to 20 Score] |1","Lab 3 [Total Pts: 20 Score] |48113"\n"Example","Zoë","4821","","§"\n"Student","Test","4822","","12.00"\n"Else,","Someone","else","",""\n',
};

const european = (text) =>
  text.replace(/"[^"]*"|,|(?<=\d)\./g, (found) => ({ ',': ';', '.': ',' })[found] ?? found.replace(/(?<=\d)\./, ','));
const SAVES = {
  'as downloaded': (text) => Buffer.from(text),
  'with a BOM, semicolons and decimal commas': (text) => Buffer.from(`\ufeff${european(text)}`),
  'as UTF-16 with tabs': (text) =>
    Buffer.from(`\ufeff${text.replace(/"[^"]*"|,/g, (found) => (found === ',' ? '\t' : found))}`, 'utf16le'),
  'as Windows-1252': (text) => Buffer.from(text, 'latin1'),
};

test.each(Object.keys(BOOKS).flatMap((lms) => Object.keys(SAVES).map((save) => [lms, save])))(
  'fills %s %s, and changes no other byte',
  (layout, save) => {
    const filled = fill(SAVES[save](BOOKS[layout].replace('§', '')), { layout });
    expect(filled.bytes.toString('latin1')).toBe(SAVES[save](BOOKS[layout].replace('§', '17.5')).toString('latin1'));
    expect(filled.unplaced.map(({ grade, reason }) => [grade.id, reason])).toEqual([
      ['4822', 'the total awaits you'],
      ['4823', 'not in the gradebook'],
    ]);
    expect(filled.unmatchedRows).toEqual(['Else, Someone']);
  },
);

test("holds a grade back only where the LMS may take a late penalty on top of the spec's", () => {
  const fillWith = (layout, isPenaltyUnconfirmed) =>
    fill(BOOKS[layout].replace('§', ''), { layout }, [{ ...GRADES[0], isPenaltyUnconfirmed }]);
  const held = fillWith('canvas', true);
  expect([held.bytes.toString(), held.unplaced.map(({ reason }) => reason)]).toEqual([
    BOOKS.canvas.replace('§', ''),
    [
      "Canvas may take its own late penalty on top of the spec's. Say once which applies: in `nim review`, or in overrides.csv with `*,due,ok` for the spec's (turn Canvas's off) or `*,due,lms` for Canvas's",
    ],
  ]);
  expect([fillWith('canvas', false).filled, fillWith('moodle', true).filled]).toEqual([1, 1]);
});

test("reads each student's id as their own download means it", () => {
  // 4823 is nobody's number in Canvas, but is the school's id for 4824.
  const grades = [
    { id: '4823', name: 'Else', points: 5, layout: 'blackboard' },
    { id: '4821', name: 'examplezoë', points: 7, layout: 'canvas' },
    { id: '4822', name: 'Another Person', points: 9, layout: 'moodle' },
  ];
  const filled = fill(BOOKS.canvas.replace('§', ''), {}, grades);
  expect(filled.bytes.toString()).toBe(BOOKS.canvas.replace('§', '7').replace('3.00', '5'));
  expect(filled.unplaced.map(({ grade }) => grade.id)).toEqual(['4822']);
});

test('enters neither grade where students of two downloads claim one row', () => {
  const grades = [
    { id: '4824', name: 'elsesomeone', points: 5, layout: 'canvas' },
    { id: '4823', name: '4823', points: 7, layout: 'plain' },
  ];
  const { filled, unplaced } = fill(BOOKS.canvas.replace('§', ''), {}, grades);
  expect([filled, unplaced.map(({ reason }) => reason)]).toEqual([
    0,
    Array(2).fill(expect.stringContaining('more than one student')),
  ]);
});

test('fills a translated Moodle worksheet, quoting a decimal comma', () => {
  const book = (cell) =>
    `ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert\nTeilnehmer/in4821,Zoë Example,,${cell},"20,00",-\n`;
  expect(fill(book(''), { layout: 'moodle' }).bytes.toString()).toBe(book('"17,5"'));
});

test('enters no grade on a name that two students share', () => {
  const book =
    'Username,Last Name,First Name,Lab 3 Points Grade,End-of-Line Indicator\na,Example,Zoë,,#\nb,Example,Zoë,,#\n';
  const filled = fill(book, { layout: 'd2l' }, GRADES.slice(0, 1));
  expect([filled.bytes.toString(), filled.unplaced[0].reason]).toEqual([
    book,
    expect.stringContaining('more than one student'),
  ]);
});

test('asks before it converts to another maximum, or picks among columns', () => {
  const book = BOOKS.canvas.replace('§', '');
  const options = { layout: 'canvas', column: 'Lab 30' };
  expect(() => fill(book, options)).toThrow('is out of 10, but the results are out of 20');
  expect(fill(book, { ...options, scale: true }).bytes.toString()).toContain(',8.75,,80');
  expect(fill(book, { ...options, scale: false }).bytes.toString()).toContain(',17.5,,80');
  expect(() => fill(book, { layout: 'canvas', assignment: 'Nim' })).toThrow(
    'Name one with --column: "Lab 30 (6603)" or "Lab 3 (6604)"',
  );
});

test.each([
  ['a,b\n1,2\n', 'has no header that a Canvas'],
  [Buffer.from('504b0304', 'hex'), 'is a workbook, not CSV'],
  ['Student,ID,Section,Lab 3\nExample, Zoë,4821,A,1\n', 'book.csv:2: This row has more cells'],
])('refuses bad gradebook %#, and says why', (content, message) => {
  expect(() => fill(content, { layout: 'canvas' })).toThrow(message);
});

test('a spec called lab3 finds the column "Lab 3", and one called lab31 does not find "Lab 3.1"', () => {
  const book = BOOKS.canvas.replace('§', '');
  expect(fill(book, { layout: 'canvas', assignment: 'lab3' }).column).toBe('Lab 3');
  const decimal = book.replace('Lab 3 (', 'Lab 3.1 (');
  expect(() => fill(decimal, { layout: 'canvas', assignment: 'lab31' })).toThrow('several columns');
});

test('with no grade entered, nothing is said to be ready to upload', () => {
  const filled = fill(BOOKS.canvas.replace('§', ''), { layout: 'canvas' }, [GRADES[1]]);
  expect(filledReport(filled, 'out.csv')).toContain('Entered 0 grades under "Lab 3". There is nothing to upload yet.');
});

test.each(
  Object.keys(BOOKS).flatMap((lms) => ['EX', 'ex', 'A-', 'Exempt', '85%', '17/20', '-'].map((text) => [lms, text])),
)('in %s, a cell that has %s is kept and listed', (layout, text) => {
  const book = BOOKS[layout].replace('§', text);
  const filled = fill(book, { layout }, [{ ...GRADES[0], points: 0, comment: ['Nothing works.'] }]);
  expect(filled.bytes.toString()).toBe(book);
  expect(filledReport(filled, 'out.csv')).toContain(
    `Not entered:\n  Zoë Example (4821): the cell has "${text}", which was kept.`,
  );
});

test('text does not hide the column of a translated worksheet', () => {
  const book = (cell) =>
    `ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in4821,Zoë Example,,${cell},20\nTeilnehmer/in4823,Not Enrolled,,krank,20\n`;
  expect(fill(book(''), { layout: 'moodle' }).bytes.toString()).toBe(book('17.5'));
});

test.each([
  ['blackboard', 'Needs Grading', 17.5, []],
  ['canvas', 'EX', 'excused', []],
  ['canvas', '-1', 17.5, ['-1 becomes 17.5']],
])('in %s, %s is no obstacle to %s', (layout, text, points, details) => {
  const { filled, unplaced, remarks } = fill(BOOKS[layout].replace('§', text), { layout }, [{ ...GRADES[0], points }]);
  expect([filled, unplaced, remarks.map(({ detail }) => detail)]).toEqual([1, [], details]);
});
