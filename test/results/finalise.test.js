import { expect, test } from 'vitest';
import { checkState, totalState } from '../../src/results/state.ts';
import { finalise, outcomes, RUBRIC, row } from '../support/outcomes.js';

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
