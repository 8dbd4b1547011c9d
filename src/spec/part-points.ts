import { rounded } from '../results/score.ts';
import { type KeyPlace, refuseKey, type Written } from './keys/key.ts';
import type { Case } from './types.ts';

/**
 * A case is worth the sum of its parts' points, and each part earns its own. `points` and `credit` at the top of the
 * spec are only defaults, and give way to that. The case's own `points` scale the parts to fit.
 */
export function withPartPoints<Kind extends Case>(testCase: Kind, written: Written, at: KeyPlace): Kind {
  if (!testCase.partPoints) return testCase;
  const given = Object.entries(testCase.partPoints);
  const sum = given.reduce((total, [, each]) => total + each, 0);
  const points = written.points === undefined ? rounded(sum) : testCase.points;
  if (given.length === 0) refuseKey(at, 'tests', 'This is empty. Name a test, or remove the key.');
  else if (sum === 0 && points > 0) {
    refuseKey(at, 'points', 'Every test here is worth 0, so none can earn these. Give one points, or remove this.');
  }
  const scale = points === rounded(sum) ? 1 : points / sum;
  return {
    ...testCase,
    points,
    credit: written.credit === undefined ? 'parts' : testCase.credit,
    partPoints: Object.fromEntries(given.map(([name, each]) => [name, each * scale])),
  };
}
