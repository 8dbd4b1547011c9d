import { delimiter } from 'node:path';
import { commandLine, shellLine, withArguments } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { isGlob, isMeantBy } from '../base/disk/globs.ts';
import { inDist } from '../base/package.ts';
import { endedAsExpected } from '../judge/kinds/dialogue.ts';
import type { CaseRun } from '../judge/outcome.ts';
import { pythonSetUp, SITE_FOLDER } from '../languages/python/set-up.ts';
import { sourceText } from '../languages/uses.ts';
import { withoutShell } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import type { Launcher } from '../run/launcher.ts';
import { namesLeft, readWritten } from '../run/left-files.ts';
import type { Input, RunRequest } from '../run/types.ts';
import type { Case } from '../spec/types.ts';
import { copyFolder } from './keep-folder.ts';
import { SKIPPED_FILE } from './notebooks.ts';
import { pageRulesOf } from './pages.ts';
import { withPythonHook } from './python-hook.ts';
import { runJudge } from './run-judge.ts';
import { keepShown } from './shown-files.ts';

interface Where extends Pick<RunRequest, 'command' | 'folder' | 'workspace'> {
  /** The folder holds guards, which Python must be set up to load. */
  hasPythonGuards?: boolean;
  /** Only the user's own command is told it. */
  specFolder?: string;
}

/** Runs a command as a case says, reads what it left, and asks the case's judge. */
export async function execute(
  testCase: Case,
  input: Input,
  where: Where,
  host: Host,
  launcher: Launcher,
  /** It is the user's own command, which inherits their environment. */
  isOwn = false,
): Promise<CaseRun> {
  const { args, limits, writes, absent = [], show, unset, keepAs, page } = testCase;
  const names = [...Object.keys(writes), ...absent];
  const globs = leftGlobs(testCase);
  const matchesIn = (folder: string) =>
    (globs.length > 0 ? namesLeft(folder) : []).filter((name) => globs.some((glob) => isMeantBy(glob, name)));
  const hasNotebook = holdsNotebook(where);
  const read = (folder: string) => ({
    ...(hasNotebook && { skippedNotes: readWritten(folder, SKIPPED_FILE, limits.outputBytes) }),
    written: Object.fromEntries(
      [...names, ...matchesIn(folder)].map((name) => [name, readWritten(folder, name, limits.outputBytes)]),
    ),
    shown: show && keepShown(folder, show, host.keepIn),
  });
  const env = where.specFolder ? { NIM_SPEC_DIR: where.specFolder, ...testCase.env } : testCase.env;
  const collect = (folder: string) => {
    if (keepAs) copyFolder(folder, keepAs);
    return read(folder);
  };
  const request = {
    ...withPythonSetUp(
      { ...testCase, env },
      { ...where, command: withArguments(page ? where.command : withoutShell(where.command), args) },
      host,
    ),
    workspace: where.workspace,
    unset,
    ...pageRulesOf(testCase)?.request(testCase),
    isHidden: testCase.hidden,
    hasPlainEnv: Object.keys(testCase.env).length === 0 && !unset?.length,
    input,
    limits,
    collect: names.length > 0 || show || hasNotebook || keepAs ? collect : undefined,
  };
  const { left, ...run } = await host.run(withPythonHook(request, host, isOwn), launcher);
  const { judge } = testCase;
  const ruling =
    judge && endedAsExpected(testCase, run) ? await runJudge(judge, testCase, run, host, where.workspace) : undefined;
  return { ...run, written: {}, ...left, ...(ruling && { ruling }) };
}

/** The files that the run is to leave, or not to. */
export function leftNames(testCase: Case): string[] {
  const { writes, absent = [], show = [] } = testCase;
  const later = testCase.kind === 'dialogue' ? (testCase.leftLater ?? []) : [];
  return [...Object.keys(writes), ...absent, ...show, ...later];
}

/** Those of them that are globs. */
function leftGlobs(testCase: Case): string[] {
  const report = testCase.kind === 'tests' ? (testCase.junit ?? []) : [];
  return [testCase.absent ?? [], report].flat().filter(isGlob);
}

export function asFiles(texts: Record<string, string>, { scratch }: Host): NamedFile[] {
  return Object.entries(texts).map(([name, text]) => ({ name, path: scratch.fileHolding(text) }));
}

function holdsNotebook({ folder }: Pick<Where, 'folder'>): boolean {
  return typeof folder !== 'string' && folder.some(({ name }) => name === SKIPPED_FILE);
}

function withPythonSetUp(
  { env, seed, show, printsWhole, files }: Case,
  { command, folder, hasPythonGuards }: Where,
  host: Host,
): Pick<RunRequest, 'command' | 'env' | 'folder'> {
  const notebook = holdsNotebook({ folder })
    ? { isExecuted: [commandLine(command), ...files.map(sourceText)].some((text) => /\bexec\(/.test(text)) }
    : undefined;
  if (seed === undefined && !show && !printsWhole && !hasPythonGuards && !notebook) return { command, env, folder };
  const setUp = pythonSetUp({ seed, show, printsWhole, notebook });
  // A command that runs in its own folder gets no files, and finds ours where they are installed.
  const isInPlace = typeof folder === 'string';
  const ours = [SITE_FOLDER, `../${SITE_FOLDER}`].join(delimiter);
  const paths = isInPlace ? [inDist('runners'), env.PYTHONPATH ?? process.env.PYTHONPATH] : [ours, env.PYTHONPATH];
  const setsOwnPath = !isInPlace && typeof command === 'string';
  return {
    command: setsOwnPath
      ? command.replace(/(?<=^|[\s;&|(])PYTHONPATH=/g, (name) => name + shellLine([ours + delimiter]))
      : command,
    env: { ...setUp.env, ...env, PYTHONPATH: paths.filter(Boolean).join(delimiter) },
    folder: isInPlace ? folder : [...folder, ...asFiles(setUp.files, host)],
  };
}
