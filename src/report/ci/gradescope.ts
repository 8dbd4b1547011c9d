// Gradescope's results.json. Every text is marked as plain, since its default for `output` renders HTML.

import { linesOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { textsOn } from '../../notices/notice.ts';
import { findingInWords } from '../../results/explain.ts';
import { withAllNeeded } from '../../results/needs.ts';
import { totalOf } from '../../results/score.ts';
import { checkState } from '../../results/state.ts';
import type { CheckResult, Result, Results } from '../../results/types.ts';
import { failureNotes, findCaseRecord, isHidden, latenessInWords, lostPoints, unmetInWords } from '../facts.ts';
import { toJson } from '../json.ts';
import { studentFailureLines } from '../terminal/failure.ts';

/** `result` must await nothing but manual checks, which are left to Gradescope's own rubric, and so out of any late penalty. */
export function gradescopeReport(result: Result, results: Results): string {
  const isUnmarked = (check: CheckResult) => checkState(check, result) === 'unmarked';
  const marked = result.checks.filter((check) => !isUnmarked(check));
  const rubric = results.specs.find(({ file }) => file === result.specFile)?.rubric.cases ?? [];
  // The points of a case give away whether all that it needs has passed.
  const isSecret = (name: string) => [...withAllNeeded([name], rubric)].some((each) => isHidden(results, result, each));
  const cases = result.cases.map((each) => {
    const record = findCaseRecord(results, result, each.name);
    const told = record?.hidden ? linesOf(unmetInWords(each) ?? '') : studentFailureLines(each, record);
    const explained = each.verdict === 'passed' || told.length === 0 ? [] : ['', ...told];
    return {
      name: visible(each.name),
      score: each.score,
      max_score: each.maxScore,
      status: each.verdict === 'passed' ? 'passed' : 'failed',
      output: [each.verdict, ...explained].join('\n'),
      visibility: isSecret(each.name) ? 'after_published' : 'visible',
    };
  });
  const checks = marked.map((check) => ({
    name: visible(check.name),
    score: check.score,
    max_score: check.maxScore,
    status: lostPoints(check) ? 'failed' : 'passed',
    output: check.findings
      .map((finding) => visible(findingInWords(finding)) + (finding.review ? ' (no points lost)' : ''))
      .join('\n'),
    visibility: 'visible',
  }));
  const { state, penalty } = result.lateness ?? {};
  const latePenalty = {
    name: 'Late penalty',
    score: 0 - (penalty ?? 0),
    max_score: 0,
    status: state === 'late' ? 'failed' : 'passed',
    output: latenessInWords(result),
    // The penalty would give away the total, which Gradescope withholds while any test is hidden.
    visibility: cases.some(({ visibility }) => visibility !== 'visible') ? 'after_published' : 'visible',
  };
  const manual = result.checks.filter(isUnmarked).map(({ name }) => `${name} is scored by the teacher.`);
  return `${toJson({
    score: result.lateness ? result.score : totalOf([...result.cases, ...marked]).score,
    output: [...textsOn(result.notices, 'files'), ...failureNotes(result), ...manual].map(visible).join('\n'),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    stdout_visibility: 'hidden',
    tests: [...cases, ...checks, ...(state === 'late' || state === 'unknown' ? [latePenalty] : [])],
  })}\n`;
}
