import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith } from '../support/cases.js';

test.each([
  ['a\tb\nc\n', {}, { spaces: 'collapse' }],
  ['ab\nc\n', {}, { spaces: 'ignore' }],
  ['a b \nc\n', { spaces: 'exact' }, { spaces: 'trim' }],
  ['a b\n\nc\n', {}, { 'blank-lines': 'ignore' }],
  ['A  b\nc\n', {}, { spaces: 'collapse', 'letter-case': 'ignore' }],
  ['a b\nc', { bytes: 'exact' }, { bytes: 'text' }],
  ['a b\nd\n', {}, undefined],
])('%j, with %j, would pass with %j', (transcript, compare, options) => {
  const testCase = caseWith({ io: 'pipe', expect: 'a b\nc\n', compare });
  expect(judge(testCase, runWith(transcript)).mismatch.passesWith).toEqual(options);
});

test('digits that are parted wrongly are not layout', () => {
  expect(judge(caseWith({ expect: '12 3' }), runWith('1 23')).verdict).toBe('wrong-output');
});
