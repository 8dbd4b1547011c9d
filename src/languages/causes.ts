import { type Dialogue, linesOf } from '../base/text/transcript.ts';
import type { Mismatch } from '../compare/compare.ts';
import type { Spot } from '../notices/about-failures.ts';
import type { Code, FactsOf } from '../notices/notice.ts';
import { C_OR_CPP } from './c/endings.ts';
import { type LandlockGaps, MOVES_FILES, NEEDS_MORE, REFUSED, SENDS_SIGNALS } from './landlock-gaps.ts';

/** Something in a program's source that can make it fail here, whatever its logic. */
export interface Cause {
  code: { [Name in Code]: [Spot, FactsOf<Name>] extends [FactsOf<Name>, Spot] ? Name : never }[Code];
  /** The names of the files that it concerns. */
  files: RegExp;
  /** Whether it concerns only notebooks, or only other files. */
  inNotebooks?: boolean;
  /** Matches the telling part of the source. */
  source: RegExp;
  /** `rest` is what follows `found` on its line. */
  applies(failure: Failure, found: string, rest: string): boolean;
}

/** What is known of one case that failed. */
export interface Failure extends Dialogue {
  /** Set if the program did not work at all. */
  stopped: 'build-failed' | 'crashed' | undefined;
  /** The log of the build or the crash, and the last of what the program printed. */
  said: string;
  mismatch: Mismatch | undefined;
  ran: boolean;
  exited: boolean;
  wantsMoreInput: boolean;
  skippedStatements: boolean;
  skipReasons: string;
  /** What the calls or tests that failed came to. */
  raised: string;
  isDialogue: boolean;
  /** That of the grading machine, as Node names it. */
  platform: string;
  landlock?: LandlockGaps | undefined;
  /** The signal that ended it. */
  signal?: string | undefined;
  /** That signal may have been an exit status, with which the case passes. */
  mayBeStatus?: boolean | undefined;
}

const NO_RETURN = /\bmain\s*\((?![\s\S]*\b(?:return\s*\(?\s*(?:0|EXIT_SUCCESS|\d+\s*\)?\s*;\s*\}\s*$)|exit\s*\())/g;

/** Each language's own, and then those that several share. */
export const LANGUAGE_CAUSES: Cause[] = [
  {
    code: 'top-level-code',
    inNotebooks: false,
    files: /\.py$/i,
    source: /^\w+(?= *= *(?:[[{]|(?:dict|list|set)\())|(?<=^[ \t]{1,40}global )\w+/gm,
    applies: ({ skippedStatements }) => skippedStatements,
  },
  {
    code: 'import-skipped',
    files: /\.[cm]?js$/i,
    source: /\b(?:const|let|var|import)\b[^;'"]{1,200}?(?:require\(|from )["']\.[^"'\n]{1,100}/g,
    applies: ({ skippedStatements, said }, found) =>
      skippedStatements &&
      [...said.matchAll(/ReferenceError: ([\w$]+)/g)].some(([, name = '']) => found.includes(name)),
  },
  {
    code: 'newer-python',
    files: /\.py$/i,
    // An f-string's own quote, a backslash or a line break between its braces; `match`, `type`, `except*`, and `def f[T]`.
    source:
      /\br?fr?(["'])(?:(?!\1).){0,200}(?<!\{)\{(?:(?!\1)[^{}\n]){0,200}(?:\1|\\|$)(?=\r?\n?[^{\n]{0,200}\})|(?<=^[ \t]{0,40})(?:match [^=\n]{1,200}:|type \w+ *=|except\*|(?:def|class) \w+\[)/gim,
    applies: ({ stopped, said }, found) => !!stopped && said.includes('SyntaxError') && said.includes(found),
  },
  {
    code: 'plot-backend',
    files: /\.py$/i,
    source: /(?<=\buse\(["'])(?:Tk|Qt|GTK|WX|MacOSX)\w*/gi,
    applies: ({ stopped }) => !!stopped,
  },
  {
    code: 'runner-clash',
    files: C_OR_CPP,
    source: /^/g,
    applies: ({ stopped, said }) => stopped === 'build-failed' && /\.nim\/nim_|^calls:/m.test(said),
  },
  {
    code: 'void-main',
    files: C_OR_CPP,
    source: /\bvoid\s+main\s*\(/g,
    applies: ({ stopped, exited }) => stopped === 'build-failed' || (stopped === 'crashed' && exited),
  },
  {
    code: 'no-return',
    files: C_OR_CPP,
    source: NO_RETURN,
    applies: ({ stopped, exited, mismatch }) => stopped === 'crashed' && exited && !mismatch,
  },
  {
    code: 'status-or-signal',
    files: /./,
    source: new RegExp(
      String.raw`${NO_RETURN.source}|\bvoid\s+main\s*\(|\bexit\s*\((?!\s*(?:-?\d{0,2}|EXIT_\w+)\s*\))`,
      'g',
    ),
    applies: ({ mayBeStatus }) => !!mayBeStatus,
  },
  {
    code: 'windows-only',
    files: C_OR_CPP,
    source:
      /\b(?:conio|windows|stdafx|pch|direct|tchar|graphics)\.h\b|\b(?:\w*scanf|\w*printf|gets|fopen|str\w+)_s\b|\b(?:_?getch|clrscr|strrev|itoa)(?=\s*\()/gi,
    applies: ({ stopped, said }, found) => stopped === 'build-failed' && said.includes(found),
  },
  {
    code: 'fflush-stdin',
    files: C_OR_CPP,
    source: /\bfflush\s*\(\s*stdin\s*\)/g,
    applies: ({ ran }) => ran,
  },
  {
    code: 'held-prompt',
    files: C_OR_CPP,
    source: /(?<=\b(?:printf|fputs)\s*\(\s*"|<<\s*")[^"\\%]{2,80}(?=")/g,
    applies: promptCameLate,
  },
  {
    code: 'timed-prompt',
    files: /\.(?:java|[cm]?js|py)$/i,
    source: /\b(?:setTimeout|Thread\.sleep|TimeUnit\.\w+\.sleep|Timer|call_later|asyncio\.sleep)(?= ?\()/g,
    applies: (failure) => promptCameLate(failure, failure.mismatch?.differences[0]?.expected?.text.slice(0, 4) ?? ''),
  },
  {
    code: 'class-name',
    files: /\.java$/i,
    source: /\bpackage\s+[\w.]+\s*;|\bclass\s+\w+/g,
    // A program that stopped also brings up whatever we did to its files, so our renaming is never put down to the student.
    applies: ({ stopped, said }) =>
      !!stopped && /Could not find or load main class|should be declared in a file named/.test(said),
  },
  {
    code: 'console-command',
    files: /\.(?:py|c|cc|cpp|cxx|h|hpp)$/i,
    source: /\bsystem\s*\(\s*["']@?(?:pause|clear)\b/gi,
    // Elsewhere a stand-in makes it harmless.
    applies: ({ ran, platform }) => ran && platform === 'win32',
  },
  {
    code: 'child-ended',
    files: /\.(?:py|c|cc|cpp|cxx)$/i,
    source: /\bfork\s*\(\s*\)(?![\s\S]*\bwait\w*\s*\()/g,
    applies: ({ mismatch }) => mismatch !== undefined,
  },
  {
    code: 'last-read',
    files: /./,
    source:
      /\b(?:getchar|cin\.get|cin\.ignore|input|nextLine)\s*\((?:"[^"\n]*"|'[^'\n]*')?\)(?=[\s;}]*(?:return 0;[\s}]*)?$)/g,
    applies: ({ wantsMoreInput, transcript }) => wantsMoreInput && !transcript.startsWith('>>> '),
  },
  {
    code: 'missing-module',
    files: /\.(?:py|[cm]?js|java)$/i,
    source: /(?<=^[ \t]{0,40}(?:import|from) )\w+|(?<=(?:require\(|from )["'])[\w./@-]+/gm,
    applies: ({ stopped, said }, found) =>
      !!stopped &&
      [`No module named '${found}`, `find module '${found}'`, `find package '${found}'`, `package ${found}.`].some(
        (text) => said.includes(text),
      ),
  },
  {
    code: 'missing-module',
    files: /\.py$/i,
    // Colab's own has a cause to itself.
    source: /(?<=^[ \t]{0,40}(?:import (?:[\w. ]{1,60}, ?){0,8}|from ))(?!google\.colab)\w+/gm,
    applies: lacksSkippedImport,
  },
  {
    code: 'screen-or-network',
    files: /./,
    source: /\b(?:tkinter|turtle|pygame|javax\.swing|urllib|requests|socket)\b/g,
    applies: ({ said }) =>
      /no display name|connect to display|HeadlessException|video device|Network is unreachable|name resolution/.test(
        said,
      ),
  },
  { code: 'landlock-lacks', files: /./, source: NEEDS_MORE, applies: ({ ran, landlock }) => ran && !!landlock },
  {
    code: 'landlock-lacks',
    files: /./,
    source: MOVES_FILES,
    applies: ({ ran, landlock }) => ran && !!landlock?.cannotMove,
  },
  {
    code: 'landlock-lacks',
    files: /./,
    source: SENDS_SIGNALS,
    applies: ({ ran, landlock }) => ran && !!landlock?.interruptsSignals,
  },
  {
    code: 'landlock-refused',
    files: /./,
    source: /^/g,
    // The warden ends a run that has too many processes, where bubblewrap would only refuse it more.
    applies: ({ said, signal, landlock }) => !!landlock && (signal === 'SIGKILL' || REFUSED.test(said)),
  },
  {
    code: 'encoding',
    files: /./,
    source: /\bopen\s*\(|[^\0-\x7f]/gu,
    applies: ({ stopped, said }) =>
      !!stopped && /Unicode(?:De|En)codeError|unmappable character|Non-UTF-8 code/.test(said),
  },
];

/** The import was passed over, and a name that it would have given was then missed. */
function lacksSkippedImport({ said, raised, skipReasons }: Failure, module: string, rest: string): boolean {
  if (!skipReasons.includes(`No module named '${module}`)) return false;
  const missed = [said, raised, skipReasons].join('\n').match(/(?<=name ')\w+(?=' is not defined)/g) ?? [];
  const given = [module, ...rest.split(/\W+/)];
  return missed.some((name) => given.includes(name) || /[*(]/.test(rest));
}

/** The first difference is an input alone on its line, where this prompt should stand before it and in fact follows it. */
function promptCameLate({ mismatch, typed, transcript }: Failure, prompt: string): boolean {
  const { expected, actual } = mismatch?.differences[0] ?? {};
  const early = typed.find(({ line, column }) => line === actual?.line && column === 0);
  if (!early || !(expected?.text.startsWith(prompt.trimEnd()) ?? true) || prompt.trim() === '') return false;
  return linesOf(transcript)
    .slice(early.line)
    .some((line) => line.startsWith(prompt));
}
