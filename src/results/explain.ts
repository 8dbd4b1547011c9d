import { quote } from '../base/text/visible.ts';
import { placeInWords } from '../notices/about-notebooks.ts';
import type { CaseMismatch, Finding, Outcome } from './types.ts';

/** The first difference, then whatever else went wrong. */
export function whatWentWrong({ step, mismatch, message }: Pick<Outcome, 'step' | 'mismatch' | 'message'>): string {
  return [step && `Step ${step.number}:`, mismatch?.diagnosis, mismatch && closestInWords(mismatch), message]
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

export function findingInWords(finding: Finding): string {
  return finding.file === '' ? finding.message : `${placeInWords(finding)}: ${finding.message}`;
}
