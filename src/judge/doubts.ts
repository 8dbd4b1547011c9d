// A failure may come from our machine or our handling, and not from the student's logic. The score stands, but the
// student and the teacher are told the cause. Only the student's own source is ever quoted, since output may hold a
// hidden case's input.

import { endOf, linesOf } from '../base/text/transcript.ts';
import { quote } from '../base/text/visible.ts';
import type { CaseOutcome, Source } from '../results/types.ts';

/** What we did to a submission before running it. */
export interface Handling {
  /** Sentences about files that we gave another name. Any failure may follow from that. */
  changed: string[];
  /** About those that we took out of a folder, saved again, or whose name the LMS made. These count if the program stops working. */
  moved: string[];
}

interface Cause {
  /** The names of the files that it concerns. */
  files: RegExp;
  /** Matches the telling part of the source. */
  source: RegExp;
  applies?(failure: CaseOutcome, found: string): boolean;
  explain(found: string): string;
}

const C = /\.(?:c|cc|cpp|cxx|h|hpp)$/i;
const said = ({ log = '', transcript, stderr = '' }: CaseOutcome) =>
  `${log}\n${transcript.slice(-4000)}\n${stderr.slice(-4000)}`;
const stops = ({ verdict }: CaseOutcome) => verdict === 'crashed' || verdict === 'build-failed';

const CAUSES: Cause[] = [
  {
    files: /\.py$/i,
    source: /^\w+(?= *= *(?:[[{]|(?:dict|list|set)\())|(?<=^[ \t]{1,40}global )\w+/gm,
    applies: ({ skipped }) => skipped !== undefined,
    explain: (found) =>
      `Top-level code ran before the calls, as far as it could, and may have changed ${quote(found)}. Put that code under "if __name__ == '__main__':"`,
  },
  {
    files: /\.py$/i,
    // An f-string's own quote, a backslash or a line break between its braces; `match`, `type`, `except*`, and `def f[T]`.
    source:
      /\br?fr?(["'])(?:(?!\1).){0,200}(?<!\{)\{(?:(?!\1)[^{}\n]){0,200}(?:\1|\\|$)(?=\r?\n?[^{\n]{0,200}\})|(?<=^[ \t]{0,40})(?:match [^=\n]{1,200}:|type \w+ *=|except\*|(?:def|class) \w+\[)/gim,
    applies: (failure, found) => stops(failure) && /SyntaxError/.test(said(failure)) && said(failure).includes(found),
    explain: () => 'This line may need a newer Python than the one that ran it',
  },
  {
    files: C,
    source: /^/g,
    applies: ({ verdict, log = '' }) => verdict === 'build-failed' && /\.nim\/nim_|^calls:/m.test(log),
    explain: () => 'The code may clash with ours, which is compiled with it in order to call its functions',
  },
  {
    files: /\.py$/i,
    source: /(?<=\buse\(["'])(?:Tk|Qt|GTK|WX|MacOSX)\w*/gi,
    applies: stops,
    explain: (found) => `The matplotlib backend ${quote(found)} needs a screen, and grading has none`,
  },
  {
    files: C,
    source: /\bvoid\s+main\s*\(/g,
    applies: (failure) => failure.verdict === 'build-failed' || (stops(failure) && failure.ending?.kind === 'exited'),
    explain: () =>
      '"void main()" gives no exit status, and some compilers refuse it. Write "int main()", and end it with "return 0;"',
  },
  {
    files: C,
    source: /\bmain\s*\((?![\s\S]*\b(?:return\s*\(?\s*(?:0|EXIT_SUCCESS|\d+\s*\)?\s*;\s*\}\s*$)|exit\s*\())/g,
    applies: ({ verdict, ending, mismatch }) => verdict === 'crashed' && ending?.kind === 'exited' && !mismatch,
    explain: () => 'main does not end with "return 0;", so under some compiler settings its exit status is any number',
  },
  {
    files: C,
    source:
      /\b(?:conio|windows|stdafx|pch|direct|tchar|graphics)\.h\b|\b(?:\w*scanf|\w*printf|gets|fopen|str\w+)_s\b|\b(?:_?getch|clrscr|strrev|itoa)(?=\s*\()/gi,
    applies: (failure, found) => failure.verdict === 'build-failed' && said(failure).includes(found),
    explain: (found) => `${quote(found)} exists only on Windows`,
  },
  {
    files: /\.(?:py|c|cc|cpp|cxx|h|hpp)$/i,
    source: /\bsystem\s*\(\s*["']@?(?:pause|clear)\b/gi,
    // Elsewhere a stand-in makes it harmless.
    applies: ({ ending }) => ending !== undefined && process.platform === 'win32',
    explain: () =>
      'On Windows this command prints a message or waits for a key. On Linux and macOS, nim has it do nothing',
  },
  {
    files: /\.(?:py|c|cc|cpp|cxx)$/i,
    source: /\bfork\s*\(\s*\)(?![\s\S]*\bwait\w*\s*\()/g,
    applies: ({ mismatch }) => mismatch !== undefined,
    explain: () => 'A child process is ended when the program ends, so its output may be missing. Wait for it',
  },
  {
    files: C,
    source: /\bfflush\s*\(\s*stdin\s*\)/g,
    applies: ({ ending }) => ending !== undefined,
    explain: () => '"fflush(stdin)" throws input away only on Windows',
  },
  {
    files: C,
    source: /(?<=\b(?:printf|fputs)\s*\(\s*"|<<\s*")[^"\\%]{2,80}(?=")/g,
    applies: promptCameLate,
    explain: (found) =>
      `The prompt ${quote(found)} appeared only after its answer, as this C library holds an unfinished line back. Call fflush(stdout) after it, or cout.flush() if cout printed it`,
  },
  {
    files: /./,
    source:
      /\b(?:getchar|cin\.get|cin\.ignore|input|nextLine)\s*\((?:"[^"\n]*"|'[^'\n]*')?\)(?=[\s;}]*(?:return 0;[\s}]*)?$)/g,
    applies: ({ verdict, transcript }) => verdict === 'wants-more-input' && !transcript.startsWith('>>> '),
    explain: (found) =>
      `The last ${quote(found)} seems only to keep a window open, and here it waits for input that never comes`,
  },
  {
    files: /./,
    source:
      /(?<=["'])(?:[a-z]:[\\/]|\/(?:Users|home)\/|[\w.-]{1,60}\\\\?[\w\\ -]{1,100}\.[a-z]{2,4}(?=["']))[^"'\n]{0,200}/gi,
    applies: (failure, found) => /^[a-z]:|^\//i.test(found) || !/\\n/.test(found) || stops(failure),
    explain: (found) =>
      `The path ${quote(found)} works only on your own computer. Name the file without its folders, or with "/" between them`,
  },
  {
    files: /\.(?:py|[cm]?js|java)$/i,
    source: /(?<=^[ \t]{0,40}(?:import|from) )\w+|(?<=(?:require\(|from )["'])[\w./@-]+/gm,
    applies: (failure, found) =>
      stops(failure) &&
      [`No module named '${found}`, `find module '${found}'`, `find package '${found}'`, `package ${found}.`].some(
        (text) => said(failure).includes(text),
      ),
    explain: (found) =>
      `The module ${quote(found)} was not found. It is not installed on the grading machine, or was not handed in under just that name`,
  },
  {
    files: /\.java$/i,
    source: /\bpackage\s+[\w.]+\s*;|\bclass\s+\w+/g,
    applies: (failure) => /Could not find or load main class|should be declared in a file named/.test(said(failure)),
    explain: (found) => `${quote(found)} does not fit the name or package under which the assignment runs the class`,
  },
  {
    files: /./,
    source: /\b(?:tkinter|turtle|pygame|javax\.swing|urllib|requests|socket)\b/g,
    applies: (failure) =>
      /no display name|connect to display|HeadlessException|video device|Network is unreachable|name resolution/.test(
        said(failure),
      ),
    explain: (found) => `${quote(found)} needs a screen or a network, and grading has neither`,
  },
  {
    files: /./,
    source: /\bopen\s*\(|[^\0-\x7f]/g,
    applies: (failure) =>
      stops(failure) && /Unicode(?:De|En)codeError|unmappable character|Non-UTF-8 code/.test(said(failure)),
    explain: () => 'Text is read and written as UTF-8 here, and on your own computer it may not be',
  },
];

const MAX_MATCHES = 200;

/** `fileNames` are of all that was in the program's folder. Empty if no points were lost to a run. */
export function doubtsAbout(
  cases: readonly CaseOutcome[],
  sources: readonly Source[],
  fileNames: readonly string[],
  { changed, moved }: Handling,
): string[] {
  const failures = cases.filter(({ verdict }) => !['passed', 'error', 'undecided', 'missing-file'].includes(verdict));
  if (failures.length === 0) return [];
  const causes = [...CAUSES, wrongCase(fileNames)].flatMap((cause) => findCause(cause, sources, failures) ?? []);
  const stoppedWorking = failures.some(stops) || failures.length === cases.length;
  const ours = [...changed, ...(stoppedWorking ? moved : [])].slice(0, 5);
  return ours.length > 0 ? [...causes, `The failure may follow from how we took the files. ${ours.join(' ')}`] : causes;
}

function findCause(cause: Cause, sources: readonly Source[], failures: readonly CaseOutcome[]): string | undefined {
  for (const { file, text } of sources.filter((source) => cause.files.test(source.file))) {
    let count = 0;
    for (const { 0: found, index } of text.matchAll(cause.source)) {
      if (++count > MAX_MATCHES) break;
      if (!failures.some((failure) => cause.applies?.(failure, found) ?? true)) continue;
      return `${file}:${endOf(text.slice(0, index)).line}: ${cause.explain(found)}.`;
    }
  }
  return undefined;
}

function wrongCase(fileNames: readonly string[]): Cause {
  const meant = (found: string) => fileNames.find((name) => name.toLowerCase() === found.toLowerCase());
  return {
    files: /./,
    source: /(?<=["'])[\w./ -]{1,100}\.\w{1,5}(?=["'])/g,
    applies: (_, found) => !fileNames.includes(found) && meant(found) !== undefined,
    explain: (found) =>
      `The file is called ${quote(meant(found) ?? '')}, and not ${quote(found)}. Capital letters matter here, though not on Windows or macOS`,
  };
}

/** The first difference is an input alone on its line, where this prompt should stand before it and in fact follows it. */
function promptCameLate({ mismatch, typed, transcript }: CaseOutcome, prompt: string): boolean {
  const { expected, actual } = mismatch?.differences[0] ?? {};
  const early = typed.find(({ line, column }) => line === actual?.line && column === 0);
  if (!early || !(expected?.text.startsWith(prompt.trimEnd()) ?? true) || prompt.trim() === '') return false;
  return linesOf(transcript)
    .slice(early.line)
    .some((line) => line.startsWith(prompt));
}
