import type { Failures } from '../language.ts';

export const pythonFailures: Failures = {
  crashStart: /^Traceback \(|^ *File ".*", line \d/,
  crashReport: /Traceback \(most recent call last\)|^ *File ".*", line \d/m,
  outOfMemory: /\bMemoryError\b/,
  endOfInput: /EOF/,
  wrongArguments: /\(\) (?:takes .*(?:argument|given)|missing \d+ required|got (?:an unexpected|multiple values))/,
  slip: /^(?:NameError|UnboundLocalError|AttributeError|RecursionError|SystemExit): /,
  exit: /^SystemExit$/,
  syntaxError: /^SyntaxError$/,
};
