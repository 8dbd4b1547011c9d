import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { specFiles } from '../../src/export/spec-folder.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { folder, grade, read, verdicts, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const bytes = (text) => Buffer.from(text, 'latin1');
const ODD = bytes('\xef\xbb\xbfone\r\ncaf\xe9\r\n\r\nend');
const IMAGE = bytes('P5\n2 2\n255\n\x00\xff\r ');
const EXACT = { io: 'pipe', compare: { bytes: 'exact' } };
const testJson = async (cwd, ...args) =>
  JSON.parse((await warmNim(['test', 'spec.yaml', '--format', 'json', ...args], { cwd })).stdout).results[0];

test('pairs become byte-exact cases, which grade a class and go into the kit unchanged', async () => {
  const cwd = folder({
    'spec.yaml': { ...EXACT, solution: 'main.sh', submission: { files: ['main.sh'], run: 'sh main.sh' }, cases: [] },
    'main.sh': 'cat',
    'tests/1.in': ODD,
    'tests/1.out': ODD,
    'tests/2.in': IMAGE,
    'tests/2.out': IMAGE,
    'class/right/main.sh': 'cat',
    'class/newline/main.sh': 'cat; echo',
    'class/unix/main.sh': "tr -d '\\r'",
  });
  expect((await warmNim(['record', 'spec.yaml', '--from', 'tests'], { cwd })).exitCode).toBe(0);
  const { students, results } = await grade(cwd);
  expect(verdicts(students.right)).toEqual(['passed', 'passed']);
  expect(verdicts(students.newline)).toEqual(['wrong-layout', 'wrong-output']);
  expect(verdicts(students.unix)).toEqual(['wrong-layout', 'wrong-output']);
  expect(students.right.cases[0].transcript).toBe('\ufeffone\r\ncaf⟨byte E9⟩\r\n\r\nend');
  expect(JSON.stringify(results)).not.toMatch(/\\ud[89a-f]/);
  expect(read(cwd, 'nim-results/feedback/newline.html')).toContain('<mark>⟨no newline⟩</mark>');

  await warmNim(['export', 'student', 'spec.yaml', '--out', 'kit'], { cwd });
  expect(verdicts(await testJson(join(cwd, 'kit'), '--submission', '../class/right'))).toEqual(['passed', 'passed']);
  expect(readFileSync(join(cwd, 'kit/data/1.in'))).toEqual(ODD);
  expect(readFileSync(join(cwd, 'kit/transcripts/2.out'))).toEqual(IMAGE);
});

test('--update stores bytes as bytes, and an image is never compared as text', async () => {
  const cwd = folder({
    odd: ODD,
    image: IMAGE,
    'out.txt': 'old\r\n',
    'spec.yaml': {
      cases: [
        { name: 'file', ...EXACT, run: 'cat odd', transcript: 'out.txt' },
        { name: 'inline', ...EXACT, run: "printf 'pid 7\\r\\n\\nb'; echo >&2", expect: 'pid {{number}}\n', stderr: '' },
        { name: 'image', files: ['image'], run: 'cp image a.pgm', writes: { 'a.pgm': { file: 'want.pgm' } } },
        { name: 'no file', files: ['image'], run: 'cp image a.pgm', writes: { 'a.pgm': '' } },
      ],
    },
  });
  const { stdout } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect(stdout).toContain('Not updated: "no file". Its output is not UTF-8 text, so it cannot stand inside the spec.');
  expect(stdout).toContain('3 of 4 cases passed.');
  expect(readFileSync(join(cwd, 'out.txt'))).toEqual(ODD);
  expect(readFileSync(join(cwd, 'want.pgm'))).toEqual(IMAGE);
  const { transcript, stderr } = loadSpec(join(cwd, 'spec.yaml')).cases[1];
  expect([transcript.text, stderr.text]).toEqual(['pid {{number}}\r\n\nb', '\n']);

  write(cwd, { image: Buffer.concat([IMAGE.subarray(0, -1), bytes('\t')]) });
  expect((await testJson(cwd, '--case', 'image')).cases[0]).toMatchObject({
    verdict: 'wrong-output',
    mismatch: { diagnosis: 'The byte at offset 14 should be 32 (hex 20), but is 9 (hex 09).' },
  });
});

test('through a pipe, an input file ends as it does with < file, here and in a kit', async () => {
  const counts = (name, keys, count) => ({ name, ...keys, contains: [count] });
  const cases = [
    counts('unfinished', { 'input-file': 'a' }, 3),
    counts('finished', { 'input-file': 'b' }, 4),
    counts('from Windows', { 'input-file': 'c' }, 3),
    counts('exact', { 'input-file': 'c', compare: { bytes: 'exact' } }, 7),
    counts('not text', { 'input-file': 'image' }, IMAGE.length),
    counts('inline', { input: '1\n2' }, 4),
  ];
  const cwd = folder({ a: '1\n2', b: '1\n2\n', c: '\ufeff1\r\n2', image: IMAGE, 'spec.yaml': { io: 'pipe', cases } });
  const spec = loadSpec(join(cwd, 'spec.yaml'));
  for (const each of [cwd, folder(Object.fromEntries(specFiles(spec, spec.cases)))]) {
    expect(verdicts(await testJson(each, '--', 'wc', '-c'))).toEqual(cases.map(() => 'passed'));
  }
});
