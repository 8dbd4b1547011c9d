// Signs, across a class, that the fault is the spec's and not the students'.
import { quote } from '../base/visible.ts';
import type { Spec } from '../spec/spec.ts';
import { saysNothingOfSource } from './checks.ts';
import type { Result } from './result.ts';

export function passedByNobody(spec: Spec, results: readonly Result[]): string[] {
  const cases = spec.cases.filter((_, index) => results.every((result) => result.cases[index]?.verdict !== 'passed'));
  const checks = spec.checks.filter(
    ({ run }, index) => run && results.every((result) => result.checks[index]?.findings.length),
  );
  return results.length < 2
    ? []
    : [...cases, ...checks].map(
        ({ name }) => `Nobody passes ${quote(name)}. Make sure that it is right before you hand back grades.`,
      );
}

/** A command that fails for everyone, and never names a line, is more likely broken than right. It then scores nobody. */
export function withoutBrokenCommands(spec: Spec, results: Result[]): Result[] {
  const isBroken = spec.checks.map(({ run }, index) => {
    const ran = results.flatMap(
      ({ checks, cases }) => (cases.some(({ verdict }) => verdict === 'passed') && checks[index]) || [],
    );
    return run !== undefined && ran.length > 1 && ran.every(saysNothingOfSource);
  });
  return results.map((result) => ({
    ...result,
    checks: result.checks.map((check, index) =>
      isBroken[index] && saysNothingOfSource(check) ? { ...check, score: null } : check,
    ),
  }));
}
