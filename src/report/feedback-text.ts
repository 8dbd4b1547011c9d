// A student's feedback as plain text, for an LMS that takes no page. Of a hidden case it gives the name, verdict and points,
// and the comments that the teacher meant to be read.

import { visible } from '../base/text/visible.ts';
import { textsOn } from '../notices/notice.ts';
import { findingInWords } from '../results/explain.ts';
import { wentRight } from '../results/state.ts';
import type { CaseResult, CheckResult, Result, Results, Scored } from '../results/types.ts';
import {
  choiceInWords,
  failureNotes,
  findCaseRecord,
  findingLines,
  isHidden,
  latenessInWords,
  lostPoints,
  overrideInWords,
  scoreInWords,
  shownComments,
  slipDaysInWords,
  unmetInWords,
} from './facts.ts';
import { studentFailureLines } from './terminal/failure.ts';

type Shared = Pick<Results, 'specs'>;

const MAX_FINDINGS = 50;

/** The total, where points were lost, and all that the teacher said. It leaves out the program's output. */
export function feedbackSummary(result: Result, shared: Shared): string[] {
  const isNotable = (part: Scored) => lostPoints(part) || part.override !== undefined;
  return [
    ...totalLines(result),
    ...result.cases.filter(isNotable).flatMap((each) => caseLines(each, isHidden(shared, result, each.name))),
    ...result.checks.filter(isNotable).flatMap(checkLines),
    ...commentLines(result),
  ];
}

/** Every case and check, with what went wrong. */
export function feedbackText(result: Result, shared: Shared): string[] {
  const cases = result.cases.flatMap((each) => {
    const hidden = isHidden(shared, result, each.name);
    if (hidden || wentRight(each)) return caseLines(each, hidden);
    const failure = studentFailureLines(each, findCaseRecord(shared, result, each.name));
    return [...caseLines({ ...each, unmet: undefined }, false), '', ...indented(failure), ''];
  });
  const checks = result.checks.flatMap((check) => [
    ...checkLines(check),
    ...indented(findingLines(check, MAX_FINDINGS)),
  ]);
  const notes = [...failureNotes(result), ...textsOn(result.notices, 'files')].map(visible);
  return [...totalLines(result), ...notes, '', ...cases, ...checks, ...commentLines(result)];
}

function totalLines(result: Result): string[] {
  return [
    visible(`${result.spec}: ${scoreInWords(result)}`),
    ...decisionLines(result),
    ...linesIn(latenessInWords(result)),
    ...linesIn(slipDaysInWords(result)),
    ...linesIn(choiceInWords(result)),
  ];
}

function caseLines(each: CaseResult, hidden: boolean): string[] {
  const title = `${each.name}${hidden ? ' (hidden)' : ''}: ${scoreInWords(each)}, ${each.verdict.replaceAll('-', ' ')}`;
  const decided = hidden ? shownComments(each).flatMap(linesIn) : decisionLines(each);
  return [visible(title), ...indented([...linesIn(unmetInWords(each)), ...decided])];
}

function checkLines(check: CheckResult): string[] {
  return [visible(`${check.name}: ${scoreInWords(check)}`), ...indented(decisionLines(check))];
}

function commentLines({ comments = [] }: Result): string[] {
  return comments.flatMap((each) => linesIn(findingInWords({ ...each, message: each.text })));
}

function decisionLines({ override }: Pick<Scored, 'override'>): string[] {
  return linesIn(override && overrideInWords(override));
}

function linesIn(text: string | undefined): string[] {
  return text?.split(/\r?\n/).map(visible) ?? [];
}

function indented(lines: readonly string[]): string[] {
  return lines.flatMap((line) => line.split('\n')).map((line) => (line === '' ? '' : `  ${line}`));
}
