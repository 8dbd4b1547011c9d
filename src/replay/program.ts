// What a case is run against: a built-in or the user's own command here, and a submission in submission-program.ts.

import { dirname, join, posix } from 'node:path';
import type { Command } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { hasFolder, isInside } from '../base/disk/paths.ts';
import type { Machine } from '../base/machine.ts';
import { packageRoot } from '../base/package.ts';
import { quote } from '../base/text/visible.ts';
import { suggest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { nimGame } from '../engine/game.ts';
import { type CaseRun, neverRan } from '../judge/outcome.ts';
import type { Builder, Harness, Ownership } from '../languages/call-adapter.ts';
import type { Outcome } from '../results/types.ts';
import { findProgram, missingProgram } from '../run/command/find.ts';
import { programsIn } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import { directLauncher } from '../run/process/direct.ts';
import { projectLauncher } from '../run/project/launcher.ts';
import { replayMachine } from '../run/replay-machine.ts';
import { type GivenFile, type Input, needsTerminal } from '../run/types.ts';
import type { Workspace } from '../run/workspace.ts';
import { BUILTIN } from '../spec/load.ts';
import type { Case, Spec } from '../spec/types.ts';
import { execute, leftNames } from './execute.ts';
import { withOwnNotebooks } from './notebooks.ts';
import { NOT_FOUND, pageRulesOf } from './pages.ts';

/** Runs a case with the given input. An outcome in place of a run says why the program never ran. */
export type Program = (
  testCase: Case,
  input: Input,
  harness?: HarnessFor,
  workspace?: Workspace,
) => Promise<CaseRun | Outcome>;

/** Given the program's files and the words of the spec's commands. Only a program with source takes a harness. */
export type HarnessFor = (
  files: readonly NamedFile[],
  words: readonly string[],
  ownership: Ownership,
  builder: Builder,
) => Harness | Promise<Harness>;

/** `args` start the same program from our own command line, for cases that need a real process. */
const BUILT_INS: Record<string, { machine: Machine; args: string[] }> = {
  'builtin:nim': { machine: nimGame(), args: ['play'] },
};

/** The spec's `program`, which runs in a copy of the spec's folder. A spec without one may still give each case a `run`. */
export function specProgram(spec: Spec, host: Host): Program {
  const { program } = spec;
  const folder = dirname(spec.file);
  if (typeof program !== 'string' || !program.startsWith(BUILTIN)) {
    return commandProgram(program, folder, spec.cases, host);
  }
  const builtIn = BUILT_INS[program];
  if (!builtIn) {
    throw new UserError(
      `${spec.label}: There is no program ${quote(program)}. ${suggest(program, Object.keys(BUILT_INS))}`,
    );
  }
  const asCommand = [process.execPath, join(packageRoot(), 'bin/nim.js'), ...builtIn.args];
  const others = commandProgram(asCommand, folder, spec.cases, host);
  return async (testCase, input, harness, workspace) =>
    testCase.run || testCase.judge || workspace || needsTerminal(input)
      ? others(testCase, input, harness, workspace)
      : { ...(await replayMachine(builtIn.machine, input)), written: {} };
}

/** The user's own command, which is trusted. Throws if it, or any case's `run`, cannot be found. */
export function commandProgram(
  command: Command | undefined,
  folder: string,
  cases: readonly Case[],
  host: Host,
  specFolder = folder,
): Program {
  // A step's program may be a function, or one that an earlier step has made. The shell says if it is missing.
  for (const { run = command, env, files } of cases.filter(({ kind }) => kind !== 'steps')) {
    // A later program with a path may be one that an earlier one builds, or lie where a `cd` leads.
    const [opening] = typeof run === 'string' ? run.trim().split(/[;&|\n]/) : [run];
    const [first] = programsIn(opening ?? []);
    for (const name of programsIn(run ?? []).filter((each) => each === first || !hasFolder(each))) {
      const copiedIn = files.some((file) => isRunAs(name, file));
      if (!copiedIn && !findProgram(name, env.PATH ?? process.env.PATH ?? '', folder)) throw missingProgram(name);
    }
  }
  const ofSteps = cases.flatMap((each) =>
    each.kind === 'steps' ? each.steps.flatMap(({ run }) => (run ? [run] : [])) : [],
  );
  const direct = directLauncher();
  return async (testCase, input, _harness, workspace) => {
    const named = testCase.run ?? command;
    if (!named) return neverRan('error', 'There is no program to run.');
    if (pageRulesOf(testCase)?.isApart) {
      return execute(testCase, input, { command: named, folder: [], workspace, specFolder }, host, direct, true);
    }
    const given = givenFiles(testCase, named);
    const localNames = [...[...given, ...testCase.files].map(({ name }) => name), ...leftNames(testCase)];
    const where = {
      command: withOwnNotebooks(named, folder, host),
      folder: workspace || needsFreshFolder(testCase) ? given : folder,
      workspace,
      specFolder,
    };
    const launcher = projectLauncher(folder, localNames, workspace ? [command ?? [], ...ofSteps] : []);
    const run = await execute(testCase, input, where, host, launcher, true);
    const missing = workspace && !testCase.page && testCase.exit !== NOT_FOUND && missingIn(run, named);
    return missing ? neverRan('error', missingProgram(missing).message) : run;
  };
}

/** The program, if any, that a step's shell could not find. */
function missingIn({ ending, transcript, stderr = '' }: CaseRun, command: Command): string | undefined {
  if (ending.kind !== 'exited' || ending.status !== NOT_FOUND) return undefined;
  const isNamed = (name: string) =>
    ['not', 'command not'].some((not) => (transcript + stderr).includes(`${name}: ${not} found`));
  return programsIn(command).find(isNamed);
}

/** Where the user's own command has only what the case gives it, and not a copy of its folder. */
export function needsFreshFolder(testCase: Case): boolean {
  const { kind, files, fileEntries = [], show } = testCase;
  return (
    kind === 'steps' || show !== undefined || [files, fileEntries, leftNames(testCase)].some(({ length }) => length > 0)
  );
}

/** Exact copies, except that a file which the command starts is made executable, since archives lose that bit. */
function givenFiles({ files, fileEntries = [] }: Case, command: Command): GivenFile[] {
  const programs = programsIn(command);
  const isEntered = ({ path }: NamedFile) => fileEntries.some((entry) => isInside(entry.path, path));
  const lostItsBit = (file: NamedFile) =>
    programs.some((name) => isRunAs(name, file)) && !findProgram(file.path, '', '.');
  return [
    ...fileEntries.map((entry) => ({ ...entry, exact: true })),
    ...files.filter((file) => !isEntered(file) || lostItsBit(file)),
  ];
}

function isRunAs(program: string, { name }: NamedFile): boolean {
  return program.includes('/') && posix.normalize(program) === name;
}
