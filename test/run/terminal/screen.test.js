import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Capture } from '../../../src/run/terminal/capture.ts';

function show(...chunks) {
  const capture = new Capture({ maxBytes: 1e6, stabilise: (text) => text });
  for (const chunk of chunks) capture.add(Buffer.from(chunk));
  return capture.finish();
}

test.each([
  ['a\r\nb\r\r\n', 'a\nb\n'],
  ['10%\r100%\n', '100%\n'],
  ['long line\rok\n', 'okng line\n'],
  ['long line\r\x1b[Kok\n', 'ok\n'],
  ['abc\b\bX\n', 'aXc\n'],
  ['\x1b[1;31mred\x1b[0m\x1b]0;title\x07\x1b(B', 'red'],
  ['a\0\x07b\tc', 'ab\tc'],
  ['\x1b[999999999Cx', `${' '.repeat(79)}x`],
  [[0x61, 0xff, 0x62, 0xc3], 'a\ufffdb\ufffd'],
])('shows %j as a terminal does', (output, shown) => {
  expect(show(output)).toBe(shown);
});

test('where the output is split into reads makes no difference', () => {
  const output = fc
    .array(fc.constantFrom('é', '😀', '\r', '\n', '\b', '\x1b[31m', '\x1b[K', 'a'))
    .map((parts) => Buffer.from(parts.join('')));
  fc.assert(
    fc.property(output, fc.nat(30), (bytes, at) => show(bytes.subarray(0, at), bytes.subarray(at)) === show(bytes)),
    { seed: 1 },
  );
});
