// Hashes that say whether earlier work still holds.

import { hashFile, hashFiles, hashValue } from '../base/hash.ts';
import { once } from '../base/once.ts';
import { pick } from '../base/pick.ts';
import { verbatimOf } from '../compare/output.ts';
import type { PartIdentity } from '../results/types.ts';
import { BLANK_CASE } from './keys/case.ts';
import { type References, writeKeys } from './keys/key.ts';
import { keysOf } from './kinds/index.ts';
import { serialiseCase, serialiseCheck } from './serialise.ts';
import { type Case, expectedTextsOf, type Judge, type Spec } from './types.ts';

const BY_CONTENT: References = {
  expected: ({ text, verbatim }) => (verbatim === undefined ? text : text + hashValue(verbatim)),
  file: ({ path }) => hashFile(path),
  judge: once(({ command, files }: Judge) => [command, hashFiles(files)]),
};

// A change to these leaves a run as it was. Any other key is taken to change it, so one forgotten here costs time and no grade.
const FOR_REPORTS = ['name', 'hidden', 'hint'];
const NOT_FOR_RUNS = [...FOR_REPORTS, 'points', 'layout-credit', 'extra-credit', 'needs'];

const FORMAT_1_KEYS =
  'name points layout-credit args env exit end io files writes stderr hidden hint compare limits input input-file transcript expect contains run'.split(
    ' ',
  );

/** Of all that can change the outcome of a case. Its name, points and hint cannot. */
export function caseFingerprint(testCase: Case): string {
  const keys = pick(keysOf(testCase), (name) => !NOT_FOR_RUNS.includes(name));
  return hashValue([
    writeKeys(keys, withoutPartPoints(testCase), BY_CONTENT),
    testCase.inputIsBlock,
    testCase.pipedInput,
    ...(testCase.splitFiles ?? []),
    ...(testCase.givenIfUsed ?? []),
    ...(testCase.hiddenFixtures ?? []),
  ]);
}

/** They are written within a key that says what is run. */
function withoutPartPoints(testCase: Case): Case {
  return { ...testCase, partPoints: undefined };
}

/** What each case and check is, whatever it is called and worth. */
export function partIdentities(spec: Spec): PartIdentity[] {
  const identity = (name: string, asked: unknown, conditions: unknown) => {
    const content = hashValue(asked).slice(0, 12);
    return { name, content, version: content, conditions: hashValue([spec.submission, conditions]).slice(0, 12) };
  };
  // More time, or another way to share the points, does not make it another case.
  const isAsked = (name: string) => ![...NOT_FOR_RUNS, 'limits', 'credit'].includes(name);
  const cases = spec.cases.map((each) =>
    identity(
      each.name,
      pick(serialiseCase(withoutPartPoints(each), BLANK_CASE, BY_CONTENT), isAsked),
      caseFingerprint(each),
    ),
  );
  const checks = spec.checks.map((check) => {
    const asked = pick(serialiseCheck(check, BY_CONTENT), (name) => !['name', 'points', 'penalty'].includes(name));
    return identity(
      check.name,
      [asked],
      [spec.starter, hashFiles(spec.defaults.files), check.points + check.penalty > 0],
    );
  });
  return [...cases, ...checks];
}

export function checksFingerprint({ checks, starter, defaults }: Spec): string {
  return hashValue([checks, starter, hashFiles(defaults.files)]);
}

/**
 * Of all that can change a score. Stored outcomes hold it, and `grade --only` and `export` go by it, so a spec must keep its hash
 * from release to release: format 1's keys are hashed just as they were then, and a later key only where it is used.
 */
export function specHash(spec: Spec): string {
  const cases = spec.cases.map((each) => [
    each.name,
    each.points,
    each.layoutCredit,
    format1Hash(each),
    ...laterKeys(each),
    ...bytesThatCount(each),
  ]);
  return hashValue([
    spec.submission,
    checksFingerprint(spec),
    cases,
    ...(spec.late ? [spec.late] : []),
    ...(spec.attempt === 'best' ? [spec.attempt] : []),
  ]);
}

function format1Hash(testCase: Case): string {
  const { input, inputIsBlock, args, env, exit, end, io, compare, limits, contains, run } = testCase;
  return hashValue([
    { input, inputIsBlock, args, env, exit, end, io, compare, limits, contains, run },
    testCase.transcript?.text,
    testCase.stderr?.text,
    Object.entries(testCase.writes).map(([file, { text }]) => [file, text]),
    hashFiles(testCase.files),
  ]);
}

/** The text of a file that is not text describes its bytes already. */
function bytesThatCount(testCase: Case): unknown[] {
  const expected = testCase.compare.bytes === 'exact' ? expectedTextsOf(testCase) : [];
  return [testCase.pipedInput, ...expected.map(verbatimOf)].filter((each) => each !== undefined);
}

function laterKeys(testCase: Case): unknown[] {
  // Format 1 knew only the lines of `input`, and one text in `expect`.
  const isLater = (name: string) =>
    !FORMAT_1_KEYS.includes(name) ||
    (name === 'input' && testCase.script !== undefined) ||
    (name === 'expect' && testCase.alternatives !== undefined);
  return Object.entries(serialiseCase(testCase, BLANK_CASE, BY_CONTENT)).filter(
    ([name]) => isLater(name) && !FOR_REPORTS.includes(name),
  );
}
