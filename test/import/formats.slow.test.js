import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/base/text/encoding.ts';
import { inputOf } from '../../src/import/conversion.ts';
import { specText } from '../../src/import/write.ts';
import { parseSpec } from '../../src/spec/load.ts';

const sent = ({ input, pipedInput }) => pipedInput ?? input.map((line) => `${line}\n`).join('');

test('any input and expected text come back from the written spec as they were', () => {
  const text = fc
    .array(fc.constantFrom(...'a1 \t\n\n\r#:-|"\'\\\0\x1b\x85\u2028\ufeffé'), { maxLength: 8 })
    .map((each) => each.join(''));
  const survives = (input, output) => {
    const cases = [{ name: 'a', io: 'pipe', input: inputOf(input), expect: output }];
    const written = specText({}, cases, { heading: input, leftOut: [output], notes: [], unused: cases });
    const [read] = parseSpec(decodeText(Buffer.from(written)), 'spec.yaml').cases;
    expect([sent(read), read.transcript.text]).toEqual([input, output]);
  };
  fc.assert(fc.property(text, text, survives), { seed: 25, numRuns: 300 });
});
