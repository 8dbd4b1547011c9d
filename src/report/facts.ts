// What every report says about a result, worked out in one place.

import { typedLine } from '../base/command.ts';
import { isKeyName, type Sent } from '../base/terminal/keys.ts';
import { quote, shorten, visible } from '../base/text/visible.ts';
import { firstFew, listOf, listOfFew, plural } from '../base/text/words.ts';
import { holding, noticeText, textsOn, topicOf, unsettled } from '../notices/notice.ts';
import { mistakeOf } from '../results/decisions/entries.ts';
import { causeInWords, causesOf, findingInWords, whatWentWrong } from '../results/explain.ts';
import { caseState, isLate, isOpen, isRescored, totalState } from '../results/state.ts';
import type {
  AppliedRow,
  CasePart,
  CaseRecord,
  CaseResult,
  CheckResult,
  Credit,
  Override,
  Result,
  Results,
  Scored,
  StepRecord,
} from '../results/types.ts';

export function findCaseRecord(
  { specs }: Pick<Results, 'specs'>,
  result: Result,
  name: string,
): CaseRecord | undefined {
  return specs.find(({ file }) => file === result.specFile)?.cases.find((record) => record.name === name);
}

/** A case that the spec's record lacks is kept from students too. */
export function isHidden(shared: Pick<Results, 'specs'>, result: Result, name: string): boolean {
  return findCaseRecord(shared, result, name)?.hidden !== false;
}

export function scoreInWords({ score, maxScore, extraCredit, override }: Omit<Scored, 'name'>): string {
  if (override?.excused) return 'excused';
  const earned = pointsInWords(score);
  return extraCredit === undefined
    ? `${earned}/${pointsInWords(maxScore)}`
    : `+${earned}/${pointsInWords(extraCredit)}`;
}

/** Undefined where the parts of a case are all worth the same. */
export function partScoreInWords({ score = 0, maxScore }: CasePart): string | undefined {
  return maxScore === undefined ? undefined : scoreInWords({ score, maxScore });
}

/** To two decimals, as in a gradebook. */
export function pointsInWords(points: number | null): string {
  return points === null ? '?' : String(Math.round(points * 100) / 100);
}

export function studentInWords({ id, name }: { id: string; name: string }): string {
  return name === id ? id : `${name} (${id})`;
}

/** The one sentence that best says what went wrong. */
export function headline(result: CaseResult): string {
  const [error] = causesOf(result).errors;
  return (error && causeInWords(error)) || whatWentWrong(result) || unmetInWords(result) || result.verdict;
}

export function variationInWords({ varies }: CaseResult): string | undefined {
  if (!varies) return undefined;
  const { runs, passed } = varies;
  return passed > 0 ? `passed ${passed} of ${runs} runs` : `came out differently in its ${runs} runs, and never passed`;
}

/** Why a case earns nothing, whatever its own run showed. */
export function unmetInWords({ unmet, verdict }: CaseResult): string | undefined {
  if (!unmet) return undefined;
  const start = verdict === 'blocked' ? 'This case went right, but it' : 'This case also';
  const names = listOfFew(unmet.names.map(quote), 5);
  return `${start} needs ${names}, which ${unmet.isOpen ? 'could not be graded yet' : 'did not pass'}.`;
}

/** The inputs that led to the first difference, or to the end. */
export function inputsSoFar({ typed, mismatch, sent }: CaseResult, record: CaseRecord | undefined): Sent[] {
  if (sent) return sent;
  if (record?.io === 'pipe') return record.input;
  const lastLine =
    mismatch?.in === 'transcript' ? (mismatch.differences[0]?.actual?.line ?? mismatch.agreedLines) : Infinity;
  return typed.filter(({ line }) => line <= lastLine).map(({ text }) => text);
}

export function inputsLabel({ step, sent }: CaseResult, record: CaseRecord | undefined): string {
  if ((step ?? record)?.io === 'pipe') return 'Input';
  return sent ? 'Keys so far' : 'Typed so far';
}

export function stepInWords({ number, line, of, command }: Omit<StepRecord, 'io'>): string {
  const which = line ? `Line ${line}` : `Step ${number} of ${of}`;
  return visible(`${which}${command === undefined ? '' : `: ${shorten(command, 200)}`}`);
}

/** For a run on an emulated terminal: which of its texts differs. */
export function screenInWords({ mismatch }: CaseResult): string {
  return mismatch?.screen ? `screen ${mismatch.screen}` : 'at the end';
}

export function inputsInWords(inputs: readonly Sent[]): string {
  const inWords = (input: string) => (/^[\w.+-]{1,60}$/.test(input) ? input : quote(input));
  const hasKeys = inputs.some((input) => typeof input !== 'string');
  const shown = inputs.slice(-60).map((input) => {
    if (typeof input !== 'string') return isKeyName(input.key) ? `⟨${visible(input.key)}⟩` : inWords(input.key);
    // Among keys, a line is told from mere text by its Enter.
    return input === '' ? '⟨Enter⟩' : inWords(input) + (hasKeys ? '⏎' : '');
  });
  return (inputs.length > shown.length ? `⟨${inputs.length - shown.length} earlier⟩, ` : '') + shown.join(', ');
}

/** A line for each row that applied. */
export function overrideInWords(override: Override): string {
  const { rows } = override;
  const graded = `graded ${scoreInWords(override.graded)}`;
  const changeInWords = ({ effect, value, score, source }: AppliedRow, index: number) => {
    if (effect === 'comments') return 'A note from the teacher';
    if (effect === 'accepts') return 'Checked by the teacher';
    // There was no score to replace, as on a check that is marked by hand.
    if (effect === 'sets' && override.graded.score === null && !override.excused)
      return `Marked ${markInWords(score, override)} by the teacher`;
    if (effect === 'sets' && override.graded.score === null) return 'Excused by the teacher';
    if (effect === 'sets') return `Set by the teacher to ${value} (${graded})`;
    if (override.excused || score === null) return `Changed by the teacher by ${value} (no score to change)`;
    const change = `(${pointsInWords(rows[index - 1]?.score ?? override.graded.score)} to ${pointsInWords(score)})`;
    const [, share] = /^back ?(.*)/i.exec(value) ?? [];
    const cost = mistakeOf({ source }) ? 'what a mistake cost' : 'the lost points';
    return share
      ? `Given back by the teacher: ${share} of ${cost} ${change}`
      : `Changed by the teacher by ${value} ${change}`;
  };
  return rows.map((row, index) => withComment(changeInWords(row, index), row.comment)).join('\n');
}

export function markInWords(score: number | null, { graded: { maxScore } }: Override): string {
  return maxScore > 0 ? scoreInWords({ score, maxScore }) : pointsInWords(score);
}

/** All that a student reads of the decisions on a hidden case. */
export function shownComments({ override }: Pick<Scored, 'override'>): string[] {
  return override?.rows.flatMap(({ shown, comment }) => (shown && comment) || []) ?? [];
}

export function choiceInWords({ submission, fileComment = '' }: Result): string | undefined {
  const chosen = submission?.chosen?.map(quote) ?? [];
  return chosen.length > 0 ? withComment(`The teacher chose ${listOf(chosen, 'and')}`, fileComment) : undefined;
}

/** The late policy's own line, where it has anything to say. */
export function latenessInWords({ lateness }: Pick<Result, 'lateness'>): string | undefined {
  if (!lateness) return undefined;
  const { state, due, minutes, periods, per, before, penalty, comment } = lateness;
  if (lateness.leftToLms) return withComment('Late. Any penalty is taken in the gradebook, and not here', comment);
  if (state === 'waived') return withComment('Late penalty waived by the teacher', comment);
  if (state === 'on-time') return withComment(`On time for the deadline of ${due}`, comment);
  if (state === 'unknown') return withComment('No late penalty taken, as it is not known how late this was', comment);
  const howLate = minutes === undefined ? 'Late' : `Late by ${minutesInWords(minutes)}`;
  if (state === 'covered') return withComment(`${howLate}, which slip days cover`, comment);
  const counted = per ? ` for ${plural(periods, per)}` : '';
  const cost =
    penalty === null ? 'no total yet to take it from' : `${pointsInWords(penalty)} off ${pointsInWords(before)}`;
  return withComment(`${howLate}. Penalty${counted}: ${cost}`, comment);
}

export function slipDaysInWords({ slipDays }: Pick<Result, 'slipDays'>): string | undefined {
  if (!slipDays) return undefined;
  const { spent, left, leastLeft } = slipDays;
  const remaining = `${leastLeft < left ? 'at most ' : ''}${plural(left, 'slip day')} left`;
  return `${spent > 0 ? `This took ${plural(spent, 'slip day')}. ` : ''}After this assignment you have ${remaining}.`;
}

function minutesInWords(minutes: number): string {
  const counts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  return Object.entries(counts)
    .flatMap(([unit, count]) => (count > 0 ? plural(count, unit) : []))
    .join(' ');
}

function withComment(words: string, comment: string): string {
  return comment === '' ? `${words}.` : `${words}: ${comment}`;
}

export function findingLines({ findings }: CheckResult, most: number): string[] {
  return firstFew(findings.map(findingInWords), most).map(visible);
}

/** `self` is how this tool was called. */
export function reproduction(self: readonly string[], result: Result, name: string): string | undefined {
  return result.target && visible(typedLine([...self, 'test', result.specFile, '--case', name, ...result.target]));
}

export function lostPoints({ score, maxScore }: Scored): boolean {
  return score !== null && score < maxScore;
}

export function signOf(result: CaseResult): string {
  if (result.verdict === 'passed') return '✓';
  return isOpen(caseState(result)) ? '?' : '✗';
}

export function creditInWords({ percent, comment }: Pick<Credit, 'percent' | 'comment'>): string {
  const points = percent === 0 ? 'No points back' : `${percent}% of the lost points back`;
  return comment ? `${points}: ${comment}` : points;
}

/** What holds the total back, and then what else the teacher may want to look at. */
export function reviewNotes({ notices }: Result): string[] {
  const others = unsettled(notices).filter((notice) => topicOf(notice) !== 'files');
  return [...new Set([...holding(notices), ...others].map(noticeText))];
}

/** Why points may have been lost to something other than the program's logic, until the teacher has answered that. */
export function failureNotes({ notices }: Result): string[] {
  return textsOn(unsettled(notices), 'cause', 'doubt');
}

/** A few words for a row of a table. */
export function notesInBrief(result: Result): string[] {
  const verdicts = new Set(result.cases.map(({ verdict }) => verdict).filter((verdict) => verdict !== 'passed'));
  // A manual check's points are the teacher's mark, which neither fails a check nor overrides a score.
  const automatic = result.checks.filter(({ state, override }) => state !== 'manual' || override?.excused);
  const lost = automatic.filter(lostPoints).length;
  const overridden = [result, ...result.cases, ...automatic].some(isRescored);
  return [
    ...verdicts,
    ...(lost > 0 ? [`${plural(lost, 'check')} not met`] : []),
    ...(isLate(result)
      ? [result.lateness?.penalty ? `late (-${pointsInWords(result.lateness.penalty)})` : 'late']
      : []),
    ...(result.slipDays?.spent ? [plural(result.slipDays.spent, 'slip day')] : []),
    ...(overridden ? ['overridden'] : []),
    ...(totalState(result) === 'held' ? ['held'] : []),
  ];
}
