// Gradescope's results.json. Every text is marked as plain, since its default for `output` renders HTML.

import { linesOf } from '../../base/text/transcript.ts';
import { visible, visibleLines } from '../../base/text/visible.ts';
import { textsOn } from '../../notices/notice.ts';
import { causeInWords, findingInWords } from '../../results/explain.ts';
import { withAllNeeded } from '../../results/needs.ts';
import { rounded, totalOf } from '../../results/score.ts';
import { checkState } from '../../results/state.ts';
import type {
  CaseRecord,
  CaseResult,
  CaseRubric,
  CheckResult,
  Result,
  Results,
  TestLabel,
} from '../../results/types.ts';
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
  const cases = result.cases.flatMap((each) =>
    entriesOf(
      each,
      findCaseRecord(results, result, each.name),
      rubric.find(({ name }) => name === each.name),
      isSecret(each.name),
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
  const leaderboard = result.cases.flatMap(({ parts = [] }) => parts.flatMap((part) => part.leaderboard ?? []));
  const manual = result.checks.filter(isUnmarked).map(({ name }) => `${name} is scored by the teacher.`);
  return `${toJson({
    score: result.lateness ? result.score : totalOf([...result.cases, ...marked]).score,
    output: [...textsOn(result.notices, 'files'), ...failureNotes(result), ...manual].map(visible).join('\n'),
    output_format: 'text',
    test_output_format: 'text',
    test_name_format: 'text',
    stdout_visibility: 'hidden',
    leaderboard: leaderboard.length > 0 ? leaderboard : undefined,
    tests: [...cases, ...checks, ...(state === 'late' || state === 'unknown' ? [latePenalty] : [])],
  })}\n`;
}

/**
 * One for the case, or one for each test that has points of its own. The names of a hidden case's tests are secret too,
 * unless they were written for Gradescope, which then decides when to show them.
 */
function entriesOf(
  result: CaseResult,
  record: CaseRecord | undefined,
  worth: CaseRubric | undefined,
  isSecret: boolean,
) {
  const { name, verdict, score, maxScore, parts = [] } = result;
  const { hidden, hint, labels } = record ?? {};
  const told = hidden ? linesOf(unmetInWords(result) ?? '') : studentFailureLines(result, record);
  const explained = verdict === 'passed' || told.length === 0 ? [] : ['', ...told];
  const whole = {
    name: visible(name),
    score,
    max_score: maxScore,
    status: verdict === 'passed' ? 'passed' : 'failed',
    output: [verdict, ...explained].join('\n'),
    visibility: isSecret ? secrecyOf(Object.values(labels ?? {})) : 'visible',
  };
  if (worth?.credit !== 'parts' || !worth.partPoints || (hidden && !labels) || result.unmet) return [whole];
  return Object.entries(worth.partPoints).flatMap(([test, points]) => {
    const part = parts.find((each) => each.name === test);
    if (part?.leaderboard && points === 0) return [];
    const label = labels?.[test] ?? {};
    const status = part?.passed ? 'passed' : 'failed';
    // With no message of its own, it failed for what befell the whole case.
    const causes = result.causes?.filter((each) => each.parts?.includes(test)).map(causeInWords) ?? [];
    const lines = [...causes, part?.message, ...(hint ? [`Hint: ${hint.trim()}`] : [])];
    const why = part?.message ? visibleLines(lines.join('\n')) : whole.output;
    return {
      name: visible(label.title ?? `${name}: ${test}`),
      number: label.number,
      tags: label.tags,
      score: part?.score ?? 0,
      max_score: worth.extraCredit ? 0 : rounded(points),
      status,
      output: part?.passed || hidden ? status : why,
      visibility: isSecret ? secrecyOf([label]) : 'visible',
    };
  });
}

/** The strictest that any of them asks for. A word that Gradescope does not know hides a test for good. */
function secrecyOf(labels: readonly TestLabel[]): string {
  const asked = labels.map(({ visibility = 'visible' }) => (visibility === 'visible' ? 'after_published' : visibility));
  if (asked.length > 0 && asked.every((each) => each === 'after_due_date')) return 'after_due_date';
  return asked.every((each) => each === 'after_due_date' || each === 'after_published') ? 'after_published' : 'hidden';
}
