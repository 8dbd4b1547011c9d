import type { Cause } from '../cause.ts';

export const PYTHON_CAUSES: Cause[] = [
  {
    code: 'top-level-code',
    files: /\.py$/i,
    source: /^\w+(?= *= *(?:[[{]|(?:dict|list|set)\())|(?<=^[ \t]{1,40}global )\w+/gm,
    applies: ({ skippedStatements }) => skippedStatements,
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
];
