import { C_CAUSES } from './c/causes.ts';
import type { Cause } from './cause.ts';
import { JAVA_CAUSES } from './java/causes.ts';
import { PYTHON_CAUSES } from './python/causes.ts';

/** Each language's own, and then those that several share. */
export const LANGUAGE_CAUSES: Cause[] = [
  ...PYTHON_CAUSES,
  ...C_CAUSES,
  ...JAVA_CAUSES,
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
    code: 'screen-or-network',
    files: /./,
    source: /\b(?:tkinter|turtle|pygame|javax\.swing|urllib|requests|socket)\b/g,
    applies: ({ said }) =>
      /no display name|connect to display|HeadlessException|video device|Network is unreachable|name resolution/.test(
        said,
      ),
  },
  {
    code: 'encoding',
    files: /./,
    source: /\bopen\s*\(|[^\0-\x7f]/gu,
    applies: ({ stopped, said }) =>
      !!stopped && /Unicode(?:De|En)codeError|unmappable character|Non-UTF-8 code/.test(said),
  },
];
