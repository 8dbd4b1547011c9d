import type { Failures } from '../language.ts';

export const javascriptFailures: Failures = {
  beforeError: /Uncaught /,
  crashReport: /^ {4}at .*:\d+:\d+\)?$/m,
  outOfMemory: /heap out of memory/,
  // Most slips have no type of their own.
  slip: /^ReferenceError: |^(?:Type|Range)Error: (?:Cannot (?:read|set) propert|Maximum call stack|Assignment to constant|\S+ is not (?:a function|a constructor|iterable)$)/,
  syntaxError: /^SyntaxError$/,
};
