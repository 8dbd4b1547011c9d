import { expect } from 'vitest';
import { stored } from './stored.js';

export const COURSE = '../format-1-reviewed';

export const RESULTS = stored(`${COURSE}/nim-results/results.json`);

const scoresIn = ({ results }) =>
  results.map(({ submission, score, maxScore, cases, checks }) => ({
    id: submission.id,
    total: [score, maxScore],
    parts: [...cases, ...checks].map((part) => [part.name, part.score, part.maxScore]),
  }));

export function expectWhole(all) {
  expect(scoresIn(all)).toEqual(scoresIn(RESULTS));
  expect(all.notices.filter(({ holds }) => holds)).toEqual([]);
  for (const [index, { comments, lateness, submission }] of RESULTS.results.entries()) {
    const now = all.results[index];
    expect([now.comments, now.lateness, now.submission.chosen]).toEqual([comments, lateness, submission.chosen]);
  }
}
