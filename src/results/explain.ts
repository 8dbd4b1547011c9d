import type { Outcome } from './types.ts';

/** The first difference, then whatever else went wrong. */
export function whatWentWrong({ mismatch, message }: Pick<Outcome, 'mismatch' | 'message'>): string {
  return [mismatch?.diagnosis, message].filter(Boolean).join(' ');
}
