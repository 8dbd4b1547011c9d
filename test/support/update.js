import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { updateSpec } from '../../src/author/update/update.ts';
import { prepareRunner } from '../../src/grade/set-aside.ts';
import { testSpec } from '../../src/grade/test-spec.ts';
import { withHost } from '../../src/run/host.ts';
import { loadSpec, loadToEdit } from '../../src/spec/load.ts';
import { folder, write } from './nim.js';

/** A property test, over this many texts, of `--update` in each place that holds expected text. */
export async function expectUpdatesToPass(numRuns) {
  const piece = fc.constantFrom(
    '{{any}}',
    '{{lines}}',
    '{{/(/}}',
    '{{"{{"}}',
    '{',
    '\n',
    '\n',
    '\r',
    ' ',
    '\t',
    '#',
    ': ',
    '"',
    '\\',
    '-',
    'a',
    '1.0',
    'é',
    '\ufeff',
    '\u2028',
    '\u00a0',
    '\x85',
    '\0',
    '\x1b[1m',
    '---',
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(''));
  const compare = fc.record({
    spaces: fc.constantFrom('exact', 'trim', 'collapse', 'ignore'),
    'blank-lines': fc.constantFrom('exact', 'ignore'),
  });
  await withHost({}, (host) =>
    fc.assert(
      fc.asyncProperty(text, text, compare, async (first, second, options) => {
        const cases = [
          { name: 'inline' },
          { name: 'file', transcript: 'out.txt' },
          { name: 'written', run: 'cp data copy', files: ['data'], writes: { copy: '' } },
        ];
        const cwd = folder({ 'spec.yaml': { program: 'cat data', compare: options, cases } });
        for (const data of [first, second]) {
          const spec = loadToEdit(join(write(cwd, { data }), 'spec.yaml'));
          await updateSpec(spec, spec.cases, await prepareRunner(spec, host));
          expect((await testSpec(loadSpec(spec.file), host, {})).results[0].score).toBe(3);
        }
      }),
      { seed: 1, numRuns },
    ),
  );
}
