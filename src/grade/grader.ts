import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from '../base/command.ts';
import { scriptName } from '../base/disk/notebook-names.ts';
import { UserError } from '../base/user-error.ts';
import { type Check, needsParseTree } from '../checks/check.ts';
import type { Checker } from '../checks/checker.ts';
import { languagesFor, patternsOf } from '../checks/files.ts';
import { LANGUAGES, languageOf } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { loadParser } from '../languages/load-parser.ts';
import { sourceText } from '../languages/uses.ts';
import { findProgram } from '../run/command/find.ts';
import { withNotebooksAs } from '../run/command/notebooks.ts';
import { programsIn } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import { type Confined, type ConfineOptions, confine } from '../run/sandbox/setup.ts';
import { toolRequest } from '../run/types.ts';
import { filesBelow } from '../spec/given-files.ts';
import { adapterOf } from '../spec/kinds/calls.ts';
import { starterFiles } from '../spec/starter.ts';
import { type Case, judgesOf, runsOf, type Spec, type SubmissionRules, textFilesOf } from '../spec/types.ts';
import { assignmentOf } from './assignment.ts';

const DEFINES = /\( *\)|(?:^|[\s;&|])(?:alias |source |\. |PATH=)/;

/** All that it takes to run submissions against one spec on this machine. */
export interface Grader extends Confined {
  spec: Spec;
  rules: SubmissionRules;
  host: Host;
  checker: Checker;
}

/** Throws if a program that the spec needs cannot be run. `secrets` are hidden along with the spec's own files. */
export async function prepareGrader(
  spec: Spec,
  host: Host,
  sandbox: ConfineOptions['sandbox'],
  secrets: readonly string[] = [],
): Promise<Grader> {
  const commands = commandsOf(spec);
  const programs = commands.flatMap(programsIn);
  const languages = interpretersForChecks(spec, programs);
  for (const language of languages) if (!programs.some(language.isProgram)) commands.push(language.defaultProgram);
  const confined = await confine(host, {
    sandbox,
    commands,
    cwd: dirname(spec.file),
    secrets: [...secrets, ...secretsOf(spec)],
    plots: spec.cases.some(({ show }) => show) || usesMatplotlib(spec),
  });
  return graderOn(host, confined, spec);
}

/** For a host whose programs have been found. */
export function graderOn(host: Host, confined: Confined, spec: Spec): Grader {
  const rules = submissionRules(spec);
  const checker: Checker = {
    checks: spec.checks,
    required: rules.files.map(scriptName),
    ...assignmentOf(spec, commandsOf(spec)),
    given: spec.defaults.files,
    interpreted: interpretersForChecks(spec, commandsOf(spec).flatMap(programsIn)),
    programs: Object.keys(confined.interpreters),
    sizeOf: ({ path }) => statSync(path).size,
    bytesOf: ({ path }) => readFileSync(path),
    loadParser,
    runTool: (command, files) => host.run(toolRequest(command, files), confined.confinement.launcher),
  };
  return { ...confined, spec, rules, host, checker };
}

/** The languages whose own interpreter the checks may ask whether a file parses. */
export function interpretersForChecks(spec: Spec, programs: readonly string[]): Language[] {
  return LANGUAGES.filter((language) => language.syntaxCheck && mayBeChecked(language, spec, programs));
}

function mayBeChecked(language: Language, { checks, submission }: Spec, programs: readonly string[]): boolean {
  const namesItsFiles = (check: Check) =>
    [...check.files, ...(submission?.files ?? [])].some((name) => languageOf(scriptName(name)) === language);
  const isRun = programs.some(language.isProgram);
  const isUnknown = !LANGUAGES.some((each) => programs.some(each.isProgram));
  const mayParse = (check: Check) =>
    isUnknown && needsParseTree(check) && languagesFor(patternsOf(check, submission?.files ?? [])).includes(language);
  return checks.some((check) => !check.manual && (isRun || mayParse(check) || namesItsFiles(check)));
}

export function submissionRules({ submission, label }: Spec): SubmissionRules {
  if (submission) return submission;
  throw new UserError(
    `${label} does not say how to run a student's files. Add, for example:\nsubmission:\n  files: [main.py]\n  run: python3 main.py`,
  );
}

/** All that may be run on a submission. */
export function commandsOf(spec: Spec): Command[] {
  const { build, run } = submissionRules(spec);
  const own = [build, run, ...spec.cases.flatMap(commandsIn), ...spec.checks.map((each) => each.run)].filter(
    (command) => command !== undefined,
  );
  const named = own.flatMap(programsIn);
  const runners = spec.cases.flatMap((each) =>
    each.kind === 'dialogue' || each.kind === 'steps' ? [] : (adapterOf(each)?.programs(named) ?? []),
  );
  return [
    ...own.map((command) => withNotebooksAs(command, scriptName)),
    ...[...new Set(runners)].map((program) => [program]),
  ];
}

/** Once a step may have defined a function or an alias, or changed PATH, a name that is not installed may still be a command. */
function commandsIn(testCase: Case): (Command | undefined)[] {
  const commands = runsOf(testCase).map(({ run }) => run);
  const first = commands.findIndex((run) => typeof run === 'string' && DEFINES.test(run));
  if (first < 0) return commands;
  const later = commands.slice(first + 1).flatMap((run) => programsIn(run ?? []));
  const installed = later.filter((name) => findProgram(name, process.env.PATH ?? '', '/'));
  return [...commands.slice(0, first + 1), ...installed.map((name) => [name])];
}

function usesMatplotlib({ solution, starter, defaults }: Spec): boolean {
  const files = [...(solution ? filesBelow({ name: '', path: solution }) : []), ...defaults.files];
  const sources = files
    .filter(({ path }) => scriptName(path).endsWith('.py'))
    .map(({ path }) => sourceText({ name: path, path }));
  return [...starterFiles({ starter }).map(({ text }) => text), ...sources].some((text) =>
    /\b(?:matplotlib|pylab|seaborn)\b/.test(text),
  );
}

function secretsOf(spec: Spec): string[] {
  const files = spec.cases.flatMap((each) => [
    ...textFilesOf(each),
    ...[each, ...judgesOf(each)].flatMap(({ files }) => files.map(({ path }) => path)),
  ]);
  return [dirname(spec.file), ...files, ...(spec.solution ? [spec.solution] : [])];
}
