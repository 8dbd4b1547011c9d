// The keys under `compare:`.

import * as z from 'zod';
import type { CompareOptions } from '../../compare/options.ts';
import { changedKeys, field, type KeyTable, key, type Written, writeKeys } from './key.ts';
import { amount, filled, oneOrMany } from './values.ts';

const exactOrIgnore = z.enum(['exact', 'ignore']);

const tolerance = z
  .string()
  .refine(
    (value) => amount.safeParse(value.replace(/ ?%$/, '')).success,
    'Write a number that is 0 or more, such as 0.01, or a share such as 0.1%.',
  )
  .meta({ type: ['number', 'string'] });

export const COMPARE_KEYS: KeyTable<CompareOptions> = {
  spaces: field(
    'spaces',
    z
      .enum(['exact', 'trim', 'collapse', 'ignore'])
      .describe(
        'trim (default) ignores spaces at the end of a line; collapse also those at its start, and takes a run of spaces or tabs as one.',
      ),
  ),
  'blank-lines': field('blankLines', exactOrIgnore.describe('Blank lines at the very end never count.')),
  'letter-case': field('letterCase', exactOrIgnore.describe('Whether capital and small letters differ.')),
  prompts: field('prompts', exactOrIgnore.describe('ignore: the text before each typed input is not compared.')),
  'any-wording': field(
    'anyWording',
    oneOrMany(filled).describe('Expected lines for which any one non-blank line may stand.'),
  ),
  tolerance: key({
    schema: tolerance.describe('How far a number may lie from the expected one: 0.01, or a share such as 0.1%.'),
    read(written): Partial<CompareOptions> {
      const number = Number.parseFloat(written);
      return written.endsWith('%')
        ? { tolerance: undefined, relativeTolerance: number / 100 }
        : { tolerance: number, relativeTolerance: undefined };
    },
    write: ({ tolerance, relativeTolerance: share }) =>
      share === undefined ? tolerance : `${Number((100 * share).toPrecision(15))}%`,
  }),
  'line-order': field(
    'lineOrder',
    exactOrIgnore.describe('ignore: the lines between two inputs may come in any order.'),
  ),
  styles: field('styles', exactOrIgnore.describe('exact: with terminal, colour and inverse video count too.')),
  bytes: field(
    'bytes',
    z
      .enum(['text', 'exact'])
      .describe('exact: with io: pipe and in writes, nothing is normalised and every byte counts.'),
  ),
};

/** The keys in which `options` depart from `from`, with their values as a spec would write them. */
export function changedOptions(options: CompareOptions, from: CompareOptions): Written {
  // No option refers to a file.
  const none = { expected: () => undefined, file: () => undefined };
  return changedKeys(writeKeys(COMPARE_KEYS, options, none), writeKeys(COMPARE_KEYS, from, none));
}
