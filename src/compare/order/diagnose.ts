// Under `line-order: ignore` a line has no place of its own, so it can only be missing or one too many.

import { quote } from '../../base/text/visible.ts';
import { diagnose } from '../diagnose.ts';
import type { Expectation } from '../match.ts';
import { isBlank, normalise } from '../options.ts';
import { hasPattern } from '../pattern.ts';
import type { Actual, DialogueLine } from '../prompts.ts';
import type { StretchDifference } from './search.ts';

export function diagnoseStretch(
  { missing: [missing], extra: [extra] }: StretchDifference,
  expected: Expectation,
  actual: DialogueLine[],
): string {
  const name = ({ text }: { text: string }) => (isBlank(text) ? 'a blank line' : `the line ${quote(text)}`);
  const findings: string[] = [];
  if (missing) {
    const normal = normalise(missing.text, expected.options);
    const isElsewhere = actual.some((line) => line.normal === normal);
    const what = hasPattern(missing.text) ? `a line that fits ${quote(missing.text)}` : name(missing);
    findings.push(`${what} is missing${isElsewhere ? ' here, though it is printed in another place' : ''}`);
  }
  if (extra) {
    const isElsewhere = expected.lines.some(({ text }) => normalise(text, expected.options) === extra.normal);
    findings.push(`${name(extra)} ${isElsewhere ? 'is one too many here' : 'should not be there'}`);
  }
  return `The lines may come in any order, but ${findings.join(', and ')}.`;
}

/** For a stretch that is right but for the line at which input was typed, which does have its place. */
export function diagnoseInput(
  { input, expectedEnd }: StretchDifference,
  { options }: Expectation,
  actual: Actual,
): string {
  return diagnose({
    expected: expectedEnd?.text,
    actual: input?.text,
    typed: actual.typed.find(({ line }) => line === input?.number),
    outputEnded: !input,
    expectedEnded: !expectedEnd,
    options,
  });
}
