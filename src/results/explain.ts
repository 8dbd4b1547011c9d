import { quote } from '../base/text/visible.ts';
import { plainWords } from '../languages/plain-words.ts';
import { placeInWords } from '../notices/about-notebooks.ts';
import type { CaseMismatch, Cause, Finding, Outcome } from './types.ts';

const MAX_ERRORS_SHOWN = 3;

/** The first difference, then whatever else went wrong. */
export function whatWentWrong({ step, mismatch, message }: Pick<Outcome, 'step' | 'mismatch' | 'message'>): string {
  return [
    step && (step.line ? `The command on line ${step.line}:` : `Step ${step.number}:`),
    mismatch?.diagnosis,
    mismatch && closestInWords(mismatch),
    message,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Names the text that differs, where that is not the dialogue. */
export function subjectOf(mismatch: CaseMismatch | undefined): string | undefined {
  if (!mismatch?.differences.length) return undefined;
  if (mismatch.in === 'file') return `the file ${quote(mismatch.file ?? '')}`;
  return mismatch.in === 'stderr' ? 'stderr' : undefined;
}

export function diagnosisInWords(mismatch: CaseMismatch): string {
  const subject = subjectOf(mismatch);
  return subject ? `In ${subject}: ${mismatch.diagnosis}` : mismatch.diagnosis;
}

export function closestInWords({ anyOf }: CaseMismatch): string | undefined {
  return anyOf && `Any of ${anyOf.of} outputs would be right, and this is compared with the closest.`;
}

/** The student's own line, and what happened there. */
export function causeInWords(cause: Cause): string {
  const { by, said } = cause;
  const place = placeInWords(cause);
  if (by === 'warning') return `${place}: The compiler warns: ${said}.`;
  if (by === 'compiler') return `${place}: This does not compile: ${said}.`;
  return `${place}: ${plainWords(by, said)} (${said}).`;
}

/** What did go wrong, which a report leads with, and what only may have. */
export function causesOf({ causes = [] }: Pick<Outcome, 'causes'>): { errors: Cause[]; warnings: Cause[] } {
  return {
    errors: causes.filter(({ by }) => by !== 'warning').slice(0, MAX_ERRORS_SHOWN),
    warnings: causes.filter(({ by }) => by === 'warning'),
  };
}

export function findingInWords(finding: Finding): string {
  return finding.file === '' ? finding.message : `${placeInWords(finding)}: ${finding.message}`;
}
