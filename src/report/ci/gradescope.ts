// Gradescope's results.json. Every text is marked as plain, since its default for `output` renders HTML.

import { visible, visibleLines } from '../../base/text/visible.ts';
import { textsOn } from '../../notices/notice.ts';
import { findingInWords } from '../../results/explain.ts';
import { rounded, totalOf } from '../../results/score.ts';
import { checkState } from '../../results/state.ts';
import type { CaseRecord, CaseResult, CaseRubric, CheckResult, Result, Results } from '../../results/types.ts';
import { failureNotes, findCaseRecord, latenessInWords, lostPoints } from '../facts.ts';
import { toJson } from '../json.ts';
import { studentFailureLines } from '../terminal/failure.ts';

/** `result` must await nothing but manual checks, which are left to Gradescope's own rubric, and so out of any late penalty. */
export function gradescopeReport(result: Result, results: Results): string {
  const isUnmarked = (check: CheckResult) => checkState(check, result) === 'unmarked';
  const marked = result.checks.filter((check) => !isUnmarked(check));
  const rubric = results.specs.find(({ file }) => file === result.specFile)?.rubric;
  const cases = result.cases.flatMap((each) =>
    entriesOf(
      each,
      findCaseRecord(results, result, each.name),
      rubric?.cases.find(({ name }) => name === each.name),
    ),
  );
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

/** One for the case, or one for each test that has points of its own. The names of a hidden case's tests are secret too. */
function entriesOf(result: CaseResult, record: CaseRecord | undefined, worth: CaseRubric | undefined) {
  const { name, verdict, score, maxScore, parts = [] } = result;
  const explained = verdict === 'passed' || record?.hidden ? [] : ['', ...studentFailureLines(result, record)];
  const whole = {
    name: visible(name),
    score,
    max_score: maxScore,
    status: verdict === 'passed' ? 'passed' : 'failed',
    output: [verdict, ...explained].join('\n'),
    visibility: record?.hidden ? 'after_published' : 'visible',
  };
  if (worth?.credit !== 'parts' || !worth.partPoints || record?.hidden) return [whole];
  return Object.entries(worth.partPoints).map(([test, points]) => {
    const part = parts.find((each) => each.name === test);
    const hint = record?.hint ? `\nHint: ${record.hint.trim()}` : '';
    // With no message of its own, it failed for what befell the whole case.
    const why = part?.message ? visibleLines(part.message + hint) : whole.output;
    return {
      ...whole,
      name: visible(`${name}: ${test}`),
      score: part?.score ?? 0,
      max_score: worth.extraCredit ? 0 : rounded(points),
      status: part?.passed ? 'passed' : 'failed',
      output: part?.passed ? 'passed' : why,
    };
  });
}
