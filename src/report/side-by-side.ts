// Lines up the expected text with the actual one, by the differences that the comparison found.
import { linesOf } from '../base/text/transcript.ts';
import type { Difference } from '../results/types.ts';

export interface Row extends Difference {
  differs: boolean;
}

export function sideBySide(expectedText: string, actualText: string, differences: readonly Difference[]): Row[] {
  const [expected, actual] = [linesOf(expectedText), linesOf(actualText)];
  const rows: Row[] = [];
  let [expectedDone, actualDone] = [0, 0];

  /** Adds the lines that agree, until each side that has a known end has reached it. */
  const agreeUntil = (expectedEnd: number | undefined, actualEnd: number | undefined) => {
    while (expectedDone < (expectedEnd ?? 0) || actualDone < (actualEnd ?? 0)) {
      let wanted = expectedDone < (expectedEnd ?? expected.length) ? expected[expectedDone] : undefined;
      let got = actualDone < (actualEnd ?? actual.length) ? actual[actualDone] : undefined;
      // A blank line that only one side has was ignored, and must not push the rest out of step.
      if (wanted?.trim() === '' && got?.trim()) got = undefined;
      else if (got?.trim() === '' && wanted?.trim()) wanted = undefined;
      // Nor must a call whose lines are as right, but more or fewer.
      else if (wanted?.startsWith('>>> ') && got?.startsWith('>>> ') === false) wanted = undefined;
      else if (got?.startsWith('>>> ') && wanted?.startsWith('>>> ') === false) got = undefined;
      // The actual text may have been cut short of a difference.
      if (wanted === undefined && got === undefined) return;
      rows.push({
        expected: wanted === undefined ? null : { line: ++expectedDone, text: wanted },
        actual: got === undefined ? null : { line: ++actualDone, text: got },
        differs: false,
      });
    }
  };
  for (const difference of differences) {
    agreeUntil(
      difference.expected ? difference.expected.line - 1 : undefined,
      difference.actual ? difference.actual.line - 1 : undefined,
    );
    rows.push({ ...difference, differs: true });
    expectedDone = difference.expected?.line ?? expectedDone;
    actualDone = difference.actual?.line ?? actualDone;
  }
  agreeUntil(expected.length, actual.length);
  return rows;
}
