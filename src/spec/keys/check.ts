// The keys of a check.

import * as z from 'zod';
import { type Check, TEXT_RULES, TREE_RULES } from '../../checks/check.ts';
import { CONSTRUCT_NOUNS, type Construct } from '../../languages/constructs.ts';
import { field, type KeyTable } from './key.ts';
import { amount, command, filled, flag, localName, oneOrMany } from './values.ts';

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

export const CHECK_KEYS: KeyTable<Check> = {
  name: field('name', filled.describe('Unique among the cases and checks.')),
  points: field(
    'points',
    amount.describe('Earned when nothing is found. Default 1, or 0 for a check that only forbids or has a penalty.'),
  ),
  penalty: field('penalty', amount.describe('Taken off when something is found.')),
  files: field(
    'files',
    oneOrMany(localName).describe("Names or globs to check. Default: the source among the submission's files."),
  ),
  rule: field('rules', oneOrMany(z.enum([...TEXT_RULES, ...TREE_RULES])).describe('Built-in rules.')),
  'max-line-length': field('maxLineLength', amount.describe('For line-length. Default 80.')),
  mentions: field('mentions', oneOrMany(filled).describe('For header: any one of these names the assignment.')),
  forbid: field('forbid', constructs.describe('Constructs that may not be used.')),
  'forbid-imports': field(
    'forbidImports',
    oneOrMany(filled).describe('Modules, packages or headers that may not be imported; "*" for all.'),
  ),
  'forbid-calls': field('forbidCalls', oneOrMany(filled).describe('Functions or methods that may not be called.')),
  require: field('require', constructs.describe('Constructs that must be used.')),
  'require-calls': field('requireCalls', oneOrMany(filled).describe('Functions or methods that must be called.')),
  query: field('query', filled.describe('A tree-sitter query. Each match is a finding.')),
  run: field('run', command.describe('A command, such as a linter, that passes by exiting with 0.')),
  manual: field('manual', flag.describe('The teacher gives the points, in overrides.csv.')),
};
