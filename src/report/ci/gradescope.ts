// Gradescope's results.json. Every text is marked as plain, since its default for `output` renders HTML.
import { visible } from '../../base/visible.ts';
import { totalOf } from '../../results/score.ts';
import type { Result, Results } from '../../results/types.ts';
import { findCaseRecord, findingInWords, lostPoints } from '../facts.ts';
import { toJson } from '../json.ts';
import { failureLines } from '../terminal/failure.ts';
import { painter } from '../terminal/style.ts';

/** `result` must have no null score but those of manual checks, which are left to Gradescope's own rubric. */
export function gradescopeReport(result: Result, results: Results): string {
  const cases = result.cases.map((each) => {
    const record = findCaseRecord(results, result, each.name);
    const explained =
      each.verdict === 'passed' || record?.hidden
        ? []
        : ['', ...failureLines({ ...each, expectedAt: undefined }, record, { paint: painter(false) })];
    return {
      name: visible(each.name),
      score: each.score,
      max_score: each.maxScore,
      status: each.verdict === 'passed' ? 'passed' : 'failed',
      output: [each.verdict, ...explained].join('\n'),
      visibility: record?.hidden ? 'after_published' : 'visible',
    };
  });
  const checks = result.checks
    .filter(({ score }) => score !== null)
    .map((check) => ({
      name: visible(check.name),
      score: check.score,
      max_score: check.maxScore,
      status: lostPoints(check) ? 'failed' : 'passed',
      output: check.findings
        .map((finding) => visible(findingInWords(finding)) + (finding.review ? ' (no points lost)' : ''))
        .join('\n'),
      visibility: 'visible',
    }));
  const tests = [...cases, ...checks];
  const manual = result.checks
    .filter(({ score }) => score === null)
    .map(({ name }) => `${name} is scored by the teacher.`);
  return `${toJson({
    score: totalOf([...result.cases, ...result.checks].filter(({ score }) => score !== null)).score,
    output: [...result.guesses, ...manual].map(visible).join('\n'),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    stdout_visibility: 'hidden',
    tests,
  })}\n`;
}
