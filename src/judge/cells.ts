// A run knows a notebook only as a script. Its author knows it by its cells.

import { attempt } from '../base/attempt.ts';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { cellPlace, type Notebook } from '../languages/python/notebook/cells.ts';
import { placeInWords } from '../notices/about-notebooks.ts';
import type { Outcome } from '../results/types.ts';
import type { Case } from '../spec/types.ts';
import type { CaseRun } from './outcome.ts';

const MAX_SKIPPED = 20;

/** The outcome with the statements that were passed over, and with each place in a notebook named by its cell. */
export function withCells(
  { kind }: Case,
  outcome: Outcome,
  { notebooks, skippedNotes }: Partial<CaseRun> = {},
): Outcome {
  if (!notebooks?.size) return outcome;
  const named = (text: string) => namingCells(text, notebooks);
  const { message, log, parts, mismatch } = outcome;
  const skipped = [...(outcome.skipped ?? []), ...skippedIn(typeof skippedNotes === 'string' ? skippedNotes : '')];
  return {
    ...outcome,
    // Any other transcript is compared, so it stays as it was printed.
    ...(kind === 'tests' && { transcript: named(outcome.transcript) }),
    message: message && named(message),
    log: log && named(log),
    parts: parts?.map((part) => ({ ...part, message: part.message && named(part.message) })),
    mismatch: mismatch && { ...mismatch, diagnosis: named(mismatch.diagnosis) },
    skipped: skipped.length > 0 ? skipped.map(({ place, reason }) => ({ place: named(place), reason })) : undefined,
  };
}

function namingCells(text: string, notebooks: ReadonlyMap<string, Notebook>): string {
  // Our runners and pytest write FILE:LINE, and a traceback has its own way.
  const plain = [...notebooks.keys()].map((name) => `(?<![\\w.-])${name.replace(/[^\w]/g, '\\$&')}`).join('|');
  const place = new RegExp(String.raw`(?:File "[^"\n]{0,400}?)?(${plain})(?::|", line )(\d+)`, 'g');
  return text.replace(place, (whole, file: string, line: string) => {
    const cell = cellPlace(notebooks.get(file), Number(line));
    return cell ? placeInWords({ file, line: null, cell }) : whole;
  });
}

/** The student's own process wrote these. */
function skippedIn(notes: string): NonNullable<Outcome['skipped']> {
  return [...new Set(linesOf(notes))].slice(0, MAX_SKIPPED).flatMap((line) => {
    const [place, reason] = [attempt((): unknown => JSON.parse(line))].flat();
    if (typeof place !== 'string' || typeof reason !== 'string') return [];
    return { place: shorten(place, 300), reason: shorten(reason, 400) };
  });
}
