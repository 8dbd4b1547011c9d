import { test } from 'vitest';
import { saveTogether } from '../support/together.js';

test('two review servers and `nim grade` lose none of 1,000 quick saves', (context) => saveTogether(context, 1000));
