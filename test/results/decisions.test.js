import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { overrideInWords } from '../../src/report/facts.ts';
import { reviewNotes } from '../../src/report/review-notes.ts';
import { finalise } from '../../src/results/finalise.ts';
import { partsOf } from '../../src/results/score.ts';
import { awaitsTeacher, isDoubtful } from '../../src/results/state.ts';
import { anyClass, decisions, holds, outcomes, RUBRIC } from '../support/outcomes.js';

const MARKED = 'ann,Design,2';
const finalised = (work, lines, earlier) => finalise([work], RUBRIC, decisions(...lines), earlier);
const resultOf = (work, ...lines) => finalised(work, lines).results[0];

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
  const { override } = resultOf(outcomes('ann'), 'ann,Design,-0.5,No names.', 'ann,Design,100%', '*,Design,ok')
    .checks[2];
  expect(override).toEqual({
    value: '100%, -0.5, ok',
    comment: 'No names.',
    excused: false,
    graded: { score: null, maxScore: 2 },
    rows: [
      { effect: 'sets', value: '100%', comment: '', score: 2 },
      { effect: 'adjusts', value: '-0.5', comment: 'No names.', score: 1.5 },
      { effect: 'accepts', value: 'ok', comment: '', score: 1.5, everyone: true },
    ],
  });
  expect(overrideInWords(override).split('\n')).toEqual([
    'Set by the teacher to 100% (graded ?/2).',
    'Changed by the teacher by -0.5 (2 to 1.5): No names.',
    'Checked by the teacher.',
  ]);
});

describe('flags', () => {
  const flagged = { ...outcomes('ann', { large: 'crashed' }), review: ['Renamed.'], doubts: ['Renamed.'] };
  flagged.checks[0] = {
    name: 'Lint',
    state: 'met',
    findings: [{ file: '', line: null, message: 'Odd.', review: true }],
  };

  test.each([
    ['ann,total,,A note', ['Renamed.', 'Lint: Odd.'], true],
    ['ann,total,-10%', ['Renamed.', 'Lint: Odd.'], true],
    ['*,Lint,plus 1', ['Renamed.', 'Lint: Odd.'], true],
    ['ann,small,ok', ['Renamed.', 'Lint: Odd.'], true],
    ['ann,Lint,ok', ['Renamed.'], true],
    ['ann,Lint,-1', ['Renamed.'], true],
    ['ann,large,ok', ['Lint: Odd.'], false],
    ['ann,total,ok', [], false],
    ['ann,total,3', [], false],
  ])('%s leaves %j', (line, notes, doubtful) => {
    const result = resultOf(flagged, MARKED, line);
    expect([reviewNotes(result), isDoubtful(result)]).toEqual([notes, doubtful]);
  });

  test('ok does not hide why a total is still open', () => {
    const undecided = { ...outcomes('ann', { small: 'undecided', large: 'undecided' }), review: ['Which file?'] };
    expect(reviewNotes(resultOf(undecided, 'ann,total,ok'))).toEqual(['Which file?']);
    expect(reviewNotes(resultOf(outcomes('ann'), 'ann,total,ok', 'ann,Design,ok'))).toEqual([
      'Mark Design in `nim review`.',
    ]);
  });
});

describe('warnings', () => {
  const wrong = outcomes('ann', { large: 'crashed' });

  test('tell of a total that hides a change, until the row is edited', () => {
    const lines = [MARKED, 'ann,total,3'];
    const first = finalised(wrong, lines, finalised(wrong, []).results);
    const second = finalised(outcomes('ann'), lines, first.results);
    const third = finalised(outcomes('ann'), lines, second.results);
    const edited = finalised(outcomes('ann'), [MARKED, 'ann,total,3,Seen'], third.results);
    const warning = expect.stringMatching(/^row 2: This total hides .* "ann" had 4, and now earns 6.5\./);
    expect([first, second, third, edited].map(({ warnings }) => warnings)).toEqual([[], [warning], [warning], []]);
  });

  test('tell of a change that came along with a new total, or with a later row', () => {
    const before = finalised(wrong, [MARKED]).results;
    expect(finalised(outcomes('ann'), [MARKED, 'ann,total,3'], before).warnings).toHaveLength(1);
    const set = finalised(wrong, [MARKED, 'ann,total,3']).results;
    expect(finalised(wrong, [MARKED, 'ann,total,3', '*,large,100%'], set).warnings).toHaveLength(1);
  });

  test('tell of a percentage that raises late work, and of no other', () => {
    const late = { ...wrong, submission: { ...wrong.submission, late: true } };
    expect(finalised(late, [MARKED, 'ann,total,90%']).warnings).toEqual([
      expect.stringContaining('raises the late work of "ann" from 4 to 5.85'),
    ]);
    expect(finalised(late, [MARKED, 'ann,total,50%']).warnings).toEqual([]);
    expect(finalised(wrong, [MARKED, 'ann,total,90%']).warnings).toEqual([]);
  });

  test('tell of rows that do nothing, and once of a row for everyone', () => {
    const rows = decisions('ann,Design,-1', 'ann,due,excused', '*,small,plus 1');
    expect(finalise([outcomes('ann'), outcomes('bob')], RUBRIC, rows).warnings.toSorted()).toEqual([
      expect.stringMatching(/^row 1: This check has no points yet/),
      expect.stringMatching(/^row 2: This row changes nothing/),
      expect.stringMatching(/^row 3: This gives 2 of 1 points/),
    ]);
  });
});

test('relative values and ok never open or close a score, nor take one below 0 or its penalty', () => {
  const line = fc.tuple(
    fc.constantFrom('ann', 'bob', '*'),
    fc.constantFrom('small', 'large', 'Lint', 'Bans', 'Design', 'total'),
    fc.constantFrom('-1', '-9', '-50%', '-150%', 'plus 1', 'plus 10%', 'ok'),
  );
  holds(anyClass, fc.array(line), (all, lines) => {
    const plain = finalise(all, RUBRIC, decisions(MARKED)).results;
    const { results } = finalise(all, RUBRIC, decisions(MARKED, ...lines.map(String)));
    for (const [index, result] of results.entries()) {
      const before = [plain[index], ...partsOf(plain[index])];
      for (const [at, { score }] of [result, ...partsOf(result)].entries()) {
        expect(score === null).toBe(before[at].score === null);
        expect(score ?? 0).toBeGreaterThanOrEqual(Math.min(0, before[at].score));
      }
      if (awaitsTeacher(result) && result.cases.every(({ verdict }) => verdict !== 'undecided')) {
        expect(reviewNotes(result)).not.toEqual([]);
      }
    }
  });
});
