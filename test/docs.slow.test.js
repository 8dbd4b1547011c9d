import { test } from 'vitest';
import { expectExamplesToHold, SLOW_PAGES } from './support/docs.js';

test.for(SLOW_PAGES)('the examples in %s do what it says', expectExamplesToHold);
