// What every report says about a result, worked out in one place.

import { shellLine } from '../base/command.ts';
import { quote, visible } from '../base/visible.ts';
import { plural } from '../base/words.ts';
import { whatWentWrong } from '../results/explain.ts';
import { partsOf } from '../results/score.ts';
import { caseState, checkState, isOpen } from '../results/state.ts';
import type {
  CaseMismatch,
  CaseRecord,
  CaseResult,
  Finding,
  Override,
  Result,
  Results,
  Scored,
} from '../results/types.ts';

export function findCaseRecord(
  { specs }: Pick<Results, 'specs'>,
  result: Result,
  name: string,
): CaseRecord | undefined {
  return specs.find(({ file }) => file === result.specFile)?.cases.find((record) => record.name === name);
}

export function scoreInWords({ score, maxScore, override }: Omit<Scored, 'name'>): string {
  return override?.excused ? 'excused' : `${score ?? '?'}/${maxScore}`;
}

export function studentInWords({ id, name }: { id: string; name: string }): string {
  return name === id ? id : `${name} (${id})`;
}

/** The one sentence that best says what went wrong. */
export function headline(result: CaseResult): string {
  return whatWentWrong(result) || result.verdict;
}

/** Names the text that differs, where that is not the dialogue. */
export function subjectOf(mismatch: CaseMismatch): string | undefined {
  if (mismatch.in === 'file') return `the file ${quote(mismatch.file ?? '')}`;
  return mismatch.in === 'stderr' ? 'stderr' : undefined;
}

/** The inputs that led to the first difference, or to the end. */
export function inputsSoFar({ typed, mismatch }: CaseResult, record: CaseRecord | undefined): string[] {
  if (record?.io === 'pipe') return record.input;
  const lastLine =
    mismatch?.in === 'transcript' ? (mismatch.differences[0]?.actual?.line ?? mismatch.agreedLines) : Infinity;
  return typed.filter(({ line }) => line <= lastLine).map(({ text }) => text);
}

export function inputsInWords(inputs: readonly string[]): string {
  const inWords = (input: string) => (/^[\w.+-]{1,60}$/.test(input) ? input : quote(input));
  const shown = inputs.slice(-60).map((input) => (input === '' ? '⟨Enter⟩' : inWords(input)));
  return (inputs.length > shown.length ? `⟨${inputs.length - shown.length} earlier⟩, ` : '') + shown.join(', ');
}

export function overrideInWords({ value, comment, graded }: Override): string {
  const change =
    value === '' ? 'A note from the teacher' : `Set by the teacher to ${value} (graded ${scoreInWords(graded)})`;
  return comment === '' ? `${change}.` : `${change}: ${comment}`;
}

export function findingInWords({ file, line, message }: Finding): string {
  return file === '' ? message : `${file}${line === null ? '' : `:${line}`}: ${message}`;
}

/** All that the teacher should look at before handing this back. */
export function reviewNotes(result: Result): string[] {
  const errors = result.cases
    .filter(({ verdict, override }) => verdict === 'error' && !override?.value)
    .map(({ message }) => message ?? 'error');
  const checks = result.checks.filter(({ override }) => !override?.value);
  const unscored = checks
    .filter((check) => checkState(check, result) === 'unmarked')
    .map(({ name }) => `${name}: awaits your points, in overrides.csv.`);
  const flagged = checks.flatMap((check) => {
    const { name, findings } = check;
    const [first, ...more] = findings.filter(({ review }) => review || checkState(check, result) === 'error');
    return first ? [`${name}: ${findingInWords(first)}${more.length > 0 ? ` (and ${more.length} more)` : ''}`] : [];
  });
  const settled = result.override !== undefined && result.override.value !== '';
  return settled ? [] : [...new Set([...result.review, ...errors, ...unscored, ...flagged])];
}

/** `self` is how this tool was called. */
export function reproduction(self: readonly string[], result: Result, name: string): string | undefined {
  return result.target && visible(shellLine([...self, 'test', result.specFile, '--case', name, ...result.target]));
}

export function lostPoints({ score, maxScore }: Scored): boolean {
  return score !== null && score < maxScore;
}

export function signOf(result: CaseResult): string {
  if (result.verdict === 'passed') return '✓';
  return isOpen(caseState(result)) ? '?' : '✗';
}

/** A few words for a row of a table. */
export function notesInBrief(result: Result): string[] {
  const verdicts = new Set(result.cases.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'passed'));
  const lost = result.checks.filter(lostPoints).length;
  const overridden = [result, ...partsOf(result)].some(({ override }) => override?.value);
  return [
    ...verdicts,
    ...(lost > 0 ? [`${plural(lost, 'check')} not met`] : []),
    ...(result.submission?.late ? ['late'] : []),
    ...(overridden ? ['overridden'] : []),
  ];
}
