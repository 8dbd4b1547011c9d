import { linesOf } from '../base/transcript.ts';
import type { CaseResult, Result } from '../results/types.ts';

export interface MistakeGroup {
  example: { result: Result; failure: CaseResult };
  /** Indexes into the results. */
  members: number[];
}

/** Students whose first failing case has the same first difference, the largest group first. */
export function groupMistakes(results: readonly Result[]): MistakeGroup[] {
  const groups = new Map<string, MistakeGroup>();
  for (const [index, result] of results.entries()) {
    const failure = result.cases.find(({ verdict }) => verdict !== 'passed');
    if (!failure) continue;
    const key = JSON.stringify([failure.name, signatureOf(failure)]);
    const group = groups.get(key) ?? { example: { result, failure }, members: [] };
    group.members.push(index);
    groups.set(key, group);
  }
  return [...groups.values()].sort((a, b) => b.members.length - a.members.length);
}

function signatureOf({ verdict, mismatch, log }: CaseResult): unknown {
  const [first] = mismatch?.differences ?? [];
  const squash = (text: string | undefined) => (verdict === 'wrong-layout' ? text : text?.replace(/\s/g, ''));
  // All tracebacks begin alike. The kind of error is in the last line.
  const crashedHere = verdict === 'crashed' && first?.actual && log?.startsWith(first.actual.text);
  if (crashedHere) {
    return [
      mismatch?.expectedLine,
      linesOf(log ?? '')
        .at(-1)
        ?.split(':')[0],
    ];
  }
  return mismatch && first
    ? [
        mismatch.in,
        mismatch.file,
        mismatch.expectedLine,
        first.expected?.line,
        squash(first.actual?.text),
        !first.actual && verdict,
      ]
    : [verdict, mismatch?.diagnosis];
}
