import type { Failures } from '../language.ts';

export const javaFailures: Failures = {
  beforeError: /Exception in thread ".*?" /,
  compilerError: /\berror: (.+)$/,
  crashStart: /^Exception in thread /,
  crashReport: /Exception in thread /,
  outOfMemory: /OutOfMemoryError/,
  endOfInput: /EOF|NoSuchElement|No line found/,
  slip: /^(?:NullPointerException|StackOverflowError): /,
};
