import { test } from 'vitest';
import { mergesLikeTheModel } from '../support/copies.js';

test.for([4, 60])(
  'in %i runs, however copies are marked and merged, each has just the marks that nobody replaced',
  (runs) => mergesLikeTheModel(runs),
);
