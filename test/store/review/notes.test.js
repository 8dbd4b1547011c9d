import { expect, test } from 'vitest';
import { reviewWarnings, withNotes } from '../../../src/store/review/notes.ts';
import { folder } from '../../support/nim.js';
import { outcomes } from '../../support/outcomes.js';

const all = { results: [outcomes('ann')] };
const HEADERS = { deductions: 'item,value,comment', mistakes: 'mistake,credit,comment,description' };
const folderWith = (sheet, ...rows) => folder({ [`${sheet}.csv`]: [HEADERS[sheet], ...rows].join('\n') });

test.each([
  ['deductions', 'Design,2,No docstring', 'deductions.csv:2: "2" is not a deduction'],
  ['deductions', 'Design,10%,No docstring', 'deductions.csv:2: "10%" is not a deduction'],
  ['deductions', 'Design,-lots,No docstring', 'deductions.csv:2: "-lots" is not a deduction'],
  ['deductions', 'Design,-1,5,No docstring', 'deductions.csv:2: This row has more cells than the header'],
  ['deductions', 'Design.,-1,No docstring', 'rows for "Design.", which is no case or check'],
  ['mistakes', 'm1,0.5,,', 'mistakes.csv:2: "0.5" is not a credit'],
  ['mistakes', 'm1,half,,', 'mistakes.csv:2: "half" is not a credit'],
  ['mistakes', 'm1,150%,,', 'mistakes.csv:2: "150%" is not a credit'],
])('%s.csv is not misread in silence: %s', (sheet, row, warning) => {
  expect(reviewWarnings(all, folderWith(sheet, row))).toEqual([expect.stringContaining(warning)]);
});

test('values as a spreadsheet writes them, and a repeated header, are no mistake', () => {
  const rows = ['design,"−1,50",a', HEADERS.deductions, 'total,-10.00 %,b', 'small,plus 1,c', ',,'];
  expect(reviewWarnings(all, folderWith('deductions', ...rows))).toEqual([]);
  const out = folderWith('mistakes', 'm1,"12,50 %",Close,', HEADERS.mistakes);
  expect(reviewWarnings(all, out)).toEqual([]);
  expect(withNotes(all, out).credits).toEqual([{ mistake: 'm1', percent: 12.5, comment: 'Close' }]);
});
