// The keys under `compare:`.

import * as z from 'zod';
import type { CompareOptions } from '../../compare/options.ts';
import { changedKeys, key, keyTable, type Written, writeKeys } from './key.ts';
import { amount, filled, oneOrMany, parsed } from './values.ts';

const exactOrIgnore = z.enum(['exact', 'ignore']);

const tolerance = parsed(
  { type: ['number', 'string'] },
  'Write a number that is 0 or more, such as 0.01, or a share such as 0.1%.',
  (value): Partial<CompareOptions> | undefined => {
    const number = amount.safeParse(value.replace(/ ?%$/, '')).data;
    if (number === undefined) return undefined;
    return value.endsWith('%') ? { relativeTolerance: number / 100 } : { tolerance: number };
  },
);

export const COMPARE_KEYS = keyTable<CompareOptions>({
  as: z
    .enum(['lines', 'tokens', 'words', 'alphanumerics', 'numbers', 'numerals', 'text'])
    .describe(
      '`lines` (the default) compares line by line. `tokens` compares what stands between white space, wherever the lines break. `words` and `numbers` compare just those, and pass over all else. `alphanumerics` is `words` without the signs and points of numbers. `numerals` is `numbers` without a minus that stands before a currency sign. `text` compares the output as one piece, in which a pattern may span lines.',
    ),
  spaces: z
    .enum(['exact', 'trim', 'collapse', 'ignore'])
    .describe(
      '`exact` compares every space. `trim` (the default) ignores spaces and tabs at the end of a line. `collapse` also ignores them at its start, and takes several in a row as one. `ignore` ignores all but those between two digits, so `1 23` never equals `12 3`.',
    ),
  'blank-lines': exactOrIgnore.describe(
    '`exact` (the default) compares blank lines, and `ignore` does not. Those at the very end never count.',
  ),
  'letter-case': exactOrIgnore.describe(
    '`exact` (the default) tells capitals from small letters, and `ignore` does not.',
  ),
  prompts: exactOrIgnore.describe(
    '`exact` (the default) compares the prompt before each typed input. `ignore` lets the program word its prompts freely.',
  ),
  'any-wording': oneOrMany(filled).describe(
    'Expected lines that the program may word freely. Any one line that is not blank matches each of them.',
  ),
  tolerance: key({
    schema: oneOrMany(tolerance).describe(
      'How far a number may be from the expected one, as an amount such as `0.01` or a share such as `0.1%`. With both, as in `[0.01, 0.1%]`, either will do, for whole numbers too. By default, only the rounding of a calculation is forgiven.',
    ),
    read: (each): Partial<CompareOptions> =>
      Object.assign({ tolerance: undefined, relativeTolerance: undefined }, ...each),
    write({ tolerance, relativeTolerance }) {
      if (relativeTolerance === undefined) return tolerance;
      const share = `${Number((100 * relativeTolerance).toPrecision(15))}%`;
      return tolerance === undefined ? share : [tolerance, share];
    },
  }),
  types: z
    .enum(['exact', 'ignore', 'printed'])
    .describe(
      '`exact` (the default) needs a returned number to have the expected type. With `ignore`, `4.0` passes for `4`, and `1` for `True`. With `printed`, a whole number in the expected output must also be printed as that whole number, whatever `as` and `tolerance` allow.',
    ),
  'line-order': exactOrIgnore.describe(
    '`exact` (the default) needs the lines in order. `ignore` lets the lines between two inputs come in any order.',
  ),
  styles: exactOrIgnore.describe(
    '`ignore` (the default) compares only the text. `exact` compares colour and emphasis too, and needs `terminal`.',
  ),
  bytes: z
    .enum(['text', 'exact'])
    .describe(
      '`text` (the default) compares output as a terminal would show it. `exact` compares every byte, and is for `io: pipe` and `writes`.',
    ),
});

/** The keys in which `options` depart from `from`, with their values as a spec would write them. */
export function changedOptions(options: CompareOptions, from: CompareOptions): Written {
  // No option refers to a file.
  const none = { expected: () => undefined, file: () => undefined };
  return changedKeys(writeKeys(COMPARE_KEYS, options, none), writeKeys(COMPARE_KEYS, from, none));
}
