import { judge } from '../../src/judge/judge.ts';
import { scoreCase } from '../../src/results/score.ts';
import { caseWith, runWith } from './cases.js';
import { dialogue } from './dialogues.js';

export function scored(keys, shown, run = {}) {
  const { transcript, typed } = dialogue(shown);
  const testCase = caseWith({ credit: 'parts', points: 12, ...keys });
  return scoreCase({ name: 'case', ...judge(testCase, runWith(transcript, { typed, ...run })) }, testCase);
}
