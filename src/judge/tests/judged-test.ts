import { linesOf } from '../../base/text/transcript.ts';
import { shorten } from '../../base/text/visible.ts';
import type { Trace } from '../../languages/traces.ts';
import type { CasePart, Verdict } from '../../results/types.ts';

/** One unit test, whichever framework ran it. */
export interface JudgedTest extends Omit<CasePart, 'passed'> {
  verdict: Verdict;
  isSkipped?: boolean;
  trace?: Trace | undefined;
  /** The name that it shares with an earlier test. */
  repeats?: string | undefined;
}

const MAX_DETAIL_LINES = 8;

export function brief(text: string): string {
  return linesOf(text.trim())
    .slice(0, MAX_DETAIL_LINES)
    .map((line) => shorten(line, 300))
    .join('\n');
}
