import { describe, test } from 'vitest';
import { allNeed } from '../support/needs.js';
import { expectVerdict, VERDICTS } from '../support/verdicts.js';

allNeed('python3', 'linux');

describe.concurrent.each(['guess', 'no-terminal'])('with --driver %s', (driver) => {
  test.for(VERDICTS)('the verdict is %s for a program that %s', (row) => expectVerdict(driver, row));
});
