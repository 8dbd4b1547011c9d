import { test } from 'vitest';
import { expectFairGrades, LANGUAGES } from '../support/generated-students.js';

// Compilers are slow, so those languages get fewer students here.
test.concurrent.for(Object.keys(LANGUAGES))('in %s, rewrites keep full marks and slips lose some', (name, context) =>
  expectFairGrades(context, name, { seed: 1, count: ['Java', 'C++'].includes(name) ? 2 : 9 }),
);
