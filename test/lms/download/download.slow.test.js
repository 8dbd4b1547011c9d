import { describe, expect, test } from 'vitest';
import { collect } from '../../../src/lms/submission/collect.ts';
import { submissionAt } from '../../../src/lms/submission/submission.ts';
import { noticeText } from '../../../src/notices/notice.ts';
import { patched, zip } from '../../support/downloads.js';
import { folder } from '../../support/nim.js';
import { readingOptions } from '../../support/reading.js';

const readOne = async (files, required, more) => collect(submissionAt(folder(files)), readingOptions(required, more));

describe('an untrusted archive', () => {
  const nested = async (depth) =>
    depth === 0 ? zip({ 'proj02.py': 'a' }) : zip({ 'in.zip': await nested(depth - 1) });
  test.each([
    [
      'too large',
      () => zip({ 'proj02.py': Buffer.alloc(129 * 2 ** 20) }),
      'undecided',
      'more than the limit of 128 MB',
    ],
    [
      'too crowded',
      () => zip(Object.fromEntries(Array.from({ length: 5001 }, (_, n) => [`${n}`, ['', { compress: false }]]))),
      'undecided',
      'limit of 5000 files',
    ],
    ['too deep', () => nested(3), 'undecided', 'nested only 3 deep'],
    ['cut short', async () => (await nested(0)).subarray(0, 40), 'missing-file', 'it is damaged'],
    [
      'altered',
      async () => patched(await zip({ 'proj02.py': ['AAAA', { compress: false }] }), 'AAAA', 'BBBB'),
      'missing-file',
      'a checksum is wrong',
    ],
    [
      'larger than it says',
      async () => patched(await zip({ 'proj02.py': 'a'.repeat(0x10101) }), '\x01\x01\x01\0', '\x01\0\0\0'),
      'missing-file',
      'too many bytes',
    ],
  ])('that is %s is refused', async (_, make, code, message) => {
    const { problem } = await readOne({ 'hw.zip': await make() });
    expect([problem.code, noticeText(problem)]).toEqual([code, expect.stringContaining(message)]);
  });
});
