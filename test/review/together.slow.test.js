import { test } from 'vitest';
import { saveTogether } from '../support/together.js';

test.for([40, 1000])('two review servers and `nim grade` lose none of %i quick saves', (saves, context) =>
  saveTogether(context, saves),
);
