import { test } from 'vitest';
import { semestersHold } from '../support/semester.js';

test.concurrent.for(semestersHold({ seed: 1, runs: 8, length: 30 }))('semester %$ keeps to the model', (run) => run());
