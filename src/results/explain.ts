import type { Outcome } from './types.ts';

/** The first difference, then whatever else went wrong. */
export function whatWentWrong({ step, mismatch, message }: Pick<Outcome, 'step' | 'mismatch' | 'message'>): string {
  return [step && `Step ${step.number}:`, mismatch?.diagnosis, message].filter(Boolean).join(' ');
}
