// The keys that a case of any kind may have. Those of one kind alone are in ../kinds/.

import { basename } from 'node:path';
import * as z from 'zod';
import { DEFAULT_LIMITS } from '../../base/limits.ts';
import { pick } from '../../base/pick.ts';
import { sizeAsWritten } from '../../base/terminal/size.ts';
import { DEFAULT_COMPARE } from '../../compare/options.ts';
import { readInputFile } from '../case-files.ts';
import { type CaseFields, type DialogueCase, screensOf } from '../types.ts';
import { COMPARE_KEYS } from './compare.ts';
import { inputKey } from './input.ts';
import { field, group, type KeyPlace, type KeyTable, key } from './key.ts';
import { LIMIT_KEYS } from './limits.ts';
import {
  amount,
  command,
  exitStatus,
  expectedText,
  filled,
  flag,
  integer,
  localName,
  oneOrMany,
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

/** These may stand at the top too, for all cases. A case's own win, but its mappings and `files` add to them. */
export const SHARED_KEYS: KeyTable<CaseFields> = {
  points: field('points', amount.describe('What a pass earns. Default 1.'), 'score'),
  'layout-credit': field(
    'layoutCredit',
    share.describe('The share of the points that wrong-layout earns. Default 0%.'),
    'score',
  ),
  credit: field(
    'credit',
    z
      .enum(['whole', 'parts'])
      .describe('parts: the points are shared among the calls, tests, values or stretches of dialogue.'),
  ),
  'extra-credit': field(
    'extraCredit',
    flag.describe('Its points count toward the score, and not the maximum.'),
    'score',
  ),
  args: field('args', oneOrMany(text).describe('Words added to the command.')),
  unset: key({
    schema: oneOrMany(filled).describe("Variables that the user's own command does not inherit."),
    read: (names, base) => ({
      unset: [...new Set([...(base.unset ?? []), ...names])],
      env: pick(base.env, (name) => !names.includes(name)),
    }),
    write: ({ unset }) => unset,
  }),
  env: key({
    schema: z.record(z.string().regex(/^[^=\0]+$/), text).describe('Environment variables.'),
    read: (env, base) => ({ env: { ...base.env, ...env } }),
    write: ({ env }) => env,
  }),
  exit: {
    ...field('exit', exitStatus.describe('The exit status expected: 0 by default, or any.')),
    // As text it differs from the default, and so is written even when it is 0.
    write: (each) =>
      each.name !== '' && Object(each).kind === 'dialogue' && !checksOutput(each) && !each.signal
        ? String(each.exit)
        : each.exit,
  },
  end: field(
    'end',
    z.enum(['exit', 'waiting']).describe('waiting: the program must be waiting again after the last input.'),
  ),
  'end-of-input': field(
    'endOfInput',
    flag.describe('false: the program must end without being sent ^D. Default: as the reference does.'),
  ),
  io: field(
    'io',
    z.enum(['terminal', 'pipe']).describe('pipe: all input up front through a pipe, and stdout alone compared.'),
  ),
  terminal: key({
    schema: terminalSize.describe('Columns x rows, such as 80x24: emulates a whole terminal, for keys and screens.'),
    read: (terminal, base) => ({ ...base, terminal }),
    write: ({ terminal }) => terminal && sizeAsWritten(terminal),
  }),
  files: key({
    schema: z
      .union([oneOrMany(filled), z.record(localName, filled)])
      .describe('Files, folders or globs to copy in: a list of paths, or name → path.'),
    read(written, base, at) {
      const own = readFiles(written, at);
      const byName = new Map([...base.files, ...own.flatMap(({ files }) => files)].map((file) => [file.name, file]));
      const fileEntries = [...(base.fileEntries ?? []), ...own.flatMap(({ entries }) => entries)];
      return { files: [...byName.values()], fileEntries };
    },
    write: ({ files }, references) => Object.fromEntries(files.map((file) => [file.name, references.file(file)])),
  }),
  writes: key({
    schema: z.record(localName, expectedText).describe('File name → the content that the program must leave in it.'),
    read(written, base, { keys, reader }) {
      const own = Object.entries(written).map(([name, each]) => [name, reader.expected(each, [...keys, name], 'file')]);
      return { writes: { ...base.writes, ...Object.fromEntries(own) } };
    },
    write: ({ writes }, references) =>
      Object.fromEntries(Object.entries(writes).map(([name, each]) => [name, references.expected(each)])),
  }),
  stderr: key({
    schema: expectedText.describe('The expected stderr, with io: pipe.'),
    read: (written, _, { keys, reader }) => ({ stderr: reader.expected(written, keys, 'pipe') }),
    write: ({ stderr }, references) => stderr && references.expected(stderr),
  }),
  module: field('module', localName.describe('For calls: the file to load. Default: the first of submission.files.')),
  seed: field('seed', integer.describe("Seeds Python's random before the program starts.")),
  show: field(
    'show',
    oneOrMany(localName).describe(
      'Files that the run leaves, to keep for looking at. Each matplotlib show() is kept too.',
    ),
  ),
  hidden: field('hidden', flag.describe('Students see only the name and the verdict.'), 'reports'),
  hint: field('hint', text.describe('Shown when the case fails.'), 'reports'),
  compare: group('compare', COMPARE_KEYS, 'What counts as a difference.'),
  limits: group('limits', LIMIT_KEYS, 'What one run may use.'),
};

export const CASE_KEYS: KeyTable<CaseFields> = {
  name: field('name', filled.describe('Unique within the spec.'), 'reports'),
  ...SHARED_KEYS,
  input: inputKey,
  'input-file': key({
    schema: filled.describe('A file that holds the lines to type, or what goes down the pipe.'),
    read: (written, base, { keys, reader }) => reader.read(written, keys, (path) => readInputFile(path, base)) ?? {},
    // A file that is no more than its lines is written as `input`.
    write: ({ inputFile: path, pipedInput }, references) =>
      path && pipedInput !== undefined ? references.file({ name: basename(path), path }) : undefined,
  }),
  signal: field('signal', signalName.describe('The signal that must end the program, such as SIGINT.')),
  absent: field('absent', oneOrMany(localName).describe('Files that the program must not leave.')),
  run: field('run', command.describe('Another command for this case.')),
};

export function checksOutput(testCase: CaseFields): boolean {
  const { transcript, contains = [], lacks = [], stderr, writes, absent = [] } = testCase;
  const lists = [contains, lacks, Object.keys(writes), absent, screensOf(testCase)];
  return transcript !== undefined || stderr !== undefined || lists.some((list) => list.length > 0);
}

function readFiles(written: string[] | Record<string, string>, { keys, reader }: KeyPlace) {
  if (Array.isArray(written)) return written.map((path, index) => reader.files(undefined, path, [...keys, index]));
  return Object.entries(written).map(([name, path]) => reader.files(name, path, [...keys, name]));
}
