import { test } from 'vitest';
import { semestersHold } from '../support/semester.js';

// The first of the short ones is a quick test.
const short = semestersHold({ seed: 1, runs: 8, length: 30 }).slice(1);
const long = semestersHold({ seed: 2, runs: 60, length: 50 });

test.concurrent.for([...short, ...long])('semester %$ keeps to the model', (run) => run());
