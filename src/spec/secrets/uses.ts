// Which of its files a case asks for, as opposed to those that it merely has.

import { posix } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { commandLine } from '../../base/command.ts';
import { type NamedFile, readText } from '../../base/disk/files.ts';
import { reachable } from '../../base/reachable.ts';
import { hasTests, partsOfTest } from '../../languages/unit-tests.ts';
import { hasWord, isSource, sourceText, usedFiles } from '../../languages/uses.ts';
import { type Case, expectedTextsOf, runsOf, type SubmissionRules, suiteOf } from '../types.ts';
import { tokensOf } from './reference.ts';

const MAKEFILE = /^(?:GNU)?makefile$/i;
const MAX_MAKEFILE_BYTES = 2 ** 20;

export interface Uses {
  /** What it starts, with the arguments. */
  commands: string;
  /** Named in those, or in its tests' names, its input or its expected text. */
  direct: Set<NamedFile>;
  /** Those, and all that they lead to. */
  all: Set<NamedFile>;
  /** The same, less what only these files lead to. */
  without(closed: readonly NamedFile[]): NamedFile[];
}

/** `listed` are the files that the case itself names one by one. */
export function usesOf(testCase: Case, rules: SubmissionRules, listed: readonly NamedFile[]): Uses {
  const { files } = testCase;
  const runs = runsOf(testCase);
  const own = runs.flatMap(({ run = rules.run, args, env }) => [commandLine(run), ...args, ...Object.values(env)]);
  const commands = [commandLine(rules.build ?? []), ...own].join('\n');
  // A test's name begins with its file's.
  const tests =
    testCase.kind === 'tests'
      ? [suiteOf(testCase)?.file ?? (testCase.tests ?? []).flatMap((test) => partsOfTest(test).slice(0, -1))].flat()
      : [];
  const typed = [...runs.flatMap(({ input }) => input), ...expectedTextsOf(testCase).map(({ text }) => text)].join(
    '\n',
  );
  const code = [commands, ...tests, recipesFor(commands, files), testCase.kind === 'calls' ? typed : ''].join('\n');
  const folders = new Set(tokensOf(commands).map((word) => word.replace(/\/+$/, '')));
  const names = new Set(files.map(({ name }) => name));
  const isNamed = (file: NamedFile) => {
    const { dir, name: stem, base } = posix.parse(file.name);
    if (
      hasWord(code, file.name) ||
      dir.split('/').some((_, at, parts) => folders.has(parts.slice(0, at + 1).join('/')))
    )
      return true;
    if (!isSource(base)) return base.includes('.') && hasWord(typed, base);
    // A module, a class or an object file is named without the ending.
    return (
      hasWord(typed, file.name) ||
      (hasWord(code, stem) && (dir === '' || (!names.has(base) && hasTests(sourceText(file)))))
    );
  };
  const direct = new Set(files.filter(isNamed));
  const all = new Set([...direct, ...usedThrough([...direct, ...listed], files)]);
  const without = (closed: readonly NamedFile[]) => {
    const isOpen = (file: NamedFile) => !closed.includes(file);
    return [...direct, ...usedThrough([...direct, ...listed].filter(isOpen), files.filter(isOpen))];
  };
  return { commands, direct, all, without };
}

/** Those of `files` that these import, open or start, directly or through each other. */
export function usedThrough(start: readonly NamedFile[], files: readonly NamedFile[]): NamedFile[] {
  const next = (user: NamedFile) => usedBy(user, files);
  return [...reachable(start.flatMap(next), next)];
}

function usedBy(user: NamedFile, files: readonly NamedFile[]): NamedFile[] {
  const text = sourceText(user).replace(/^\s*(?:#(?!\s*include)|\/\/).*/gm, '');
  if (text === '') return [];
  return [
    ...usedFiles([user], files),
    ...files.filter(({ name, path }) => path !== user.path && name.includes('.') && hasWord(text, name)),
  ];
}

/** The variables of a given Makefile, and the rules that these commands lead to. */
function recipesFor(commands: string, files: readonly NamedFile[]): string {
  const makefile = hasWord(commands, 'make') && files.find(({ name }) => MAKEFILE.test(name));
  if (!makefile) return '';
  const parts = (attempt(() => readText(makefile.path, MAX_MAKEFILE_BYTES)) ?? '')
    .replace(/\\\n|#.*/g, ' ')
    .split(/\n(?=\S)/);
  const targetsOf = (part: string) => /^([^:=]*)(?::|[+?]?=)/.exec(part)?.[1]?.trim().split(/\s+/) ?? [];
  const first = parts.find((part) => /^[^.%:=][^:=]*:(?!=)/.test(part)) ?? '';
  const isAskedFor = (part: string, text: string) =>
    targetsOf(part).some((target) => /[%$]/.test(target) || hasWord(text, target));
  const starts = [commands, ...(/\bmake(?: +-\S+)* *(?:$|[;&|])/m.test(commands) ? [first] : [])];
  const reached = reachable(starts, (text) => parts.filter((part) => isAskedFor(part, text)));
  return [...reached].join('\n');
}
