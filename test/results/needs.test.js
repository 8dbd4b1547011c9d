import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoresOf, withScores } from '../../src/results/class.ts';
import { groupMistakes } from '../../src/results/mistakes/groups.ts';
import { scoreOutcomes } from '../../src/results/score.ts';
import { parseSpec } from '../../src/spec/load.ts';
import { DOUBT, finalise, heldBy, row } from '../support/outcomes.js';

const rubricOf = (cases) => ({
  name: 'Lab',
  label: 'lab.yaml',
  cases: cases.map((each) => ({ layoutCredit: 0, ...each })),
  checks: [],
});
const chain = (points) =>
  rubricOf([
    { name: 'last', points: 4, needs: ['middle'] },
    { name: 'middle', points: 2, needs: ['first'] },
    { name: 'first', points },
  ]);
const student = (verdicts, notices = []) => ({
  submission: { id: 'ann', name: 'ann', late: false, hash: 'ann' },
  cases: Object.entries(verdicts).map(([name, verdict]) => ({
    name,
    verdict,
    transcript: '',
    typed: [],
    guessed: false,
  })),
  checks: [],
  notices,
  sources: [],
});
const resultOf = (first, points, rows = [], notices = []) =>
  finalise([student({ last: 'passed', middle: 'passed', first }, notices)], chain(points), rows).results[0];

test.each([
  ['passed', 1, undefined, 7],
  ['passed', 1, '-1', 6],
  ['crashed', 1, undefined, 0],
  ['crashed', 1, '1', 7],
  ['crashed', 1, '100%', 7],
  ['crashed', 1, 'back 100%', 7],
  ['crashed', 1, 'excused', 6],
  ['crashed', 1, '50%', 0.5],
  ['crashed', 1, 'ok', 0],
  ['crashed', 0, undefined, 0],
  ['crashed', 0, '0', 0],
  ['crashed', 0, '100%', 6],
  ['crashed', 0, 'back 100%', 6],
  ['crashed', 0, 'excused', 6],
  ['error', 1, undefined, null],
  ['error', 0, undefined, null],
  ['error', 1, '1', 7],
  ['error', 1, '0', 0],
])('a needed case that is %s, worth %s and given %s, makes a total of %s', (verdict, points, value, total) => {
  expect(resultOf(verdict, points, value ? [row('ann', 'first', value)] : []).score).toBe(total);
});

test('an error leaves those that need it with no score, and asks only once', () => {
  const result = resultOf('error', 1);
  expect(result.cases.map(({ score }) => score)).toEqual([null, null, null]);
  expect(result.cases[0]).toMatchObject({ verdict: 'blocked', unmet: { names: ['middle'], isOpen: true } });
  expect(heldBy(result)).toEqual(['error']);
});

test('points given to a blocked case stand, and free those that need it', () => {
  expect(resultOf('crashed', 1, [row('ann', 'middle', '100%')]).score).toBe(6);
});

test('a page that is sent only the scores sees a case freed, and blocked again', () => {
  const asJson = (value) => JSON.parse(JSON.stringify(value));
  const [blocked, freed] = [[], [row('ann', 'first', '100%')]].map((rows) => asJson(resultOf('crashed', 1, rows)));
  expect(withScores(blocked, asJson(scoresOf(freed)))).toEqual(freed);
  expect(withScores(freed, asJson(scoresOf(blocked)))).toEqual(blocked);
});

test('a case that is blocked shows what is right as one that passed does, so mistakes are the same', () => {
  const line = (text) => ({ line: 1, text });
  const differences = [{ expected: line('It is odd'), actual: line('It is old') }];
  const groupsWith = (verdict) => {
    const work = student({ last: verdict, first: 'wrong-output' });
    work.cases[0].transcript = 'It is old\n';
    work.cases[1].mismatch = { in: 'transcript', diagnosis: 'It differs.', differences };
    return groupMistakes([work]);
  };
  expect(groupsWith('blocked')).toEqual(groupsWith('passed'));
});

test('a failure that may be ours holds the grade, though the case itself is worth nothing', () => {
  expect(heldBy(resultOf('crashed', 0, [], [DOUBT]))).toEqual([DOUBT.code]);
});

test('a case earns just when it and all that it needs passed, and loses nothing to an error alone', () => {
  const one = fc.record({
    verdict: fc.constantFrom('passed', 'passed', 'crashed', 'error'),
    needs: fc.subarray([0, 1, 2, 3]),
  });
  const agrees = fc.property(fc.array(one, { minLength: 1, maxLength: 5 }), (all) => {
    const needsOf = (index) => all[index].needs.filter((need) => need < index);
    const below = (index) => [all[index].verdict, ...needsOf(index).flatMap(below)];
    const rubric = rubricOf(
      all
        .map((_, index) => ({ name: `c${index}`, points: 1, needs: needsOf(index).map((need) => `c${need}`) }))
        .reverse(),
    );
    const outcomes = student(Object.fromEntries(all.map(({ verdict }, index) => [`c${index}`, verdict])));
    const scores = scoreOutcomes(outcomes, rubric).cases.map(({ score }) => score);
    expect(finalise([outcomes], rubric, []).results[0].cases.map(({ score }) => score)).toEqual(scores);
    for (const [index, score] of scores.reverse().entries()) {
      expect(score === 1).toBe(below(index).every((verdict) => verdict === 'passed'));
      if (score === 0) expect(below(index)).toContain('crashed');
      if (score === null) expect(below(index)).toContain('error');
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 100 });
});

test('unknown names, checks and circles are mistakes, each at its place', () => {
  const source = `cases:
  - { name: one, exit: 0, needs: [tow, Design] }
  - { name: two, exit: 0, needs: three }
  - { name: three, exit: 0, needs: [one, two] }
  - { name: four, exit: 0, needs: [four] }
  - { name: five, exit: 0, needs: [two] }
checks: [{ name: Design, manual: true }]
`;
  expect(() => parseSpec(source, 'spec.yaml')).toThrow(`spec.yaml has 4 mistakes:
spec.yaml:2:35: There is no case "tow". Did you mean "two"?
spec.yaml:2:40: "Design" is a check, and only a case can be needed. Remove it, or give the check a "penalty".
spec.yaml:3:34: These needs go in a circle: "two" needs "three", which needs "two". Remove one of them.
spec.yaml:5:35: These needs go in a circle: "four" needs "four". Remove one of them.`);
});
