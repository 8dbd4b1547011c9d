import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toVerbatim } from '../../../src/base/text/to-verbatim.ts';
import { linesOf, textOf } from '../../../src/base/text/transcript.ts';
import { cramLines, fittedTo } from '../../../src/compare/cram.ts';
import { escapeLine, literalText, parseLine } from '../../../src/compare/pattern.ts';
import { parseSpec } from '../../../src/spec/load.ts';
import { editPage } from '../../../src/spec/pages/edit.ts';
import { folder, read } from '../../support/nim.js';
import { warmNim } from '../../support/warm.js';

const indented = (text) => `A comment.\n${textOf(text.split('\n').map((line) => `  ${line}`))}`;

test.concurrent('--update keeps the lines that still match, and writes the rest as cram would', async () => {
  const file = (lines) => indented(`$ echo "id $$"; printf "$ x\\t"; false\nid \\d+ (re)\n${lines}`);
  const cwd = folder({ 'a.t': `${file('old\nolder')}The end.\n` });
  expect((await warmNim(['test', 'a.t', '--update'], { cwd })).exitCode).toBe(0);
  expect(read(cwd, 'a.t')).toBe(`${file('\\x24 x\\t (no-eol) (esc)\n[1]')}The end.\n`);
});

test('any bytes that are written into a file then match it', () => {
  const pieces = ['$ ', '> ', '\\', '\n', '\r', '\0', '\xff', 'a', ' (re)', ' (esc)', '{{any}}', '*'];
  const outputs = fc.array(fc.constantFrom(...pieces), { maxLength: 8 });
  const expectedIn = (source) => parseSpec(source, '/a.t').cases[0].steps.at(-1).transcript;
  fc.assert(
    fc.property(outputs, (output) => {
      const actual = cramLines(toVerbatim(Buffer.from(output.join(''), 'latin1')), 0);
      const source = '  $ x\n  old\n';
      const edited = editPage(source, 'cram', [{ expected: expectedIn(source), text: textOf(actual.map(escapeLine)) }]);
      const expected = linesOf(expectedIn(edited).text).map((line) => literalText(parseLine(line)));
      expect(fittedTo(expected, actual), edited).toEqual(expected);
      expect(expected).toHaveLength(actual.length);
    }),
    { seed: 28, numRuns: 500 },
  );
});
