import { test } from 'vitest';
import { expectFairGrades, LANGUAGES } from '../support/generated-students.js';

test.concurrent.for(Object.keys(LANGUAGES).flatMap((name) => [2, 3].map((seed) => [name, seed])))(
  'in %s with the seed %i, rewrites keep full marks and slips lose some',
  ([name, seed], context) => expectFairGrades(context, name, { seed, count: 9 }),
);
