// What the keys and screens of a case add to its outcome. Pure.
import type { Sent } from '../base/terminal/keys.ts';
import { sizeAsWritten } from '../base/terminal/size.ts';
import { withoutStyles } from '../base/terminal/styles.ts';
import { linesOf } from '../base/text/transcript.ts';
import { quote } from '../base/text/visible.ts';
import type { Mismatch } from '../compare/compare.ts';
import type { Outcome } from '../results/types.ts';
import type { Run } from '../run/types.ts';
import { type Case, type Expected, isScreen, screensOf } from '../spec/types.ts';

type Move = Sent | { screen: Expected };

/** One for each action of the run. Undefined for a plain dialogue. */
export function movesOf({ script, terminal, input }: Case): Move[] | undefined {
  return (script ?? (terminal && input))?.flatMap((item): Move[] =>
    typeof item !== 'string' && 'keys' in item ? item.keys.map((key) => ({ key })) : [item],
  );
}

/** The first move that the run did not get past. */
export function moveLeft(testCase: Case, { played }: Run): Move | undefined {
  return played && movesOf(testCase)?.[played.done];
}

export function explainUnsent(move: Sent): string {
  const what =
    typeof move === 'string' ? `all of the line ${quote(move)}, with its Enter` : `the key ${quote(move.key)}`;
  return `The program ended before it had read ${what}.`;
}

/** Where a screen differs, it takes the place of the transcript, so that every report shows it as it would any text. */
export function withScreen(outcome: Outcome, testCase: Case, { played }: Run): Outcome {
  const moves = movesOf(testCase);
  if (!moves || !played) return outcome;
  const { terminal, transcript } = testCase;
  const shown = { ...outcome, ...(terminal && { terminal: sizeAsWritten(terminal) }) };
  if (outcome.verdict === 'passed') return shown;
  const number = outcome.mismatch?.screen;
  const screen = number === undefined ? undefined : screensOf(testCase)[number - 1];
  const upTo = screen ? moves.findIndex((move) => isScreen(move) && move.screen === screen) : played.done;
  const sent = moves.slice(0, upTo).filter((move): move is Sent => !isScreen(move));
  if (!screen || number === undefined) return { ...shown, sent, expected: transcript?.text };
  return { ...shown, sent, expected: screen.text, transcript: played.screens[number - 1] ?? '', typed: [] };
}

/** Word-by-word advice would take the tags for something that the program printed. */
export function withStyleDiagnosis(mismatch: Mismatch, expected: string, actual: string): Mismatch {
  const [first] = mismatch.differences;
  if (!first?.expected || !first.actual) return mismatch;
  const wanted = linesOf(expected)[first.expected.line - 1] ?? '';
  const got = linesOf(actual)[first.actual.line - 1] ?? '';
  const text = withoutStyles(got).trimEnd();
  if (wanted.trimEnd() === got || withoutStyles(wanted).trimEnd() !== text) return mismatch;
  const row = text === '' ? 'this blank row' : `the row ${quote(text.trim())}`;
  return { ...mismatch, diagnosis: `The text is right, but the colours or emphasis of ${row} are not.` };
}
