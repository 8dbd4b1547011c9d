// The results of `nim test`, for a terminal or a log.

import stringWidth from 'string-width';
import { groupBy } from '../../base/group-by.ts';
import { textOf } from '../../base/text/transcript.ts';
import { quote, visible, visibleLines } from '../../base/text/visible.ts';
import { textsOn } from '../../notices/notice.ts';
import { partsOf } from '../../results/score.ts';
import { checkState, isFailure, isOpen } from '../../results/state.ts';
import type { CaseResult, CheckResult, Result, Results } from '../../results/types.ts';
import {
  failureNotes,
  findCaseRecord,
  findingLines,
  headline,
  latenessInWords,
  lostPoints,
  reproduction,
  scoreInWords,
} from '../facts.ts';
import { summaryOf } from '../summary.ts';
import { padded } from './columns.ts';
import { failureLines } from './failure.ts';
import type { Paint } from './style.ts';

interface TextOptions {
  paint: Paint;
  /** The words that call this tool. */
  self: readonly string[];
}

const MAX_FINDINGS_SHOWN = 10;
const MAX_ALIKE_IN_FULL = 2;
const MAX_NAME_WIDTH = 48;

export function textReport(results: Results, options: TextOptions): string {
  const { isPassed, passed, score, notRun, varying } = summaryOf(results);
  const lines = results.results.flatMap((result) => resultLines(results, result, options));
  return textOf([
    ...lines,
    options.paint(isPassed ? 'green' : 'red', passed) + score,
    ...varying.map((line) => options.paint('red', line)),
    ...notRun,
  ]);
}

function resultLines(results: Results, result: Result, options: TextOptions): string[] {
  const { paint } = options;
  const width = Math.min(MAX_NAME_WIDTH, Math.max(...partsOf(result).map(({ name }) => stringWidth(visible(name)))));
  const row = (sign: string, part: CaseResult | CheckResult, note: string) => {
    const score = result.submission ? `${scoreInWords(part).padStart(7)}  ` : '';
    return `  ${sign} ${padded(visible(part.name), width)}  ${score}${note}`.trimEnd();
  };
  const cases = result.cases.map((each) => {
    if (each.verdict === 'skipped')
      return row(paint('yellow', '-'), each, `skipped  ${paint('dim', visible(each.message ?? ''))}`);
    const guessed = each.guessed ? paint('dim', ' (waiting was guessed)') : '';
    return row(each.verdict === 'passed' ? paint('green', '✓') : paint('red', '✗'), each, each.verdict + guessed);
  });
  const checks = result.checks.flatMap((check) => {
    const { sign, note } = checkStanding(check, result, paint);
    return [row(sign, check, note), ...findingLines(check, MAX_FINDINGS_SHOWN).map((line) => `      ${line}`)];
  });
  return [
    `${paint('bold', visible(result.spec))} ${paint('dim', `(${visible(result.specFile)})`)}`,
    ...textsOn(result.notices, 'files').map((guess) => paint('dim', `  ${visibleLines(guess)}`)),
    ...cases,
    ...checks,
    ...(result.lateness ? [`  ${visible(latenessInWords(result) ?? '')}`] : []),
    ...failureNotes(result).map((doubt) => paint('yellow', `  ${visible(doubt)}`)),
    '',
    ...failuresOf(results, result, options),
    ...layoutAdvice(result, paint),
  ];
}

function checkStanding(check: CheckResult, result: Result, paint: Paint): { sign: string; note: string } {
  if (isOpen(checkState(check, result))) return { sign: paint('yellow', '?'), note: 'for the teacher to score' };
  if (lostPoints(check)) return { sign: paint('red', '✗'), note: '' };
  if (check.findings.length > 0) return { sign: paint('yellow', '?'), note: 'for the teacher to review' };
  return { sign: paint('green', '✓'), note: '' };
}

function failuresOf(results: Results, result: Result, { paint, self }: TextOptions): string[] {
  const seen = new Map<string, string>();
  const alike = [...byPassingOption(result).values()].filter((group) => group.length > MAX_ALIKE_IN_FULL);
  const inBrief = new Set(alike.flatMap((group) => group.slice(1)));
  const failures = result.cases.filter(isFailure);
  return failures.flatMap((failure) => {
    const record = findCaseRecord(results, result, failure.name);
    const title = paint('red', `── ${visible(failure.name)}: ${failure.verdict} ──`);
    if (inBrief.has(failure) && !failure.kept) return [title, visible(headline(failure)), ''];
    // A program that fails before any input does so in every case, and once is enough.
    const key = JSON.stringify([failure.message, failure.log, failure.ending && record?.hint]);
    const failsAtOnce =
      !failure.ending ||
      (!failure.step && !failure.sent && failure.log && failure.typed.length === 0 && !failure.mismatch?.agreedLines);
    const same = failsAtOnce && !failure.kept && seen.get(key);
    if (same) return [title, `The same as ${visible(same)}.`, ''];
    seen.set(key, failure.name);
    const reproduce = reproduction(self, result, failure.name);
    return [title, ...failureLines(failure, record, { paint, reproduce, isWhole: !result.submission }), ''];
  });
}

/** A student cannot change the spec, and is told who can. */
function layoutAdvice(result: Result, paint: Paint): string[] {
  return [...byPassingOption(result)].flatMap(([option, failures]) => {
    const [only] = failures;
    const which = only && failures.length === 1 ? `${quote(only.name)} differs` : `${failures.length} cases differ`;
    const fix = result.submission ? "the spec's author can add" : 'add';
    return [paint('yellow', `${which} only in layout. If that should not count, ${fix} "compare: { ${option} }".`), ''];
  });
}

/** The failures that an option of `compare` would pass, under that option. */
function byPassingOption({ cases }: Result): Map<string, CaseResult[]> {
  const groups = groupBy(cases, ({ mismatch }) => {
    const keys = Object.entries(mismatch?.passesWith ?? {});
    return keys.map(([name, value]) => `${name}: ${value}`).join(', ');
  });
  groups.delete('');
  return groups;
}
