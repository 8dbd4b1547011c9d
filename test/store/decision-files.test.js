import { describe, expect, test } from 'vitest';
import { noticeText } from '../../src/notices/notice.ts';
import { EVERYONE, ITEMS } from '../../src/results/decisions/entries.ts';
import { finaliser } from '../../src/results/finalise.ts';
import { DecisionFiles } from '../../src/store/decision-files.ts';
import { folder } from '../support/nim.js';
import { graded, outcomes } from '../support/outcomes.js';

function decisionsIn(files) {
  files.reconcile();
  return files.decisions();
}

const CLASS = graded([outcomes('ann')]);
const resultsIn = (out) => finaliser(CLASS)(decisionsIn(DecisionFiles.of(out, CLASS))).results;
const HEADERS = { deductions: 'item,value,comment', mistakes: 'mistake,credit,comment,description' };
const folderWith = (sheet, ...rows) => folder({ [`${sheet}.csv`]: [HEADERS[sheet], ...rows].join('\n') });

test.each([
  ['deductions', 'Design,2,No docstring', 'deductions.csv:2: "2" is not a deduction'],
  ['deductions', 'Design,10%,No docstring', 'deductions.csv:2: "10%" is not a deduction'],
  ['deductions', 'Design,-lots,No docstring', 'deductions.csv:2: "-lots" is not a deduction'],
  ['deductions', 'Design,-1,5,No docstring', 'deductions.csv:2: This row has more cells than the header'],
  ['mistakes', 'm1,0.5,,', 'mistakes.csv:2: "0.5" is not a credit'],
  ['mistakes', 'm1,half,,', 'mistakes.csv:2: "half" is not a credit'],
  ['mistakes', 'm1,150%,,', 'mistakes.csv:2: "150%" is not a credit'],
])('%s.csv is not misread in silence: %s', (sheet, row, message) => {
  expect(() => resultsIn(folderWith(sheet, row))).toThrow(message);
});

test('a deduction for no case or check is pointed out', () => {
  expect(resultsIn(folderWith('deductions', 'Design.,-1,No docstring')).notices.map(noticeText)).toEqual([
    expect.stringContaining('rows for "Design.", which is no case or check'),
  ]);
});

test('values as a spreadsheet writes them, and a repeated header, are no mistake', () => {
  const rows = ['design,"−1,50",a', HEADERS.deductions, 'total,-10.00 %,b', 'small,plus 1,c', ',,'];
  expect(resultsIn(folderWith('deductions', ...rows)).notices).toEqual([]);
  const out = folderWith('mistakes', 'm1,"12,50 %",Close,', HEADERS.mistakes);
  expect(resultsIn(out).notices).toEqual([]);
  expect(resultsIn(out).credits).toEqual([{ mistake: 'm1', percent: 12.5, comment: 'Close' }]);
});

describe('a row of overrides.csv', () => {
  const rowOf = (line, { ids = ['ann'], parts = ['two'] } = {}) => {
    const out = folder({ 'overrides.csv': `student,item,value,comment\n${line}\n` });
    const students = ids.map((id) => ({ id, name: id }));
    return decisionsIn(new DecisionFiles(out, { students, parts })).rows[0];
  };

  test.each([
    ['-2', { plus: -2 }],
    ["'-2", { plus: -2 }],
    ['"−1,5"', { plus: -1.5 }],
    ['-10.00 %', { plusShare: -0.1 }],
    ['Plus 2', { plus: 2 }],
    ['OK', 'ok'],
  ])('reads %s', (value, amount) => {
    expect(rowOf(`*,two,${value},`)).toMatchObject({ student: EVERYONE, amount });
  });

  test.each([
    ['ann,two,+2,', 'Write "plus 2".'],
    ['ann,two,--2,', 'is not a value'],
    ['ann,due,3/11/2026 23:59,', 'is not a deadline'],
    ['ann,due,2026-02-30T10:00,', 'is not a deadline'],
    ['ann,due,-2,', 'is not a deadline'],
    ['*,file,a.py,', 'one student at a time'],
    ['*,two,1,\n*,two,50%,', 'have a row already'],
    ['ann,due,2026-03-11,\nann,due,2026-03-12,', 'have a row already'],
  ])('is refused: %s', (line, message) => {
    expect(() => rowOf(line)).toThrow(message);
  });

  test.each(['*,two,1,\n*,two,excused,', 'ann,due,2026-03-11,\nann,due,excused,'])(
    'stands beside an excuse: %j',
    (lines) => {
      expect(() => rowOf(lines)).not.toThrow();
    },
  );

  test('means the case called due, or the student called *, where there is one', () => {
    const odd = { ids: ['*'], parts: ['due'] };
    expect(rowOf('*,due,1,', odd)).toMatchObject({ student: '*', item: 'due' });
    expect(rowOf('(*),(due),excused,', odd)).toMatchObject({ student: EVERYONE, item: ITEMS.due });
  });
});
