import { test } from 'vitest';
import { expectUpdatesToPass } from '../support/update.js';

test('whatever a repeatable program prints, updating and then testing passes', () => expectUpdatesToPass(150));
