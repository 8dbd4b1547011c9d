// One failed case in plain text, as a tutor would go through it: what is wrong, the dialogue that led there, and what next.

import stringWidth from 'string-width';
import { keyMeantBy, keyOf, type Sent } from '../../base/terminal/keys.ts';
import { linesOf, splitTyped, typedByLine } from '../../base/text/transcript.ts';
import { quote, shorten, visible, visibleLines } from '../../base/text/visible.ts';
import { firstFew, plural } from '../../base/text/words.ts';
import { MAX_DIFFERENCES } from '../../compare/compare.ts';
import { causeInWords, causesOf, closestInWords, diagnosisInWords, subjectOf } from '../../results/explain.ts';
import type { CaseMismatch, CaseRecord, CaseResult, Cause } from '../../results/types.ts';
import {
  inputsInWords,
  inputsLabel,
  inputsSoFar,
  partScoreInWords,
  stepInWords,
  unmetInWords,
  variationInWords,
} from '../facts.ts';
import { markDifference } from '../marks.ts';
import { paragraphs } from './columns.ts';
import { screenLines } from './screens.ts';
import { type Paint, painter } from './style.ts';

interface FailureOptions {
  /** Default: no colour. */
  paint?: Paint;
  reproduce?: string | undefined;
  /** How much of the dialogue before the difference to show. */
  contextLines?: number;
  /** Leaves out the inputs, and the count of later differences. */
  isBrief?: boolean;
  /** Shows the later differences too. A student is better served by the first alone. */
  isWhole?: boolean;
}

const PLAIN = painter(false);
const GUTTER = 13;
const MAX_PARTS_SHOWN = 10;

export function failureLines(failure: CaseResult, record?: CaseRecord, options: FailureOptions = {}): string[] {
  const { paint = PLAIN, contextLines = 8 } = options;
  const { mismatch, message } = failure;
  const unmet = linesOf(unmetInWords(failure) ?? '');
  if (failure.verdict === 'blocked') return unmet;
  const subject = subjectOf(mismatch);
  const shownUpTo = mismatch?.in === 'transcript' ? mismatch.agreedLines : Infinity;
  const isScreen = failure.terminal !== undefined && !subject;
  const { errors, warnings } = causesOf(failure);
  const causeLines = (cause: Cause) => [paint('bold', visible(causeInWords(cause))), ...quoted(cause.code, paint)];
  return paragraphs([
    failure.step ? [stepInWords(failure.step)] : [],
    errors.flatMap(causeLines),
    mismatch
      ? [paint('bold', visible(diagnosisInWords(mismatch))), ...(mismatch.said ?? []).slice(1).map(visible)]
      : [],
    [
      ...(subject || isScreen ? [] : dialogueLines(failure, shownUpTo, contextLines, paint)),
      ...firstDifferenceLines(mismatch, paint),
    ],
    options.isWhole && !isScreen && hasLaterDifferences(failure) ? laterDifferenceLines(mismatch, paint) : [],
    isScreen ? screenLines(failure, paint) : [],
    message ? [paint('bold', visible(message))] : [],
    logLines(failure, paint),
    quoted(failure.judgeLog ?? '', paint),
    partLines(failure, paint),
    warnings.flatMap(causeLines),
    unmet,
    closingLines(failure, record, options),
  ]);
}

/** For a student, who has no copy of the teacher's files to be pointed to, and must not see inside a judge. */
export function studentFailureLines(failure: CaseResult, record: CaseRecord | undefined): string[] {
  return failureLines({ ...failure, expectedAt: undefined, judgeLog: undefined }, record);
}

/** Left out where the dialogue above ends in the same lines. */
function logLines({ log, mismatch, transcript, stderr, verdict, terminal }: CaseResult, paint: Paint): string[] {
  const isShown = mismatch ? mismatch.in === 'contains' : transcript && !stderr && verdict !== 'wants-more-input';
  if (!log || isShown || terminal) return [];
  return quoted(log, paint);
}

function quoted(log: string, paint: Paint): string[] {
  return linesOf(visibleLines(log)).map((line) => `  ${paint('dim', '│')} ${line}`);
}

function closingLines(failure: CaseResult, record: CaseRecord | undefined, options: FailureOptions): string[] {
  const { paint = PLAIN, reproduce, isBrief, isWhole } = options;
  const { mismatch, guessed, expectedAt } = failure;
  const inputs = inputsSoFar(failure, record);
  const differing = mismatch?.differences.length ?? 0;
  const lines: string[] = [];
  const closest = mismatch && closestInWords(mismatch);
  if (closest) lines.push(closest);
  if (record?.hint) lines.push(`${paint('yellow', 'Hint:')} ${visibleLines(record.hint.trim())}`);
  if (inputs.length > 0 && !isBrief) {
    lines.push(`${inputsLabel(failure, record)}: ${inputsInWords(inputs)}`, ...misspeltKeyLines(inputs));
  }
  if (isWhole && hasLaterDifferences(failure) && differing >= MAX_DIFFERENCES) {
    lines.push(`These are the first ${MAX_DIFFERENCES} lines that differ. --interactive shows them all.`);
  }
  if (hasLaterDifferences(failure) && !isBrief && !isWhole) {
    const later = plural(differing - 1, 'later line differs', 'later lines differ');
    lines.push(
      `${differing >= MAX_DIFFERENCES ? 'At least ' : ''}${later} too. Fix this one first: it is often their cause.`,
    );
  }
  if (guessed && !failure.terminal) lines.push('The moments to type had to be guessed.');
  if (failure.varies) lines.push(`This case varies: it ${variationInWords(failure)}.`);
  if (failure.kept) lines.push(`Its folder: ${visible(failure.kept)}`);
  if (expectedAt) lines.push(`Expected text: ${visible(expectedAt.file)}:${expectedAt.line}`);
  if (reproduce) lines.push(`Run it again: ${reproduce}`);
  return lines;
}

/** Any text may stand among `keys`, so a wrong name for a key cannot be refused when the spec is read. */
function misspeltKeyLines(inputs: readonly Sent[]): string[] {
  return [...new Set(inputs.flatMap((sent) => keyOf(sent) ?? []))].flatMap((text) => {
    const meant = keyMeantBy(text);
    return meant ? `${quote(text)} was typed as text. To press the key, write ${visible(meant)}.` : [];
  });
}

function dialogueLines({ transcript, typed }: CaseResult, upTo: number, count: number, paint: Paint): string[] {
  const lines = linesOf(transcript).slice(0, upTo);
  const first = lines.length <= count + 1 ? 0 : lines.length - count;
  const typedAt = typedByLine(typed);
  const shown = lines.slice(first).map((line, index) => {
    const each = typedAt.get(first + index + 1);
    const { before, input, after } = splitTyped(line, each);
    const show = (text: string) => visible(shorten(text, 160));
    return (
      gutter('', first + index + 1, paint) + show(before) + paint('cyan', each ? `${show(input)}⏎` : '') + show(after)
    );
  });
  return first > 0
    ? [paint('dim', `${' '.repeat(GUTTER)} ┊ ⟨${plural(first, 'earlier line')}, left out here⟩`), ...shown]
    : shown;
}

function firstDifferenceLines(mismatch: CaseMismatch | undefined, paint: Paint): string[] {
  const [difference] = mismatch?.differences ?? [];
  if (!difference || mismatch?.in === 'contains') return [];
  const marked = markDifference(difference);
  const side = (name: 'expected' | 'actual', colour: 'green' | 'red') => {
    const line = difference[name];
    const start = paint(colour, gutter(name, line?.line, PLAIN));
    if (!line || line.text === '') return [start + paint('dim', line ? '⟨blank line⟩' : '⟨no line⟩')];
    const text = marked[name]
      .map((piece) => (piece.marked ? paint(colour, paint('inverse', piece.text)) : piece.text))
      .join('');
    const carets = marked[name].map(({ text, marked }) => (marked ? '^' : ' ').repeat(stringWidth(text)));
    const marks = carets.join('').trimEnd();
    return [start + text, ...(marks ? [gutter('', undefined, paint) + paint(colour, marks)] : [])];
  };
  return [...side('expected', 'green'), ...side('actual', 'red')];
}

/** After a crash or among parts, they say nothing more. */
function hasLaterDifferences({ mismatch, message, parts }: CaseResult): boolean {
  return (mismatch?.differences.length ?? 0) > 1 && !message && !parts;
}

function laterDifferenceLines(mismatch: CaseMismatch | undefined, paint: Paint): string[] {
  const lines = (mismatch?.differences ?? []).slice(1).flatMap((difference) => {
    const marked = markDifference(difference);
    return (['expected', 'actual'] as const).flatMap((name) => {
      const line = difference[name];
      const text = marked[name].map((piece) => piece.text).join('') || paint('dim', '⟨blank line⟩');
      return line ? paint(name === 'expected' ? 'green' : 'red', gutter(name, line.line, PLAIN)) + text : [];
    });
  });
  return ['Later lines differ too:', ...lines];
}

function gutter(label: string, line: number | undefined, paint: Paint): string {
  return paint('dim', `${label}${String(line ?? '').padStart(GUTTER - label.length)} │ `);
}

function partLines({ parts = [], mismatch }: CaseResult, paint: Paint): string[] {
  const failed = parts.filter(({ passed }) => !passed);
  // A lone failure that the diagnosis has told in full needs no list.
  if (parts.length === 0 || (parts.length === 1 && failed[0]?.message === mismatch?.diagnosis)) return [];
  const told = failed.map((part) => {
    const { name, message = '' } = part;
    const points = partScoreInWords(part);
    const heading = `${paint('red', '✗')} ${visible(name)}${points ? `  ${paint('dim', points)}` : ''}`;
    const details = message === mismatch?.diagnosis ? [] : linesOf(message);
    return [heading, ...details.map((line) => `      ${visible(line)}`)].join('\n');
  });
  const shown = firstFew(told, MAX_PARTS_SHOWN).flatMap((part) => linesOf(`  ${part}`));
  return [`${parts.length - failed.length} of ${plural(parts.length, 'part')} passed.`, ...shown];
}
