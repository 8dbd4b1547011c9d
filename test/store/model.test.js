import { test } from 'vitest';
import { semestersHold } from '../support/semester.js';

const [semester] = semestersHold({ seed: 1, runs: 1, length: 30 });

test('a semester keeps to the model', { timeout: 600_000 }, semester);
