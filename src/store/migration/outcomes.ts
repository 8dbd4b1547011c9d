// Their results.json → the outcomes that it was made from.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { readText } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { hashValue } from '../../base/hash.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { UserError } from '../../base/user-error.ts';
import { errorIn } from '../../languages/failures.ts';
import type { Notice } from '../../notices/notice.ts';
import { asGraded, partNames } from '../../results/score.ts';
import type {
  CaseOutcome,
  CheckOutcome,
  CheckResult,
  CheckRubric,
  Outcomes,
  PartIdentity,
  Result,
  Results,
  RubricRecord,
  SpecRecord,
} from '../../results/types.ts';
import { partIdentities, specHash } from '../../spec/fingerprint.ts';
import { loadSpec } from '../../spec/load.ts';
import { MAX_STORED_BYTES, RESULTS_FILE } from '../out-folder.ts';

type OldResult = Result & { guesses: string[]; review: string[]; doubts?: string[] };
type OldSpec = Omit<SpecRecord, 'rubric'> & { rubric?: RubricRecord };
export type Old = Omit<Results, 'results' | 'specs' | 'notices'> & {
  warnings: string[];
  specs: OldSpec[];
  results: OldResult[];
};

export function readOld(folder: string): Old | undefined {
  const path = join(folder, RESULTS_FILE);
  const text = existsSync(path) ? readText(path, MAX_STORED_BYTES) : '';
  const old = attempt((): Old => JSON.parse(text));
  if (Number(old?.format) > 1) {
    throw new UserError(
      `${displayPath(path)} has format ${old?.format}, from a later release. Upgrade nim to read it.`,
    );
  }
  return old?.format === 1 && !('notices' in old) && Array.isArray(old.results) ? old : undefined;
}

/** 324f420 stored none. Whatever its scores do not show cannot change any of them. */
export function inferredRubric({ cases }: OldSpec, results: readonly OldResult[]): RubricRecord {
  const layoutScore = (name: string) =>
    results
      .flatMap((result) => result.cases.filter((each) => each.name === name && each.verdict === 'wrong-layout'))
      .map(asGraded)[0]?.score ?? 0;
  const checks = (results[0]?.checks ?? []).map(({ name }, index) => {
    const all = results.flatMap((result) => result.checks[index] ?? []).map(asGraded);
    const penalty = all.reduce((most, { score }) => Math.max(most, 0 - (score ?? 0)), 0);
    const manual = all.every(({ score, findings }) => score === null && findings.length === 0);
    return { name, points: all[0]?.maxScore ?? 0, penalty, manual, run: false };
  });
  return {
    cases: cases.map(({ name, points }) => ({ name, points, layoutCredit: points && layoutScore(name) / points })),
    checks,
  };
}

/** What a case asks is known only from the spec. If that has been edited since, its input and expected text must do. */
export function identitiesOf({ hash, cases, rubric }: SpecRecord, specPath: string): PartIdentity[] {
  const spec = attempt(() => loadSpec(specPath));
  const known = spec ? partIdentities(spec) : [];
  const isSame = spec && specHash(spec) === hash;
  return partNames(rubric).map((name) => {
    const was = cases.find((each) => each.name === name);
    const isAlike = ({ input, transcript }: NonNullable<typeof spec>['cases'][number]) =>
      was?.expected !== undefined && was.expected === transcript?.text && hashValue(input) === hashValue(was.input);
    const isManual = (checks: readonly CheckRubric[] = []) =>
      checks.some((check) => check.name === name && check.manual);
    const [alike, rival] = spec?.cases.filter(isAlike) ?? [];
    const isByName = isSame || rival || (isManual(rubric.checks) && isManual(spec?.checks));
    const now = known.find((each) => each.name === (isByName ? name : alike?.name));
    return { version: name, ...now, name, conditions: isSame ? now?.conditions : undefined };
  });
}

export function outcomesOf(result: OldResult, rubric: RubricRecord, layout: string): Outcomes {
  const { submission, target, sources, candidates, guesses, review, doubts = [] } = result;
  const cases = result.cases.map(({ score, maxScore, extraCredit, override, ...outcome }): CaseOutcome => {
    const whyOf = (message: string) => errorIn(message) ?? linesOf(message)[0];
    const parts = outcome.parts?.map((part) => (part.message ? { ...part, got: whyOf(part.message) } : part));
    return { ...outcome, parts };
  });
  const checks = rubric.checks.flatMap((worth) => {
    const check = result.checks.find(({ name }) => name === worth.name);
    return check ? { name: check.name, state: stateOf(asGraded(check), worth, result), findings: check.findings } : [];
  });
  const isOwn =
    /keep a window open|void main|return 0;|fflush\(stdin\)|your own computer\. Name|Capital letters|name or package/;
  const isMisnamed = (text: string) => cases[0]?.verdict === 'missing-file' && text.includes('To grade one');
  const noted = (code: `${'file' | 'cause' | 'doubt' | 'no-file'}-note`, text: string): Notice => ({
    code,
    facts: { text },
  });
  const notices = [
    ...guesses.map((text) => noted('file-note', text)),
    ...review.map((text) => {
      if (doubts.includes(text)) return noted(isOwn.test(text) ? 'cause-note' : 'doubt-note', text);
      return noted(isMisnamed(text) ? 'doubt-note' : 'no-file-note', text);
    }),
  ];
  return { submission: submission && { ...submission, layout }, target, cases, checks, notices, sources, candidates };
}

function stateOf(
  { score, findings }: CheckResult,
  { points, penalty, manual, run }: CheckRubric,
  { sources, cases }: OldResult,
): CheckOutcome['state'] {
  if (manual) return 'manual';
  if (score === null) return 'unchecked';
  if (cases[0]?.verdict === 'missing-file') return 'no-code';
  const [first] = findings;
  if (
    /^(?:This file holds no code|There is no source file)|cannot (?:be )?read/.test(first?.message ?? '') &&
    score === 0
  )
    return 'no-code';
  if (
    first?.file === '' &&
    (run || /^The command ended/.test(first.message)) &&
    sources.length > 0 &&
    score === -penalty
  )
    return 'command-failed';
  if (score === points && findings.every(({ review }) => review)) return 'met';
  // Whatever the finding says, a penalty that was not taken must not be taken now.
  return score === -penalty ? 'not-met' : 'no-code';
}

/** The others follow from the outcomes, and are worked out again. */
export function classNotice(warning: string, spec: string): Notice | undefined {
  const [, problem] = /^Submissions ran WITHOUT a sandbox[^:]*: (.*)/s.exec(warning) ?? [];
  const [, name] = /^"(.*)" expects no output or value/.exec(warning) ?? [];
  if (problem) return { code: 'no-sandbox', facts: { problem } };
  if (name) return { code: 'expects-nothing', facts: { name, spec }, item: name };
  return warning.startsWith('An empty submission passes') ? { code: 'blank-passes', facts: { spec } } : undefined;
}
