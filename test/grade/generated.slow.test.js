import { test } from 'vitest';
import { expectFairGrades, LANGUAGES } from '../support/generated-students.js';

// Their compilers are slow, so these get fewer students with the first seed.
const SLOWEST = ['Java', 'C++'];
test.concurrent.for(Object.keys(LANGUAGES))('in %s, rewrites keep full marks and slips lose some', (name, context) =>
  expectFairGrades(context, name, { seed: 1, count: SLOWEST.includes(name) ? 2 : 9 }),
);

test.concurrent.for(Object.keys(LANGUAGES).flatMap((name) => [2, 3].map((seed) => [name, seed])))(
  'in %s with the seed %i, rewrites keep full marks and slips lose some',
  ([name, seed], context) => expectFairGrades(context, name, { seed, count: 9 }),
);
