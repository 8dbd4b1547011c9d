import { test } from 'vitest';
import { mergesLikeTheModel } from '../support/copies.js';

test('however copies are marked and merged, each has just the marks that nobody replaced', () =>
  mergesLikeTheModel(60));
