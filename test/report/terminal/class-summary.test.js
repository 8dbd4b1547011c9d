import { expect, test } from 'vitest';
import { notesInBrief, scoreInWords } from '../../../src/report/facts.ts';
import { classSummary } from '../../../src/report/terminal/class-summary.ts';
import { DOUBT, decisions, finalise, outcomes, RUBRIC, WHICH_FILE } from '../../support/outcomes.js';

const resultsOf = (all, ...lines) => finalise(all, RUBRIC, decisions(...lines)).results;

test('those who await a mark share one line, and a doubt is listed apart from it', () => {
  const doubted = { ...outcomes('bob', { small: 'crashed' }), notices: [DOUBT] };
  const undecided = { ...outcomes('cy', { small: 'undecided', large: 'undecided' }), notices: [WHICH_FILE] };
  const summary = classSummary({ results: resultsOf([outcomes('ann'), doubted, undecided]) }, (_, text) => text);
  expect(summary).toContain(`3 totals await you:
  ann, bob: Mark Design in \`nim review\`.
  bob: main.py:1: "msvcrt" exists only on Windows.
  cy: Which file?
`);
});

test('a mark for a manual check is neither an override nor a check that is not met', () => {
  const notes = (...lines) => notesInBrief(resultsOf([outcomes('ann')], ...lines)[0]);
  expect(notes('ann,Design,100%', 'ann,Design,-1')).toEqual([]);
  expect(notes('ann,Design,1', 'ann,Lint,0')).toEqual(['1 check not met', 'overridden']);
});

test('points are shown to two decimals', () => {
  expect(scoreInWords({ score: 4.666667, maxScore: 10 })).toBe('4.67/10');
  expect(scoreInWords({ score: 0.333333, maxScore: 0, extraCredit: 1 })).toBe('+0.33/1');
});
