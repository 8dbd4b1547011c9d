import { expect, test } from 'vitest';
import { PAGES } from './support/docs.js';
import { need } from './support/needs.js';
import { ROOT, read, testPage } from './support/nim.js';

const withExamples = PAGES.filter((page) => /^```console$/m.test(read(ROOT, page)));

test.concurrent.for(withExamples)('the examples in %s do what it says', async (page, context) => {
  need(context, 'python3');
  expect(await testPage(page)).toContain('1 of 1 case passed.');
});
