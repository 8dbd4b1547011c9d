import { describe, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { expectIdenticalRuns, expectToPass, HABITS, unhooked } from '../../support/waiting.js';

allNeed('python3', 'linux');

describe.concurrent.each(['auto', 'guess', 'no-terminal'])(
  'with --driver %s, a correct program passes when it',
  (driver) => {
    test.for(HABITS)('%s', (row) => expectToPass(driver, row));
  },
);

test('500 runs, 16 at a time, give 500 identical transcripts', () => expectIdenticalRuns(500));

describe.concurrent.each(['guess', 'no-terminal'])(
  'with --driver %s and no hook, a correct program passes when it',
  (driver) => {
    test.for(HABITS)('%s', (row) => expectToPass(driver, row, unhooked));
  },
);
