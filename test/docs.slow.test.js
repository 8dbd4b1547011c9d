import { expect, test } from 'vitest';
import { need } from './support/needs.js';
import { testPage } from './support/nim.js';

test('the examples in docs/explore.md do what it says', async (context) => {
  need(context, 'python3');
  expect(await testPage('docs/explore.md')).toContain('1 of 1 case passed.');
});
