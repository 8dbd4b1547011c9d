import { test } from 'vitest';
import { semestersHold } from '../support/semester.js';

test.concurrent.for(semestersHold({ seed: 2, runs: 60, length: 50 }))('semester %$ keeps to the model', (run) => run());
