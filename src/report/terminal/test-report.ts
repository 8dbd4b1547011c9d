// The results of `nim test`, for a terminal or a log.
import { visible, visibleLines } from '../../base/visible.ts';
import { plural } from '../../base/words.ts';
import type { CaseResult, CheckResult, Result, Results } from '../../results/types.ts';
import { findCaseRecord, findingInWords, lostPoints, reproduction, scoreInWords } from '../facts.ts';
import { failureLines } from './failure.ts';
import { type Paint, padded, widthOf } from './style.ts';

export interface TextOptions {
  paint: Paint;
  /** The words that call this tool. */
  self: readonly string[];
}

const MAX_FINDINGS_SHOWN = 10;

export function textReport(results: Results, options: TextOptions): string {
  const cases = results.results.flatMap((result) => result.cases);
  const passed = cases.filter(({ verdict }) => verdict === 'passed').length;
  const graded = results.results.filter(({ submission }) => submission);
  const score = graded.length > 0 ? ` Score: ${graded.map(scoreInWords).join(', ')}.` : '';
  const summary = options.paint(
    passed === cases.length ? 'green' : 'red',
    `${passed} of ${plural(cases.length, 'case')} passed.`,
  );
  return `${[...results.results.flatMap((result) => resultLines(results, result, options)), summary + score].join('\n')}\n`;
}

function resultLines(results: Results, result: Result, { paint, self }: TextOptions): string[] {
  const width = Math.min(
    48,
    Math.max(...[...result.cases, ...result.checks].map(({ name }) => widthOf(visible(name)))),
  );
  const row = (sign: string, part: CaseResult | CheckResult, note: string) =>
    `  ${sign} ${padded(visible(part.name), width)}  ${result.submission ? `${scoreInWords(part).padStart(7)}  ` : ''}${note}`.trimEnd();
  const cases = result.cases.map((each) => {
    const guessed = each.guessed ? paint('dim', ' (waiting was guessed)') : '';
    return row(each.verdict === 'passed' ? paint('green', '✓') : paint('red', '✗'), each, each.verdict + guessed);
  });
  const checks = result.checks.flatMap((check) => {
    const lost = lostPoints(check);
    const sign = lost
      ? paint('red', '✗')
      : check.score === null || check.findings.length > 0
        ? paint('yellow', '?')
        : paint('green', '✓');
    const findings = check.findings
      .slice(0, MAX_FINDINGS_SHOWN)
      .map((finding) => `      ${visible(findingInWords(finding))}`);
    const rest = check.findings.length - findings.length;
    const note =
      check.score === null
        ? 'for the teacher to score'
        : !lost && findings.length > 0
          ? 'for the teacher to review'
          : '';
    return [row(sign, check, note), ...findings, ...(rest > 0 ? [`      and ${rest} more`] : [])];
  });

  const seen = new Map<string, string>();
  const failures = result.cases
    .filter(({ verdict }) => verdict !== 'passed')
    .flatMap((failure) => {
      const record = findCaseRecord(results, result, failure.name);
      const title = paint('red', `── ${visible(failure.name)}: ${failure.verdict} ──`);
      // A program that fails before any input does so in every case, and once is enough.
      const key = JSON.stringify([failure.message, failure.log, failure.ending && record?.hint]);
      const failsAtOnce =
        !failure.ending || (failure.log && failure.typed.length === 0 && !failure.mismatch?.agreedLines);
      const same = failsAtOnce && seen.get(key);
      if (same) return [title, `The same as ${visible(same)}.`, ''];
      seen.set(key, failure.name);
      return [
        title,
        ...failureLines(failure, record, { paint, reproduce: reproduction(self, result, failure.name) }),
        '',
      ];
    });
  const guesses = result.guesses.map((guess) => paint('dim', `  ${visibleLines(guess)}`));
  return [
    `${paint('bold', visible(result.spec))} ${paint('dim', `(${visible(result.specFile)})`)}`,
    ...guesses,
    ...cases,
    ...checks,
    '',
    ...failures,
  ];
}
