// In a Classroom repository, the teacher's files lie among the student's, and nothing says which are which. The
// teacher's are given to every run, so that no student can change a test. This tells them by name and by use.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isGlob } from '../../base/disk/globs.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { decodeText } from '../../base/text/encoding.ts';
import { listOfFew } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import { isSource } from '../../languages/uses.ts';
import type { Context } from '../conversion.ts';

export interface Repository {
  root: string;
  names: string[];
  /** Empty for a file that is absent, or is not text that a person wrote. */
  textOf(name: string): string;
}

const MAX_FILES = 20_000;
const MOST_NAMED = 8;
const PASSED_OVER = /^(?:\.git|\.m2|\.idea|\.vscode|\.?venv|node_modules|__pycache__|\.pytest_cache|target)$/;
const TEST_NAMES = [
  // A folder or file of tests: tests/, __tests__/, .grader/, tester.c
  /(?:^|\/)(?:__|\.)?(?:[Tt]est(?:s|ing|er|cases|data)?|specs?|fixtures|snapshots|expected|github)(?:__)?(?:\/|\.\w+$)/,
  /(?:^|\/)\.?(?:auto)?grad(?:ing|er)(?:_?\d+)?(?:\/|\.\w+$)/,
  // test1.c, lab_test.py, expected_2.txt, LabTest.java, lab.spec.js
  /(?:^|\/)test[^/]*$|(?:^|[/_.-])(?:[Tt]est(?:s|er)?|expected)(?:[_.A-Z\d-][^/]*)?$/,
  /[a-z\d]Test(?:s|er)?\.\w+$|[._]spec\.\w+$|\.(?:in|ans|expected)$/,
  // Frameworks, and their settings
  /(?:^|\/)(?:catch\w*\.[ch]pp|doctest\.h|unity\w*\.[ch]|(?:junit|hamcrest)[^/]*\.jar)$/,
  /(?:^|\/)(?:conftest\.py|pytest\.ini|(?:jest|vitest|babel|playwright)\.config\.\w+|\.mocharc\.\w+)$/,
];
const COMPILED = /\.(?:class|o|pyc|exe|gch)$/;
const TESTING = /\b(?:[Aa]ssert\w*|unittest|pytest|junit|TEST_CASE|diff |cmp |expected|PASS(?:ED)?|FAIL(?:ED)?)\b/;
const RUNNER_NAME = /^(?:run[_-]?)?(?:check(?:s|er)?|grade|autograde|verify|validate|driver|runner)(?![a-z])/i;
const PROGRAM_NAME = /^(?:main|app|program|index|solution)$/i;
/** The files that say what a tool's command does. */
const RECIPES: [RegExp, RegExp][] = [
  [/\bmake\b/, /(?:^|\/)(?:GNU)?makefile$/i],
  [/\b(?:cmake|ctest)\b/, /(?:^|\/)CMakeLists\.txt$/],
  [/\b(?:npm|npx)\b/, /(?:^|\/)(?:package|tsconfig)\.json$/],
  [/\bmvn\b/, /(?:^|\/)pom\.xml$/],
  [/\bpytest\b/, /^(?:pyproject\.toml|tox\.ini|setup\.cfg)$/],
];

export function readRepository(root: string): Repository {
  const names: string[] = [];
  const folders = [''];
  for (const prefix of folders) {
    for (const child of attempt(() => readdirSync(join(root, prefix), { withFileTypes: true })) ?? []) {
      if (child.isFile()) names.push(prefix + child.name);
      else if (child.isDirectory() && !PASSED_OVER.test(child.name)) folders.push(`${prefix}${child.name}/`);
    }
    if (names.length + folders.length <= MAX_FILES) continue;
    throw new UserError(
      `${displayPath(root)} has more than ${MAX_FILES} files. Put the tests into the assignment's own folder.`,
    );
  }
  const textOf = (name: string) => {
    const isSmall = names.includes(name) && statSync(join(root, name)).size < 2 ** 20;
    const text = isSmall ? decodeText(readFileSync(join(root, name))) : '';
    return text.includes('\0') ? '' : text;
  };
  return { root, names: names.sort(), textOf };
}

interface Use {
  setup: string;
  run: string;
  input: string;
  output?: unknown;
}

/** `students` are the files that a submission must have, which are those that the commands run. */
export function shareOut(
  repository: Repository,
  uses: readonly Use[],
  { note }: Context,
): { teachers: string[]; students: string[] | undefined } {
  const { root, names, textOf } = repository;
  const commands = uses.map(({ setup, run }) => `${setup}\n${run}`).join('\n');
  const named = [...new Set(pathsIn(commands))];
  // A program that was built from the solution would be taken for the student's.
  const isBuilt = (name: string) =>
    COMPILED.test(name) || (!/\.(?!out$)\w+$/.test(name) && statSync(join(root, name)).size > 0 && textOf(name) === '');
  const isGitHubs = (name: string) => /^\.github\/.*(?:\.ya?ml|\.md|autograding\.json|(?<=\/)\.[^/]*)$/.test(name);
  const usable = { ...repository, names: names.filter((name) => !isBuilt(name) && !isGlob(name) && !isGitHubs(name)) };
  const scripts = testsIn(usable, uses, commands);
  const code = scripts.map(textOf).join('\n');
  const [isNamesake, pathsInCode] = [namesakeTest(commands, names), pathsIn(code)];
  const data = dataIn(usable, `${commands}\n${code}`).filter((name) => !isNamesake(name) || isAmong(name, pathsInCode));
  const teachers = usable.names.filter((name) => scripts.includes(name) || data.includes(name));
  const others = usable.names.filter((name) => isSource(name) && !teachers.includes(name));

  const yours =
    teachers.length > 0
      ? `Taken as yours, and put in place of each student's copy: ${listOfFew(teachers, MOST_NAMED)}.`
      : 'No file is taken as yours.';
  const theirs = others.length > 0 ? ` Taken as the student's: ${listOfFew(others, MOST_NAMED)}.` : '';
  if (teachers.length + others.length > 0) note(`${yours}${theirs} If that is wrong, change "files".`);
  const mixed = others.filter((name) => /^\s*def test|@Test\b/m.test(textOf(name)) && isAmong(name, named));
  if (mixed.length > 0) {
    note(
      `Tests and the student's work share ${listOfFew(mixed, MOST_NAMED)}, so a student can change those tests, as in Classroom. Move them to a file of their own.`,
    );
  }
  const absent = named.find(
    (path) => isTestName(path) && isSource(path) && !names.some((name) => isAmong(name, [path])),
  );
  const hasNone =
    /\b(?:pytest|unittest|npm (?:run )?test)\b/.test(commands) && mixed.length === 0 && !scripts.some(isSource);
  if (absent || hasNone) {
    note(
      `The repository does not have ${absent ?? 'a test file'}, so each student's own is run. Unless students write it, add yours to "files".`,
    );
  }

  const isTheirs = (path: string) =>
    isSource(path) &&
    !/^\.?\.?\//.test(path) &&
    !writtenBy(commands).includes(path) &&
    !teachers.some((each) => isAmong(each, [path]));
  const students = staysAtTop(commands) ? named.filter(isTheirs) : [];
  return { teachers, students: students.length > 0 ? students : undefined };
}

/** The tests, the scripts that run them, and the files that say how they are built. */
function testsIn({ names, textOf }: Repository, uses: readonly Use[], commands: string): string[] {
  const stemOf = (name: string) => posix.parse(name).name;
  const sources = names.filter(isSource);
  const usesAnother = (name: string) => {
    if (/\.sh$|^[^.]*$/.test(name))
      return /\b(?:python3?|node|javac?|gcc|make|pytest)\b|g\+\+|\.\/\w/.test(textOf(name));
    const words = new Set(textOf(name).match(/[\w-]+/g));
    return sources.some((each) => stemOf(each) !== stemOf(name) && words.has(stemOf(each)));
  };
  const [paths, words] = [pathsIn(commands), commands.split(/\W+/)];
  const isNamesake = namesakeTest(commands, names);
  const isRun = (name: string) =>
    (isAmong(name, paths) && !isNamesake(name)) || (name.endsWith('.java') && words.includes(stemOf(name)));
  const isFed = (name: string) => uses.some(({ run, input }) => input !== '' && isAmong(name, pathsIn(run)));
  // One sign alone may be chance: a student may well write a checker, or use `assert`.
  const isRunner = (name: string) =>
    isRun(name) &&
    (isSource(name) || textOf(name).startsWith('#!')) &&
    !isFed(name) &&
    !PROGRAM_NAME.test(stemOf(name)) &&
    [RUNNER_NAME.test(stemOf(name)), TESTING.test(textOf(name)), usesAnother(name)].filter(Boolean).length > 1;
  // Such as test_scores.py, which works out an average.
  const isOwnWork = (name: string) =>
    isSource(name) &&
    isRun(name) &&
    !usesAnother(name) &&
    !TESTING.test(textOf(name)) &&
    (isFed(name) || (name.endsWith('.py') && !/\b(?:import|open|exec)\b/.test(textOf(name))));
  // A recipe that only builds a program whose output is compared is the student's to change.
  const decides = (tool: RegExp) =>
    uses.some(({ run, output }) => tool.test(run) || (tool.test(commands) && (!output || sources.some(isTestName))));
  const isRecipe = (name: string) => RECIPES.some(([tool, file]) => file.test(name) && decides(tool));
  return names.filter((name) => (isTestName(name) && !isOwnWork(name)) || isRunner(name) || isRecipe(name));
}

/** The inputs and expected outputs that this code names. Any other file that it reads may be the student's answers. */
function dataIn({ names }: Repository, code: string): string[] {
  const [mentioned, written] = [[...new Set(pathsIn(code))], writtenBy(code)];
  const read = pathsIn((code.match(/< *[\w./-]+|\b(?:diff|cmp) [^;&|\n]*/g) ?? []).join(' '));
  const looksGiven =
    /\.(?:csv|tsv|dat)$|(?:^|[/_.-])(?:in|input|out|output|correct|golden|ref|reference|data|sample)s?(?![a-z])/i;
  return names.filter(
    (name) =>
      !isSource(name) &&
      looksGiven.test(name) &&
      isAmong(name, /out/i.test(name) ? read : mentioned) &&
      !written.includes(name),
  );
}

function writtenBy(code: string): string[] {
  return pathsIn((code.match(/(?:>|-o) *\S+/g) ?? []).join(' '));
}

/** A command may name a file from another folder than the top. */
function isAmong(name: string, paths: readonly string[]): boolean {
  return paths.some((path) => name === path || name.endsWith(`/${path}`));
}

/** Commands start at the top. After a `cd`, a name is not a path from there. */
function staysAtTop(commands: string): boolean {
  return !/\bcd /.test(commands);
}

/** At the top, a path to a file there means no other file further down. */
function namesakeTest(commands: string, names: readonly string[]): (name: string) => boolean {
  if (!staysAtTop(commands)) return () => false;
  const paths = pathsIn(commands);
  return (name) => paths.filter((path) => isAmong(name, [path])).every((path) => path !== name && names.includes(path));
}

function isTestName(name: string): boolean {
  return TEST_NAMES.some((each) => each.test(name));
}

/** The words of a command that may name files. */
export function pathsIn(command: string): string[] {
  return (command.match(/[\p{L}\d_./+-]+/gu) ?? [])
    .filter((word) => /^[^-].*[./][\p{L}\d]|^\.\/\w/u.test(word))
    .map(posix.normalize);
}
