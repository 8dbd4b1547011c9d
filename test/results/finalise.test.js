import { describe, expect, test } from 'vitest';
import { finaliser } from '../../src/results/finalise.ts';
import { partsOf } from '../../src/results/score.ts';
import { checkState, totalState } from '../../src/results/state.ts';
import { anyClass, anyRows, decided, finalise, graded, holds, outcomes, RUBRIC, row } from '../support/outcomes.js';

const MARKED = row('ann', 'Design', '2');
const resultOf = (states, ...rows) => finalise([outcomes('ann', states)], RUBRIC, rows).results[0];

test.each([
  ['everything passes', {}, [], '6.5/6.5', 'scored'],
  ['wrong-layout earns its share', { large: 'wrong-layout' }, [], '5.25/6.5', 'scored'],
  ['a penalty is taken off', { Bans: 'not-met' }, [], '4.5/6.5', 'scored'],
  ['no code earns nothing and costs no penalty', { Lint: 'no-code', Bans: 'no-code' }, [], '5.5/6.5', 'scored'],
  ['our own failure gives no total', { small: 'error' }, [], 'null/6.5', 'error'],
  ['nor does a check that could not be applied', { Lint: 'unchecked' }, [], 'null/6.5', 'error'],
  ['nor does a file that is not chosen', { small: 'undecided' }, [], 'null/6.5', 'undecided'],
  ['points settle an error', { small: 'error' }, [['small', '0.5']], '6/6.5', 'scored'],
  ['a share is of the maximum', { large: 'crashed' }, [['large', '20%']], '4.5/6.5', 'scored'],
  ['an excused case leaves the maximum', { large: 'error' }, [['large', 'excused']], '4/4', 'scored'],
  ['a total settles everything', { small: 'error' }, [['total', '3']], '3/6.5', 'scored'],
  ['an excused total is none', {}, [['total', 'excused']], 'null/6.5', 'excused'],
])('%s', (_, states, rows, score, state) => {
  const result = resultOf(states, MARKED, ...rows.map((cells) => row('ann', ...cells)));
  expect([`${result.score}/${result.maxScore}`, totalState(result)]).toEqual([score, state]);
});

test('a manual check is unmarked until it has points', () => {
  const result = resultOf({});
  expect([result.score, totalState(result), checkState(result.checks[2], result)]).toEqual([
    null,
    'unmarked',
    'unmarked',
  ]);
});

test('a command that fails for all whose programs work scores nobody, whatever it printed', () => {
  const lintScores = (...states) =>
    finalise(
      states.map((each, index) => outcomes(`s${index}`, each)),
      RUBRIC,
      [],
    ).results.map(({ checks }) => checks[0].score);
  const failed = { Lint: 'command-failed' };
  expect(lintScores(failed, failed, { small: 'crashed', large: 'crashed', Lint: 'not-met' })).toEqual([null, null, 0]);
  expect(lintScores(failed, failed, {})).toEqual([0, 0, 1]);
});

describe('for any class and any overrides', () => {
  test('stored outcomes, finalised again, give what fresh ones give', () => {
    holds(anyClass, anyRows, anyRows, (all, before, after) => {
      const finaliseStored = finaliser(JSON.parse(JSON.stringify(graded(all))));
      finaliseStored(decided(before));
      expect(finaliseStored(decided(after)).results).toEqual(finalise(all, RUBRIC, after));
    });
  });

  test('the order of students and of cases changes no result', () => {
    holds(anyClass, anyRows, (all, rows) => {
      const reversed = all.map((each) => ({ ...each, cases: each.cases.toReversed() })).toReversed();
      expect(finalise(reversed, RUBRIC, rows).results.toReversed()).toEqual(finalise(all, RUBRIC, rows).results);
    });
  });

  test("one student's rows change nobody else's result", () => {
    holds(anyClass, anyRows, (all, rows) => {
      const others = rows.filter(({ student }) => student !== 'ann');
      expect(finalise(all, RUBRIC, rows).results.slice(1)).toEqual(finalise(all, RUBRIC, others).results.slice(1));
    });
  });

  test('a total is never below 0, and is there only if every part is or the teacher set it', () => {
    holds(anyClass, anyRows, (all, rows) => {
      for (const result of finalise(all, RUBRIC, rows).results) {
        if (result.score === null) continue;
        expect(result.score).toBeGreaterThanOrEqual(0);
        if (!result.override?.value) expect(partsOf(result).map(({ score }) => score)).not.toContain(null);
      }
    });
  });

  test('our own failure is neither a zero nor a pass, until the teacher scores it', () => {
    holds(anyClass, anyRows, (all, rows) => {
      const cases = finalise(all, RUBRIC, rows).results.flatMap((result) => result.cases);
      const open = cases.filter(({ verdict, override }) => verdict === 'error' && !override?.value);
      expect(open.filter(({ score }) => score !== null)).toEqual([]);
    });
  });
});
