import { describe, expect, test } from 'vitest';
import { unsettled } from '../../src/notices/notice.ts';
import { overrideInWords, reviewNotes } from '../../src/report/facts.ts';
import { DOUBT, decisions, finalise, heldBy, madeFor, outcomes, RUBRIC, WHICH_FILE } from '../support/outcomes.js';

const MARKED = 'ann,Design,2';
const resultWith = (work, rows) => finalise([work], RUBRIC, rows).results[0];
const resultOf = (work, ...lines) => resultWith(work, decisions(...lines));

test.each([
  [{}, ['ann,total,-2'], 4.5],
  [{}, ['ann,total,-10%'], 5.85],
  [{}, ['ann,total,plus 2'], 8.5],
  [{}, ['ann,total,ok'], 6.5],
  [{}, ['ann,total,-0.5', 'ann,total,-50%'], 3],
  [{}, ['ann,total,-50%', 'ann,total,-0.5'], 2.75],
  [{}, ['ann,total,-1', 'ann,total,4'], 3],
  [{}, ['ann,small,-5'], 5.5],
  [{}, ['ann,total,-9', 'ann,total,plus 1'], 1],
  [{}, ['ann,large,excused', 'ann,large,plus 1'], 4],
  [{}, ['ann,total,excused', '*,total,plus 1'], null],
  [{}, ['*,total,-50%', 'ann,total,plus 1', '*,total,-50%'], 2.125],
  [{ large: 'crashed' }, ['*,large,100%'], 6.5],
  [{ large: 'crashed' }, ['ann,large,1', '*,large,100%'], 5],
  [{ large: 'crashed' }, ['*,large,excused', 'ann,large,1'], 5],
  [{ Bans: 'not-met' }, ['ann,Bans,-1'], 4.5],
  [{ Bans: 'not-met' }, ['ann,Bans,-50%'], 4.5],
  [{ Bans: 'not-met' }, ['ann,Bans,plus 1'], 5.5],
  [{ small: 'error' }, ['ann,small,-1'], null],
  [{ small: 'error' }, ['ann,small,plus 1'], null],
  [{ small: 'error' }, ['ann,small,ok', 'ann,total,ok', 'ann,total,plus 1'], null],
])('%j with %j totals %s', (states, lines, score) => {
  expect(resultOf(outcomes('ann', states), MARKED, ...lines).score).toBe(score);
});

test('an override keeps its fields, and lists each row that applied', () => {
  const { override } = resultOf(outcomes('ann'), 'ann,Design,-0.5,No names.', 'ann,Design,100%', '*,Design,ok,Fair.')
    .checks[2];
  expect(override).toEqual({
    value: '100%, -0.5, ok',
    comment: 'No names.\nFair.',
    excused: false,
    graded: { score: null, maxScore: 2 },
    rows: [
      { effect: 'sets', value: '100%', comment: '', score: 2 },
      { effect: 'adjusts', value: '-0.5', comment: 'No names.', score: 1.5 },
      { effect: 'accepts', value: 'ok', comment: 'Fair.', score: 1.5, everyone: true },
    ],
  });
  expect(overrideInWords(override).split('\n')).toEqual([
    'Marked 2/2 by the teacher.',
    'Changed by the teacher by -0.5 (2 to 1.5): No names.',
    'Checked by the teacher: Fair.',
  ]);
  // With no comment, an `ok` for everyone tells this student nothing.
  expect(resultOf(outcomes('ann'), MARKED, '*,Design,ok').checks[2].override.value).toBe('2');
});

describe('flags', () => {
  const flagged = { ...outcomes('ann', { large: 'crashed' }), notices: [DOUBT] };
  flagged.checks[0] = {
    name: 'Lint',
    state: 'met',
    findings: [{ file: '', line: null, message: 'Odd.', review: true }],
  };

  test.each([
    ['ann,total,,A note', ['estimate', DOUBT.code], true],
    ['ann,total,-10%', ['estimate', DOUBT.code], true],
    ['*,Lint,-0.5', ['estimate', DOUBT.code], true],
    ['ann,small,ok', ['estimate', DOUBT.code], true],
    ['ann,Lint,ok', [DOUBT.code], true],
    ['ann,Lint,-1', [DOUBT.code], true],
    ['ann,large,ok', ['estimate'], false],
    ['ann,total,ok', [], false],
    ['ann,total,3', [], false],
  ])('%s leaves %j', (line, codes, isHeld) => {
    const result = resultOf(flagged, MARKED, line);
    expect([unsettled(result.notices).map(({ code }) => code), result.score === null]).toEqual([codes, isHeld]);
  });

  test('ok does not hide why a total is still open', () => {
    const undecided = { ...outcomes('ann', { small: 'undecided', large: 'undecided' }), notices: [WHICH_FILE] };
    expect(reviewNotes(resultOf(undecided, 'ann,total,ok'))).toEqual(['Which file?']);
    expect(reviewNotes(resultOf(outcomes('ann'), 'ann,total,ok', 'ann,Design,ok'))).toEqual([
      'Mark Design in `nim review`.',
    ]);
  });
});

describe('a total is held', () => {
  const wrong = outcomes('ann', { large: 'crashed' });
  const right = outcomes('ann');
  const total = madeFor([wrong], RUBRIC, decisions(MARKED, 'ann,total,3'));

  test('where one that was set hides a change, until it is kept or given anew', () => {
    expect(resultWith(wrong, total).score).toBe(3);
    const changed = resultWith(right, madeFor([right], RUBRIC, total));
    expect([changed.score, reviewNotes(changed)]).toEqual([
      null,
      [expect.stringContaining('Your "3" for "total" was about another outcome')],
    ]);
    expect(resultWith(right, [...total, ...decisions('ann,total,ok')])).toMatchObject({
      score: 3,
      override: { graded: { score: 6.5 }, setOver: { score: 4 } },
    });
    expect(resultWith(right, [total[0], ...decisions('ann,total,3,Seen')]).score).toBe(3);
  });

  test('where one that was set hides a later row', () => {
    expect(heldBy(resultWith(wrong, [...total, ...decisions('*,large,100%')]))).toEqual(['changed']);
  });

  test('by a percentage that raises late work, and by no other', () => {
    const late = { ...wrong, submission: { ...wrong.submission, late: true } };
    const raised = resultOf(late, MARKED, 'ann,total,90%');
    expect([raised.score, reviewNotes(raised)]).toEqual([
      null,
      [expect.stringContaining('raises late work from 4 to 5.85')],
    ]);
    expect(resultOf(late, MARKED, 'ann,total,50%').score).toBe(3.25);
    expect(resultOf(wrong, MARKED, 'ann,total,90%').score).toBe(5.85);
  });

  test('by a change with no mark to change, and by more than the maximum; a row that does nothing is only told of', () => {
    const rows = decisions('ann,Design,-1', 'bob,Design,2', 'ann,due,excused', '*,small,plus 1');
    const finalised = (...more) => finalise([right, outcomes('bob')], RUBRIC, [...rows, ...decisions(...more)]);
    const { notices, results } = finalised();
    expect(notices.map(({ code }) => code)).toEqual(['no-late-policy']);
    expect(results.map(heldBy)).toEqual([['unmarked', 'over-maximum'], ['over-maximum']]);
    expect(reviewNotes(results[1])).toEqual([expect.stringContaining('2 of 1 points for "small"')]);
    expect(finalised('*,small,ok').results.map(({ score }) => score)).toEqual([null, 7.5]);
  });
});
