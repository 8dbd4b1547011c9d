import { listOf } from '../base/text/words.ts';
import {
  caseState,
  checkState,
  isLatenessOpen,
  isOpen,
  isSettled,
  isTotalSettled,
  totalState,
} from '../results/state.ts';
import type { Result } from '../results/types.ts';
import { findingInWords } from './facts.ts';

/** All that the teacher should look at before handing this back. What keeps the total open is closed only by a score. */
export function reviewNotes(result: Result): string[] {
  const { cases, checks } = result;
  const state = totalState(result);
  const failed = cases.filter(({ verdict }) => verdict !== 'passed');
  const isClosed = isTotalSettled(result);
  const isExplained = isClosed || (failed.length > 0 && failed.every(isSettled));
  const isUndecided = isOpen(state) && cases.some((each) => caseState(each) === 'undecided');

  const errors = cases.filter((each) => caseState(each) === 'error').map(({ message }) => message ?? 'error');
  const flagged = checks.flatMap((check) => {
    const isError = isOpen(state) && checkState(check, result) === 'error';
    const isFlagOpen = !isClosed && !isSettled(check);
    const [first, ...more] = check.findings.filter(({ review }) => isError || (review && isFlagOpen));
    return first
      ? [`${check.name}: ${findingInWords(first)}${more.length > 0 ? ` (and ${more.length} more)` : ''}`]
      : [];
  });
  const notes = [
    ...(isUndecided || !isExplained ? result.review : []),
    ...(isOpen(state) ? [...errors, ...unmarkedNote(result)] : []),
    ...flagged,
    ...(isLatenessOpen(result) ? [latenessNote(result)] : []),
  ];
  return [...new Set(notes)];
}

/** Why there is no total yet. A doubt about a case that has a score is not the reason. */
export function whyNoTotal(result: Result): string {
  const [unmarked] = totalState(result) === 'unmarked' ? unmarkedNote(result) : [];
  const notes = reviewNotes(result);
  return unmarked ?? notes.find((note) => !result.doubts?.includes(note)) ?? notes[0] ?? '';
}

function unmarkedNote(result: Result): string[] {
  const names = result.checks.filter((check) => checkState(check, result) === 'unmarked').map(({ name }) => name);
  return names.length > 0 ? [`Mark ${listOf(names, 'and')} in \`nim review\`.`] : [];
}

/** What the teacher is asked where `isLatenessOpen` holds. */
export function latenessNote({ submission, lateness }: Result): string {
  if (submission?.submittedAt && lateness?.state === 'unknown') {
    return `Handed in at ${submission.submittedAt}, but the deadline has no zone, so no late penalty was taken. Add one to it, such as -05:00.`;
  }
  const taken = lateness?.state === 'late' ? 'the penalty was taken only once' : 'no penalty was taken';
  const fact = submission?.late ? 'Marked late, but the download' : 'The download';
  return `${fact} does not say when it came, so ${taken}. Decide in \`nim review\`. Or in overrides.csv, give "total" a value such as -10%, or "due" the value ok.`;
}
