// The shape of a whole spec. The keys of its cases and checks are defined in keys/ and kinds/.
import * as z from 'zod';
import { CASE_KEYS, SHARED_KEYS } from './keys/case.ts';
import { CHECK_KEYS } from './keys/check.ts';
import { schemaOf, type Written } from './keys/key.ts';
import { attemptSchema, lateSchema } from './keys/late.ts';
import { amount, command, filled, localName, oneOrMany, optionalKeys, text } from './keys/values.ts';
import type { CaseKind } from './kinds/build.ts';
import { KINDS } from './kinds/index.ts';

const kindKeys = Object.values<CaseKind>(KINDS).map(({ keys }) => schemaOf(keys).shape);
const caseSchema = named(z.strictObject(Object.assign(schemaOf(CASE_KEYS).shape, ...kindKeys)));
const checkSchema = named(schemaOf(CHECK_KEYS));

const topSchema = optionalKeys({
  name: filled.describe("The assignment's name. Default: the file's name."),
  program: command.describe(
    "The command that runs the reference, which is the program that shows what is right, or `builtin:nim`. It runs in a copy of the spec's folder, and `nim test` tests it by default.",
  ),
  solution: filled.describe(
    'The reference as a file or folder, in place of `program`. It is built and run like a submission.',
  ),
  submission: optionalKeys({
    files: oneOrMany(localName).describe('The names or globs of the files that a student must hand in.'),
    build: command.describe('A command that builds the submission before the cases run.'),
    run: command.describe(
      'The command that starts the submission. It is needed unless every case has `calls`, `doctest`, `unittest`, `pytest` or a `run` of its own.',
    ),
  }).describe("How a student's files are run."),
  explore: optionalKeys({
    answers: z
      .record(z.string(), oneOrMany(text))
      .describe('Prompts, each followed by the only answers that `nim explore` may give to it.'),
  }).describe('Settings for `nim explore`.'),
  late: lateSchema,
  attempt: attemptSchema,
  withheld: z
    .strictObject({ cases: amount, points: amount })
    .describe('Written by `nim export student`, to say how many hidden `cases` and `points` the kit leaves out.'),
  starter: oneOrMany(filled).describe(
    'The file or folder that students began from, or a list of them. Their lines neither earn nor lose points.',
  ),
  checks: z.array(checkSchema).describe("The checks on a submission's source, and those that you mark by hand."),
});

export const specSchema = z.strictObject({
  ...schemaOf(SHARED_KEYS).shape,
  ...topSchema.shape,
  cases: z.array(caseSchema).describe('The list of cases. Each runs the program and checks what it does.'),
});

export type WrittenSpec = z.output<typeof specSchema>;

export function specJsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(specSchema.meta({ title: 'nim spec' }), { io: 'input', target: 'draft-7' });
}

function named(schema: ReturnType<typeof schemaOf>): z.ZodType<Written> {
  return schema.extend({ name: schema.shape.name?.unwrap() });
}
