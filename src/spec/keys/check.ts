// The keys of a check.

import * as z from 'zod';
import { type Check, NAMINGS, TEXT_RULES, TREE_RULES } from '../../checks/check.ts';
import { CONSTRUCT_NOUNS, type Construct } from '../../languages/constructs.ts';
import { field, keyTable } from './key.ts';
import { amount, command, filled, flag, localName, oneOrMany } from './values.ts';

const FUNCTION_NAME = /^[\p{L}\p{N}_$#~]+(?:(?:\.|::)[\p{L}\p{N}_$#~]+)*(?:\(\))?$/u;
const constructs = oneOrMany(z.enum(Object.keys(CONSTRUCT_NOUNS) as Construct[]));

export const BLANK_CHECK: Check = {
  name: '',
  points: 0,
  penalty: 0,
  files: [],
  rules: [],
  maxLineLength: 80,
  mentions: [],
  forbid: [],
  forbidImports: [],
  forbidCalls: [],
  run: undefined,
  manual: false,
};

export const CHECK_KEYS = keyTable<Check, 'rule'>({
  name: filled.describe('The name of the check. It is required, and no other case or check may have it.'),
  points: amount.describe(
    'The points that the check earns when it finds nothing. Default: 1, or 0 for a check that only forbids, only has a `query`, or has a `penalty`.',
  ),
  penalty: amount.describe('Points to take off the total when the check finds something. A total never goes below 0.'),
  files: oneOrMany(localName).describe(
    'The names or globs of the files to check. Default: `submission.files`, without data and documents. Bans and requirements also read the files that those use.',
  ),
  rule: field(
    'rules',
    oneOrMany(z.enum([...TEXT_RULES, ...TREE_RULES])).describe(
      'One or more built-in rules, such as `[line-length, header]`.',
    ),
  ),
  'max-line-length': amount.describe('The longest line that the rule `line-length` allows. Default: 80.'),
  mentions: oneOrMany(filled).describe('Words that name the assignment. The rule `header` looks for any one of them.'),
  forbid: constructs.describe('Constructs that may not be used, such as `[list, recursion]`.'),
  'forbid-imports': oneOrMany(filled).describe(
    'Modules, packages or headers that may not be imported, such as `os`, `java.util.regex` or `string.h`. `"*"` forbids all.',
  ),
  'forbid-calls': oneOrMany(filled).describe(
    'Functions or methods that may not be called, such as `eval`, `Arrays.sort` or `std::sort`.',
  ),
  require: constructs.describe('Constructs that must each be used in at least one file.'),
  'require-calls': oneOrMany(filled).describe(
    "Functions or methods that must be called. They may be the student's own.",
  ),
  query: filled.describe('A tree-sitter query of your own. Each match is a finding.'),
  naming: z.enum(NAMINGS).describe('The style of the names of variables and functions: `snake_case` or `camelCase`.'),
  within: filled
    .refine((name) => FUNCTION_NAME.test(name), 'Write the name of one function, such as sort or Stack.push.')
    .transform((name) => name.replace(/\(\)$/, ''))
    .describe(
      'The only function to look at, such as `sort` or `Stack.push`. Bans and requirements follow it into its helpers.',
    ),
  run: command.describe(
    'A command, such as a linter, that passes by exiting with 0. Each line of its output in the form `file:line: message` becomes a finding.',
  ),
  manual: flag.describe(
    'If `true`, you give the points yourself, in `nim review` or in overrides.csv. The student has no total until you do, unless there is [nothing to mark](review.md#deductions-and-comments).',
  ),
});
