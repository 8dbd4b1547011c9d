import { join } from 'node:path';
import { expect, test } from 'vitest';
import { specFiles } from '../../src/export/spec-folder.ts';
import { caseFingerprint, specHash } from '../../src/spec/fingerprint.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { folder } from '../support/nim.js';

const bytes = (text) => Buffer.from(text, 'latin1');
const EXACT = { io: 'pipe', compare: { bytes: 'exact' } };
const load = (files) => loadSpec(join(folder(files), 'spec.yaml'));

test('inline text keeps every character in a kit', () => {
  const texts = ['a', 'a\n\n', '\n', ' \n', 'a\r\nb\r\n', '\ufeffa\n', ' a \n\t', 'a\0\n', '\u0085\n\u2028\n', ''];
  const spec = load({
    'spec.yaml': JSON.stringify({ ...EXACT, cases: texts.map((text, name) => ({ name, expect: text })) }),
  });
  const kit = load(Object.fromEntries(specFiles(spec, spec.cases)));
  expect(kit.cases.map(({ transcript }) => transcript.text)).toEqual(texts);
});

test("the cache and the spec's hash see each byte that counts", () => {
  const hashes = (keys, input, output) => {
    const cases = [{ name: 'a', 'input-file': 'in', transcript: 'out', io: 'pipe', ...keys }];
    const spec = load({ 'spec.yaml': { cases }, in: bytes(input), out: bytes(output) });
    return [specHash(spec), caseFingerprint(spec.cases[0])];
  };
  const all = [
    hashes({}, '1\n', '1\n'),
    hashes({}, '1', '1\n'),
    hashes({}, '1\n', '\0\x01\xff'),
    hashes({}, '1\n', '\0\x01\xfe'),
    hashes(EXACT, '1\n', '1\n'),
    hashes(EXACT, '1\r\n', '1\n'),
    hashes(EXACT, '1\n', '1\r\n'),
  ];
  expect(new Set(all.flat()).size).toBe(2 * all.length);
  expect(hashes({}, '1\r\n', '1\r\n')[0]).toBe(all[0][0]);
  expect(hashes({ 'input-file': undefined, input: [1] }, '', '1\n')[0]).toBe(all[0][0]);
});
