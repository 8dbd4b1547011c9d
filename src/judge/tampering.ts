// The signs that a student's code interfered with the tests that ran it.

import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { HARNESS_FOLDER } from '../languages/call-adapter.ts';
import type { Tampering } from '../results/types.ts';
import type { CaseRun } from './outcome.ts';

/** A witness inside the tests' process adds a line for each thing that it sees: `framework NAME` or `report FILE`. */
export const SIGNS = `${HARNESS_FOLDER}/signs`;
/** A witness that knows when the framework writes its report leaves this empty at the start, and a copy at the end. */
export const REPORT_COPY = `${HARNESS_FOLDER}/report`;

/** `isForged` is undefined unless a witness can say. Its word then goes before what the source suggests. */
export function tamperingIn(run: CaseRun, isForged: boolean | undefined): Tampering | undefined {
  if (run.report) return run.report.tampering;
  const signs = run.written[SIGNS];
  const [kind, ...words] = (typeof signs === 'string' && linesOf(signs)[0]?.split(' ')) || [];
  if (kind === 'framework' || kind === 'report') return { kind, what: shorten(words.join(' '), 100) };
  if (isForged) return { kind: 'report' };
  return run.signsInSource?.find((sign) => sign.kind !== 'report' || isForged === undefined);
}
