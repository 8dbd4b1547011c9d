// A teacher's doctests as data, and as a file again. runner/nim_read_doctests.py finds them, and nim_doctest.py runs them.

import { reachable } from '../../base/reachable.ts';
import { linesOf, textOf } from '../../base/text/transcript.ts';
import { type Call, codeLines } from '../../compare/calls-text.ts';
import type { Example } from '../../compare/doctest.ts';
import type { CallJob } from '../call-adapter.ts';

export interface Docstring {
  /** As in `Stack.push`. Empty for a text file, all of which is one. */
  name: string;
  /** `line` is in the file. */
  examples: (Example & { line: number })[];
}

/** All that a case takes from its file. */
export interface Doctests {
  docstrings: Docstring[];
  /** The statements of the file that these examples need. */
  setUp: string[];
  /** The file imports the student's module. Otherwise it stands for that, and the student's names come before its own. */
  isTestFile: boolean;
  /** The options that the file gives to all its examples. */
  flags: string[];
}

export interface DoctestFile extends Pick<Doctests, 'docstrings' | 'flags'> {
  /** One that `gives` no name is there for what it does. */
  statements: { code: string; gives: string[]; uses: string[]; isImport: boolean }[];
  /** The names of modules. */
  imports: string[];
}

export function isTextFile({ docstrings }: Pick<Doctests, 'docstrings'>): boolean {
  return docstrings[0]?.name === '';
}

/** `lab` for `src/lab.py`. */
export function moduleName(file: string): string {
  return file.replace(/^.*[/\\]|\.\w+$/g, '');
}

/** Nothing else of the file is kept. Of one that stands for the student's, which may be the solution, only imports are. */
export function chosenFrom(file: DoctestFile, docstrings: Docstring[], isTestFile: boolean): Doctests {
  const usable = file.statements.filter(({ isImport }) => isTestFile || isImport);
  const words = docstrings.flatMap(({ examples }) => examples.flatMap(({ code }) => code.match(/[\p{L}\d_]+/gu) ?? []));
  const needed = reachable(
    [...words, ...usable.flatMap(({ gives, uses }) => (gives.length === 0 ? uses : []))],
    (name) => usable.flatMap(({ gives, uses }) => (gives.includes(name) ? uses : [])),
  );
  const kept = usable.filter(({ gives }) => gives.length === 0 || gives.some((name) => needed.has(name)));
  return { docstrings, setUp: kept.map(({ code }) => code), isTestFile, flags: file.flags };
}

/** With their lines in a text that has all the examples, one after another. */
export function asCalls({ docstrings }: Doctests): Call[] {
  let lastLine = 0;
  return docstrings.flatMap(({ name, examples }) =>
    examples.map((example): Call => {
      const { code, want, exception } = example;
      const line = lastLine + 1;
      const printed = { text: want, line: line + codeLines(code).length };
      lastLine = printed.line + linesOf(want).length - 1;
      const result = { line: lastLine + 1 - linesOf(exception).length, exception, message: undefined };
      const expected = exception ? { result } : want && { printed };
      return { code, line, lastLine, ...expected, example: { ...example, docstring: name } };
    }),
  );
}

/** What the runner is told beside the code of the examples. */
export function doctestJob(doctests: Doctests): CallJob['doctests'] {
  const { docstrings, setUp, isTestFile } = doctests;
  const starts = docstrings
    .flatMap(({ examples }) => examples)
    .flatMap((each, index) => (docstrings.some(({ examples }) => examples[0] === each) ? index : []));
  return { starts, setUp, isTestFile, isText: isTextFile(doctests) };
}

/** A file that has just these doctests. */
export function doctestsText(doctests: Doctests, module: string): string {
  const { docstrings, setUp, isTestFile, flags } = doctests;
  const sessions = docstrings.map(({ examples }) =>
    examples.map(({ code, want }) => `>>> ${code.replaceAll('\n', '\n... ')}\n${want}`).join(''),
  );
  if (isTextFile(doctests)) return sessions.join('');
  const entries = docstrings.map(
    ({ name }, index) => `    ${JSON.stringify(name)}: """\n${withinQuotes(sessions[index] ?? '')}""",`,
  );
  const options = flags.map((flag) => `doctest.${flag}`).join(' | ');
  return textOf([
    ...setUp.filter(isFuture),
    // Under a name that no example uses.
    ...(isTestFile ? [`import ${moduleName(module)} as _tested_module`] : []),
    ...setUp.filter((code) => !isFuture(code)),
    '__test__ = {',
    ...entries,
    '}',
    ...(options
      ? ['if __name__ == "__main__":', '    import doctest', `    doctest.testmod(optionflags=${options})`]
      : []),
  ]);
}

function isFuture(code: string): boolean {
  return code.startsWith('from __future__ ');
}

function withinQuotes(text: string): string {
  return text
    .replace(/\\|"(?="")/g, '\\$&')
    .replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
