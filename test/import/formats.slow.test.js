// What each reader makes of a suite, short of running it. `import.test.js` runs them.
import { join } from 'node:path';
import fc from 'fast-check';
import { RE2JS } from 're2js';
import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/base/text/encoding.ts';
import { classroom } from '../../src/import/classroom/classroom.ts';
import { inputOf } from '../../src/import/conversion.ts';
import { kattis } from '../../src/import/kattis/kattis.ts';
import { fromJavaScript, fromPosix } from '../../src/import/regex.ts';
import { vpl } from '../../src/import/vpl/vpl.ts';
import { specText } from '../../src/import/write.ts';
import { matcherOf } from '../../src/judge/matcher.ts';
import { parseSpec } from '../../src/spec/load.ts';
import { serialiseCase } from '../../src/spec/serialise.ts';
import { variantsOf } from '../../src/spec/types.ts';
import { folder } from '../support/nim.js';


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


