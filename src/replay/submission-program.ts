import type { Command } from '../base/command.ts';
import { nameKey } from '../base/disk/file-names.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { isMeantBy } from '../base/disk/globs.ts';
import { scriptName } from '../base/disk/notebook-names.ts';
import { hasFolder } from '../base/disk/paths.ts';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { neverRan } from '../judge/outcome.ts';
import { SANITIZE, withSanitizers } from '../languages/c/sanitizers.ts';
import { HARNESS_FOLDER } from '../languages/call-adapter.ts';
import { C_FAMILY } from '../languages/index.ts';
import type { Outcome } from '../results/types.ts';
import { withNotebooksAs } from '../run/command/notebooks.ts';
import { withPrograms, wordsOf } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import type { Launcher } from '../run/launcher.ts';
import { keepFolder } from '../run/left-files.ts';
import { type Ending, isSuccess, toolRequest } from '../run/types.ts';
import type { Workspace } from '../run/workspace.ts';
import type { SubmissionRules } from '../spec/types.ts';
import { builders, filesOf } from './builder.ts';
import { asFiles, execute, leftNames } from './execute.ts';
import { guardedFiles } from './guards/guarded-files.ts';
import { signsInSource } from './guards/source-signs.ts';
import { ownershipOf, witnessesFor } from './guards/witnesses.ts';
import { notebooksAmong, withNotebooks, withNotebooksReady } from './notebooks.ts';
import { withOwnTests } from './own-tests.ts';
import type { Program } from './program.ts';

const BUILD_LOG_LINES = 40;

/** A student's files, built once for each different set of `files` that the cases bring. */
export function submissionProgram(
  files: NamedFile[],
  rules: SubmissionRules,
  host: Host,
  launcher: Launcher,
  newFolder: () => string,
  { sanitizes = false } = {},
): Program {
  const builds = new Map<string, Promise<NamedFile[] | Outcome>>();
  const given = new WeakMap<Workspace, NamedFile[]>();
  const notebooks = notebooksAmong(files);
  const words = [...[rules.build ?? [], rules.run].flatMap(wordsOf), ...(sanitizes ? [SANITIZE, '-O0'] : [])];
  const asAsked = (command: Command) => (sanitizes && mayCompile(command) ? sanitizing(command) : command);
  const mayCompile = (command: Command) =>
    command === rules.build || !rules.build || wordsOf(command).some((word) => isCompiler(word) || word === 'make');
  const build = async (command: Command, sources: NamedFile[]): Promise<NamedFile[] | Outcome> => {
    const collect = (folder: string) => keepFolder(folder, newFolder());
    const request = { ...toolRequest(command, sources), collect };
    const { ending, transcript, stderr, left = [] } = await host.run(request, launcher);
    if (isSuccess(ending)) return left;
    if (ending.kind === 'error') return neverRan('error', ending.reason);
    return notBuilt(transcript + stderr, ending);
  };
  const builderFor = builders(rules, words, host, launcher, newFolder);
  const program: Program = async (testCase, input, harnessFor, workspace) => {
    const start = asAsked(withNotebooksAs(testCase.run ?? rules.run, scriptName));
    // Only the first step is given files. Another build would wait for the turn that the steps are holding.
    const asGiven = workspace && given.get(workspace);
    if (asGiven) return execute(testCase, input, { command: start, folder: asGiven, workspace }, host, launcher);
    const isFree = ({ name }: NamedFile) =>
      !overlaps(HARNESS_FOLDER, name) && !testCase.files.some((given) => overlaps(given.name, name));
    const theirs = guardedFiles(testCase, files.filter(isFree), rules, host);
    const own = [...theirs, ...(await withOwnTests(testCase, host))];
    const builder = builderFor(testCase, own);
    const harness = await harnessFor?.(own, words, ownershipOf(testCase, theirs, rules), builder);
    if (builder.errors[0]) return neverRan('error', builder.errors[0]);
    if (harness?.built?.failed) return notBuilt(harness.built.log);
    const ours = harness ? [...filesOf(harness, host), ...(harness.built?.made ?? [])] : [];
    const command = harness ? harness.build : rules.build && asAsked(rules.build);
    const started = harness?.command ?? start;
    const all = [...withNotebooksReady(theirs, notebooks, started, host), ...own.slice(theirs.length), ...ours];
    const key = JSON.stringify([all, command]);
    const built = builds.get(key) ?? (command ? build(command, all) : Promise.resolve(all));
    builds.set(key, built);
    const ready = await built;
    // A harness reads the whole log, to see which calls are to blame.
    if (!Array.isArray(ready)) return harness ? ready : withShortLog(ready);
    // A copy of the expected file, handed in with the code, is not the program's work.
    const isLeft = ({ name }: NamedFile) =>
      leftNames(testCase).some((left) => nameKey(left) === nameKey(name) || isMeantBy(left, name)) &&
      !testCase.files.some((given) => given.name === name);
    const folder = ready.filter((file) => !isLeft(file));
    if (workspace) given.set(workspace, folder);
    const where = { command: started, folder, workspace };
    if (testCase.kind !== 'tests' || !testCase.junit) return execute(testCase, input, where, host, launcher);

    const { env, hasPython, ...witnesses } = witnessesFor(testCase, testCase.junit, theirs, rules);
    const watched = { ...where, folder: [...folder, ...asFiles(witnesses.files, host)], hasPythonGuards: hasPython };
    const run = await execute({ ...testCase, env }, input, watched, host, launcher);
    return { ...run, signsInSource: signsInSource(theirs, testCase.files, testCase.junit, rules) };
  };
  return notebooks.size > 0 ? async (...call) => withNotebooks(await program(...call), notebooks) : program;
}

/** A compiler that is named by its path gets the flags in its place, since PATH is not asked. */
function sanitizing(command: Command): Command {
  const direct = withPrograms(command, (each) =>
    isCompiler(each) && hasFolder(each) ? [each, SANITIZE, '-g'] : undefined,
  );
  return withSanitizers(
    direct,
    wordsOf(command).filter((each) => isCompiler(each) && !hasFolder(each)),
  );
}

function isCompiler(program: string): boolean {
  return C_FAMILY.some((each) => each.isProgram(program));
}

export function notBuilt(log: string, ending?: Ending): Outcome {
  const how = !ending || ending.kind === 'exited' || ending.kind === 'signalled' ? '' : ` (${ending.kind})`;
  return neverRan('build-failed', `The program did not build${how}. Start with the first error.`, log);
}

export function withShortLog(outcome: Outcome): Outcome {
  return outcome.log === undefined ? outcome : { ...outcome, log: shortLog(outcome.log) };
}

export function shortLog(log: string): string {
  const lines = linesOf(log).slice(0, BUILD_LOG_LINES);
  return lines.map((line) => shorten(line, 300)).join('\n');
}

function overlaps(...names: [string, string]): boolean {
  const [one = '', other = ''] = names.map((name) => nameKey(name));
  return one === other || one.startsWith(`${other}/`) || other.startsWith(`${one}/`);
}
