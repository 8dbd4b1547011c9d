// The three kinds of program that a case can be run against: a built-in, the user's own command, and a submission.
import { dirname } from 'node:path';
import { type Command, withArguments } from '../base/command.ts';
import type { NamedFile } from '../base/files.ts';
import type { Machine } from '../base/machine.ts';
import { linesOf } from '../base/transcript.ts';
import { UserError } from '../base/user-error.ts';
import { quote, shorten } from '../base/visible.ts';
import { suggest } from '../base/words.ts';
import { nimGame } from '../engine/game.ts';
import { type CaseRun, neverRan } from '../judge/kinds/dialogue.ts';
import type { Outcome } from '../results/types.ts';
import { findProgram, programsIn, withAbsolutePaths } from '../run/command/parse.ts';
import { missingProgram } from '../run/command/toolchain.ts';
import type { Confinement, Host } from '../run/host.ts';
import { keepFolder, readWritten } from '../run/left-files.ts';
import { replayMachine } from '../run/replay-machine.ts';
import { type Input, type RunRequest, toolRequest } from '../run/types.ts';
import { BUILTIN } from '../spec/load.ts';
import type { Case, Spec, SubmissionRules } from '../spec/types.ts';

/** Runs a case with the given input. An outcome in place of a run says why the program never ran. */
export type Program = (testCase: Case, input: Input) => Promise<CaseRun | Outcome>;

const BUILT_INS: Record<string, Machine> = { 'builtin:nim': nimGame() };
const BUILD_LOG_LINES = 40;

/** The spec's `program`, which runs in the spec's folder. A spec without one may still give each case a `run`. */
export function specProgram(spec: Spec, host: Host): Program {
  const { program } = spec;
  const folder = dirname(spec.file);
  if (typeof program !== 'string' || !program.startsWith(BUILTIN)) {
    return commandProgram(program, folder, spec.cases, host);
  }
  const machine = BUILT_INS[program];
  if (!machine) {
    throw new UserError(
      `${spec.label}: There is no program ${quote(program)}. ${suggest(program, Object.keys(BUILT_INS))}`,
    );
  }
  const others = commandProgram(undefined, folder, spec.cases, host);
  return async (testCase, input) =>
    testCase.run ? others(testCase, input) : { ...(await replayMachine(machine, input)), written: {} };
}

/** The user's own command, which is trusted. Throws if it, or any case's `run`, cannot be found. */
export function commandProgram(
  command: Command | undefined,
  folder: string,
  cases: readonly Case[],
  host: Host,
): Program {
  for (const { run = command, env, files } of cases) {
    const [first, ...later] = programsIn(run ?? []);
    // A later program with a path may be one that an earlier one builds.
    for (const name of [...(first ? [first] : []), ...later.filter((each) => !each.includes('/'))]) {
      const copiedIn = files.some((file) => name === `./${file.name}`);
      if (!copiedIn && !findProgram(name, env.PATH ?? process.env.PATH ?? '', folder)) throw missingProgram(name);
    }
  }
  return async (testCase, input) => {
    const named = testCase.run ?? command;
    if (!named) return neverRan('error', 'There is no program to run.');
    const localNames = [...testCase.files.map(({ name }) => name), ...Object.keys(testCase.writes)];
    const request =
      localNames.length > 0
        ? { command: withAbsolutePaths(named, folder, localNames), folder: testCase.files }
        : { command: named, folder };
    return execute(testCase, input, request, host);
  };
}

/** A student's files, built once for each different set of `files` that the cases bring. */
export function submissionProgram(
  files: NamedFile[],
  rules: SubmissionRules,
  host: Host,
  confinement: Confinement,
  newFolder: () => string,
): Program {
  const builds = new Map<string, Promise<NamedFile[] | Outcome>>();
  return async (testCase, input) => {
    const all = [
      ...files.filter(({ name }) => !testCase.files.some((given) => overlaps(given.name, name))),
      ...testCase.files,
    ];
    const key = JSON.stringify(testCase.files);
    const built =
      builds.get(key) ?? (rules.build ? build(rules.build, all, host, confinement, newFolder) : Promise.resolve(all));
    builds.set(key, built);
    const ready = await built;
    if (!Array.isArray(ready)) return ready;
    // A copy of the expected file, handed in with the code, is not the program's work.
    const folder = ready.filter(
      ({ name }) => !(name in testCase.writes) || testCase.files.some((given) => given.name === name),
    );
    return execute(testCase, input, { command: testCase.run ?? rules.run, folder }, host, confinement);
  };
}

async function execute(
  testCase: Case,
  input: Input,
  where: Pick<RunRequest, 'command' | 'folder'>,
  host: Host,
  confinement?: Confinement,
): Promise<CaseRun> {
  const { args, env, limits } = testCase;
  const names = Object.keys(testCase.writes);
  let written: CaseRun['written'] = {};
  const collect = (folder: string) => {
    written = Object.fromEntries(names.map((name) => [name, readWritten(folder, name, limits.outputBytes)]));
  };
  const request = {
    ...where,
    command: withArguments(where.command, args),
    env,
    input,
    limits,
    collect: names.length > 0 ? collect : undefined,
  };
  return { ...(await host.run(request, confinement)), written };
}

async function build(
  command: Command,
  files: NamedFile[],
  host: Host,
  confinement: Confinement,
  newFolder: () => string,
): Promise<NamedFile[] | Outcome> {
  let built: NamedFile[] = [];
  const collect = (folder: string) => {
    built = keepFolder(folder, newFolder());
  };
  const { ending, transcript, stderr } = await host.run({ ...toolRequest(command, files), collect }, confinement);
  if (ending.kind === 'exited' && ending.status === 0) return built;
  if (ending.kind === 'error') return neverRan('error', ending.reason);
  const log = linesOf(transcript + stderr)
    .slice(0, BUILD_LOG_LINES)
    .map((line) => shorten(line, 300));
  const how = ending.kind === 'exited' || ending.kind === 'signalled' ? '' : ` (${ending.kind})`;
  return neverRan('build-failed', `The program did not build${how}. Start with the first error.`, log.join('\n'));
}

function overlaps(one: string, other: string): boolean {
  return one === other || one.startsWith(`${other}/`) || other.startsWith(`${one}/`);
}
