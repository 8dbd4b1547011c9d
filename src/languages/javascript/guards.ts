// Jest, Vitest and Chai keep their assertions where nim-guard.cjs cannot watch them, so only the source can tell.

const TAKES_OVER_ASSERTIONS =
  /\basymmetricMatch\b|\bexpect\.(?:anything|extend)(?=\()|\bglobal(?:This)?\.expect(?=\s*=[^=])|\bAssertion\.(?:prototype|overwriteMethod)\b/;

/** What a program that is no test uses to match any value, or to change what an assertion does. */
export function assertionPartIn(text: string, tests: string): string | undefined {
  const found = TAKES_OVER_ASSERTIONS.exec(text)?.[0];
  // An assignment may be to write such a framework, and a program may carry its own tests.
  const isOwn = /\b(?:class|function)\s+(?:expect|Assertion)\b|\b(?:test|it)\(\s*['"`]/.test(text);
  return found && !isOwn && !(found === 'asymmetricMatch' && tests.includes(found)) ? found : undefined;
}
