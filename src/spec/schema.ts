// The keys of a spec. The descriptions become the JSON Schema's, which editors show.
import * as z from 'zod';
import { CONSTRUCTS, PYTHON_RULES, TEXT_RULES } from '../checks/check.ts';
import {
  amount,
  command,
  duration,
  exitStatus,
  filled,
  flag,
  localName,
  memorySize,
  oneOrMany,
  outputSize,
  share,
  text,
} from './keys/values.ts';

const compare = z
  .strictObject({
    spaces: z
      .enum(['exact', 'trim', 'collapse', 'ignore'])
      .describe(
        'trim (default) ignores spaces at the end of a line; collapse also those at its start, and takes a run of spaces or tabs as one.',
      ),
    'blank-lines': z.enum(['exact', 'ignore']).describe('Blank lines at the very end never count.'),
    'letter-case': z.enum(['exact', 'ignore']).describe('Whether capital and small letters differ.'),
    prompts: z.enum(['exact', 'ignore']).describe('ignore: the text before each typed input is not compared.'),
    'any-wording': oneOrMany(filled).describe('Expected lines for which any one non-blank line may stand.'),
    tolerance: amount.describe('How far a number may lie from the expected one.'),
  })
  .partial();

const limits = z
  .strictObject({
    time: duration.describe('CPU time of the whole process tree. Default 5s.'),
    wall: duration.describe('Time on the clock. Default 30s.'),
    memory: memorySize.describe('Memory of the whole process tree. Default 512MB.'),
    output: outputSize.describe('Output, and the size of each file in `writes`. Default 1MB.'),
  })
  .partial();

const expected = z.union([text, z.strictObject({ file: filled.describe('A file that holds the expected text.') })]);

/** Keys of a case that may stand at the top too, for all cases. */
const shared = z
  .strictObject({
    points: amount.describe('What a pass earns. Default 1.'),
    'layout-credit': share.describe('The share of the points that wrong-layout earns. Default 0%.'),
    args: oneOrMany(text).describe('Words added to the command.'),
    env: z.record(z.string().regex(/^[^=\0]+$/), text).describe('Environment variables.'),
    exit: exitStatus.describe('The exit status expected: 0 by default, or any.'),
    end: z.enum(['exit', 'waiting']).describe('waiting: the program must be waiting again after the last input.'),
    io: z.enum(['terminal', 'pipe']).describe('pipe: all input up front through a pipe, and stdout alone compared.'),
    files: z
      .union([oneOrMany(filled), z.record(localName, filled)])
      .describe('Files or folders to copy in: a list of paths, or name → path.'),
    writes: z.record(localName, expected).describe('File name → the content that the program must leave in it.'),
    stderr: expected.describe('The expected stderr, with io: pipe.'),
    hidden: flag.describe('Students see only the name and the verdict.'),
    hint: text.describe('Shown when the case fails.'),
    compare: compare.describe('What counts as a difference.'),
    limits: limits.describe('What one run may use.'),
  })
  .partial();

const caseSchema = shared
  .extend({
    input: z
      .union([z.array(text), text])
      .describe('The lines to type: a list, or a block of lines. "" is a bare Enter.'),
    'input-file': filled.describe('A file that holds the lines to type.'),
    transcript: filled.describe('A file that holds the expected transcript.'),
    expect: text.describe('The expected transcript, inline.'),
    contains: oneOrMany(filled).describe(
      "Values that the program's own output must hold, in order and as whole tokens.",
    ),
    run: command.describe('Another command for this case.'),
  })
  .partial()
  .extend({ name: filled.describe('Unique within the spec.') });

const checkSchema = z
  .strictObject({
    points: amount.describe(
      'Earned when nothing is found. Default 1, or 0 for a check that only forbids or has a penalty.',
    ),
    penalty: amount.describe('Taken off when something is found.'),
    files: oneOrMany(localName).describe("Names or globs to check. Default: the source among the submission's files."),
    rule: oneOrMany(z.enum([...TEXT_RULES, ...PYTHON_RULES])).describe('Built-in rules.'),
    'max-line-length': amount.describe('For line-length. Default 80.'),
    mentions: oneOrMany(filled).describe('For header: any one of these names the assignment.'),
    forbid: oneOrMany(z.enum(CONSTRUCTS)).describe('Python constructs that may not be used.'),
    'forbid-imports': oneOrMany(filled).describe('Python modules that may not be imported; "*" for all.'),
    'forbid-calls': oneOrMany(filled).describe('Python functions or methods that may not be called.'),
    run: command.describe('A command, such as a linter, that passes by exiting with 0.'),
    manual: flag.describe('The teacher gives the points, in overrides.csv.'),
  })
  .partial()
  .extend({ name: filled.describe('Unique among the cases and checks.') });

export const specSchema = shared.extend({
  name: filled.optional().describe("The assignment's name. Default: the file's name."),
  program: command
    .optional()
    .describe('The reference, and what `nim test` runs by default: a command, or builtin:nim.'),
  solution: filled.optional().describe('The reference as a file or folder that is built and run like a submission.'),
  submission: z
    .strictObject({
      files: oneOrMany(localName).optional().describe('Names or globs that must be there.'),
      build: command.optional().describe('Runs once before the cases.'),
      run: command.describe('Starts the program.'),
    })
    .optional()
    .describe("How a student's files are run."),
  explore: z
    .strictObject({
      answers: z
        .record(z.string(), oneOrMany(text))
        .optional()
        .describe('Prompt → the only answers that may be given there.'),
    })
    .optional()
    .describe('Settings for `nim explore`.'),
  starter: filled.optional().describe('The file that students began from. Its lines neither earn nor lose points.'),
  checks: z.array(checkSchema).optional().describe('On the source of a submission.'),
  cases: z.array(caseSchema).describe('Each is one run of the program.'),
});

export type WrittenSpec = z.output<typeof specSchema>;
export type WrittenCase = z.output<typeof caseSchema>;
export type WrittenCheck = z.output<typeof checkSchema>;
export type WrittenExpected = z.output<typeof expected>;

export function specJsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(specSchema.meta({ title: 'nim spec' }), { io: 'input', target: 'draft-7' });
}
