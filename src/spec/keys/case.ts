// The keys that a case of any kind may have. Those of one kind alone are in ../kinds/.

import { basename } from 'node:path';
import * as z from 'zod';
import { DEFAULT_LIMITS, type Limits } from '../../base/limits.ts';
import { pick } from '../../base/pick.ts';
import { sizeAsWritten } from '../../base/terminal/size.ts';
import { DEFAULT_COMPARE } from '../../compare/options.ts';
import { readInputFile } from '../case-files.ts';
import { readJudge } from '../judge-files.ts';
import { type CaseFields, checksOutput, type DialogueCase } from '../types.ts';
import { COMPARE_KEYS } from './compare.ts';
import { inputKey } from './input.ts';
import { field, group, type KeyTable, key, keyTable } from './key.ts';
import {
  amount,
  command,
  duration,
  exitStatus,
  expectedText,
  filled,
  flag,
  integer,
  localName,
  memorySize,
  oneOrMany,
  outputSize,
  share,
  signalName,
  terminalSize,
  text,
} from './values.ts';

export const BLANK_CASE: DialogueCase = {
  kind: 'dialogue',
  name: '',
  line: 1,
  points: 1,
  layoutCredit: 0,
  input: [],
  inputIsBlock: false,
  writes: {},
  args: [],
  env: {},
  exit: 0,
  end: 'exit',
  io: 'terminal',
  files: [],
  hidden: false,
  compare: DEFAULT_COMPARE,
  limits: DEFAULT_LIMITS,
};

const LIMIT_KEYS: KeyTable<Limits> = {
  time: key({
    schema: duration.describe('The CPU time of the program and all that it starts. Default: `5s`.'),
    // A longer `time` would be of no use under a backstop that stayed as it was.
    read: (timeMs, base) => ({
      timeMs,
      wallMs: timeMs > base.timeMs ? Math.max(base.wallMs, 2 * timeMs) : base.wallMs,
    }),
    write: ({ timeMs }) => `${timeMs}ms`,
  }),
  wall: field(
    'wallMs',
    duration.describe(
      'The time on the clock, not counting waits for input. Default: `30s`, or twice `time` if that is longer.',
    ),
    ({ wallMs }) => `${wallMs}ms`,
  ),
  memory: field(
    'memoryBytes',
    memorySize.describe('The memory of the program and all that it starts. Default: `512MB`.'),
    ({ memoryBytes }) => `${memoryBytes}B`,
  ),
  output: field(
    'outputBytes',
    outputSize.describe('The size of the output, and of each file in `writes`. Default: `1MB`. At most `64MB`.'),
    ({ outputBytes }) => `${outputBytes}B`,
  ),
};

/** These may stand at the top too, for all cases. A case's own win, but its mappings and `files` add to them. */
export const SHARED_KEYS = keyTable<CaseFields>({
  points: amount.describe('The points that the case earns when it passes. Default: 1.'),
  'layout-credit': share.describe(
    'The share of the points that the case earns if only spaces, blank lines or capitals differ, such as `50%`. Default: none.',
  ),
  credit: z
    .enum(['whole', 'parts'])
    .describe(
      'With `whole` (the default), the case earns its points only if it passes. With `parts`, each call, unit test or stretch of dialogue earns its share.',
    ),
  'extra-credit': flag.describe("If `true`, the case's points count toward the score but not toward the maximum."),
  args: oneOrMany(text).describe('Arguments to add to the command.'),
  unset: key({
    schema: oneOrMany(filled).describe(
      'Environment variables that your own command should not inherit, such as `[CI]`.',
    ),
    read: (names, base) => ({
      unset: [...new Set([...(base.unset ?? []), ...names])],
      env: pick(base.env, (name) => !names.includes(name)),
    }),
    write: ({ unset }) => unset,
  }),
  env: key({
    schema: z
      .record(z.string().regex(/^[^=\0]+$/, 'This name is not allowed. Remove any "=" from it.'), text)
      .describe('Environment variables to set, each as `NAME: value`.'),
    read: (env, base) => ({ env: { ...base.env, ...env } }),
    write: ({ env }) => env,
  }),
  exit: field(
    'exit',
    exitStatus.describe(
      'The expected exit status, or `any` for any ending but a signal. As in a shell, a signal counts as 128 plus its number, so Ctrl-C is 130. Default: 0.',
    ),
    // As text it differs from the default, and so is written even when it is 0.
    (each) =>
      each.name !== '' && Object(each).kind === 'dialogue' && !checksOutput(each) && !each.signal
        ? String(each.exit)
        : each.exit,
  ),
  end: z
    .enum(['exit', 'waiting'])
    .describe(
      'With `exit` (the default), the program must end after the last input, and is sent one Ctrl-D if it waits. With `waiting`, it must be waiting for more input, and the case stops there.',
    ),
  'end-of-input': flag.describe(
    'If `false`, the program must end by itself, without being sent Ctrl-D. That is the default wherever the reference does so.',
  ),
  io: z
    .enum(['terminal', 'pipe'])
    .describe(
      'With `terminal` (the default), each line is typed when the program waits for it. With `pipe`, all input is given at once, and only stdout is compared with the expected text.',
    ),
  terminal: field(
    'terminal',
    terminalSize.describe(
      'Runs the program in an emulated terminal of this many columns and rows, such as `80x24`, so that the case can press keys and compare screens. At most `500x200`.',
    ),
    ({ terminal }) => terminal && sizeAsWritten(terminal),
  ),
  files: key({
    schema: z
      .union([oneOrMany(filled), z.record(localName, filled)])
      .describe(
        "Files, folders or globs to copy into the program's folder before the build, replacing a student's own. Give a list of paths, or `name: path` to choose each name.",
      ),
    read(written, base, { keys, reader }) {
      const own = Array.isArray(written)
        ? written.map((path, index) => reader.files(undefined, path, [...keys, index]))
        : Object.entries(written).map(([name, path]) => reader.files(name, path, [...keys, name]));
      const byName = new Map([...base.files, ...own.flatMap(({ files }) => files)].map((file) => [file.name, file]));
      const fileEntries = [...(base.fileEntries ?? []), ...own.flatMap(({ entries }) => entries)];
      return { files: [...byName.values()], fileEntries };
    },
    write: ({ files }, references) => Object.fromEntries(files.map((file) => [file.name, references.file(file)])),
  }),
  writes: key({
    schema: z
      .record(localName, expectedText)
      .describe(
        'The files that the program must write. Each name is followed by its expected text, or by `{ file: PATH }`.',
      ),
    read(written, base, { keys, reader }) {
      const own = Object.entries(written).map(([name, each]) => [name, reader.expected(each, [...keys, name], 'file')]);
      return { writes: { ...base.writes, ...Object.fromEntries(own) } };
    },
    write: ({ writes }, references) =>
      Object.fromEntries(Object.entries(writes).map(([name, each]) => [name, references.expected(each)])),
  }),
  stderr: key({
    schema: expectedText.describe('The expected stderr, as text or as `{ file: PATH }`. It needs `io: pipe`.'),
    read: (written, _, { keys, reader }) => ({ stderr: reader.expected(written, keys, 'pipe') }),
    write: ({ stderr }, references) => stderr && references.expected(stderr),
  }),
  judge: key({
    schema: command.describe(
      'A command of yours that decides whether the output is right, from the files that `NIM_INPUT`, `NIM_EXPECTED` and `NIM_ACTUAL` name. Exit status 0 passes, and 1 fails with its stdout as the message. At the top, it is for all cases but `steps`, calls and unit tests.',
    ),
    read: (written, _, { keys, reader }) => ({ judge: readJudge(written, keys, reader) }),
    write: ({ judge }, references) => judge && (references.judge?.(judge) ?? judge.command),
  }),
  module: localName.describe('The file whose functions `calls` uses. Default: the first of `submission.files`.'),
  seed: integer.describe("A whole number that seeds Python's `random` and NumPy's before the program starts."),
  show: oneOrMany(localName).describe(
    'Files that the program writes, such as plots, to show in the reports. Each matplotlib `show()` is then saved as an image too.',
  ),
  figures: key({
    schema: integer.describe(
      'How many figures, with something in them, a dialogue or calls must show, or save to the files in `show`. Default: as many as the reference does.',
    ),
    read: (figures, { show = [] }): Partial<CaseFields> => ({ figures, show }),
    write: ({ figures }) => figures,
  }),
  hidden: flag.describe(
    'If `true`, the case is left out of the student kit, and feedback shows only its name, verdict and points.',
  ),
  hint: text.describe('Advice to show when the case fails.'),
  skip: filled.describe('The reason why `nim test` is not to run the case. A spec that is graded may not have it.'),
  'skip-unless': command.describe(
    "A command, such as `command -v git`, that must succeed in a copy of the spec's folder, or else the case is skipped.",
  ),
  compare: group('compare', COMPARE_KEYS, 'How strictly the output is compared.'),
  limits: group('limits', LIMIT_KEYS, 'How much time, memory and output one run may use.'),
});

export const CASE_KEYS = keyTable<CaseFields>({
  name: filled.describe('The name of the case. It is required, and no other case or check may have it.'),
  ...SHARED_KEYS,
  needs: oneOrMany(filled).describe('The names of the cases that must pass for this one to earn any points.'),
  input: inputKey,
  'input-file': key({
    schema: filled.describe('A file to take the input from, in place of `input`.'),
    read: (written, base, { keys, reader }) => reader.read(written, keys, (path) => readInputFile(path, base)) ?? {},
    // A file that is no more than its lines is written as `input`.
    write: ({ inputFile: path, pipedInput }, references) =>
      path && pipedInput !== undefined ? references.file({ name: basename(path), path }) : undefined,
  }),
  signal: signalName.describe('The signal that must end the program, in place of `exit`.'),
  absent: oneOrMany(localName).describe(
    'Files or folders, by name or glob, that must not exist when the program has ended.',
  ),
  run: command.describe('A command to run for this case in place of the usual one, such as `make test`.'),
});
