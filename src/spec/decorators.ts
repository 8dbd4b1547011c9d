// Gradescope's decorators give a file's tests their points, and say which are secret. A spec must know both as it loads,
// and their arguments may be any Python, so Python is asked.

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { attempt } from '../base/attempt.ts';
import { commandLine } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { inDist } from '../base/package.ts';
import { linesOf } from '../base/text/transcript.ts';
import { interpreterIn, type Suite } from '../languages/python/calls.ts';
import { standsFor } from '../languages/unit-tests.ts';
import { sourceText } from '../languages/uses.ts';
import { rounded } from '../results/score.ts';
import type { TestLabel } from '../results/types.ts';
import type { KeyPlace, Written } from './keys/key.ts';
import { withPartPoints } from './part-points.ts';
import { type Case, type SubmissionRules, suiteOf, type TestsCase } from './types.ts';

interface Decorated extends TestLabel {
  name: string;
  weight?: number;
  /** It is for the leaderboard, and earns nothing. */
  isRanking?: boolean;
  isSkipped?: boolean;
}

const SURVEY_MS = 60_000;

/** The case with its tests' points. Those that are not visible become a hidden case of their own, which comes second. */
export function withDecorators(
  testCase: Case,
  written: Written,
  at: KeyPlace,
  rules: SubmissionRules | undefined,
): Case[] {
  const suite = suiteOf(testCase);
  // A teacher's own copy of the decorators may go by any name.
  const usesThem = (file: NamedFile) =>
    file.name.endsWith('.py') && /gradescope_utils|__weight__/.test(sourceText(file));
  if (testCase.kind !== 'tests' || !suite || !testCase.files.some(usesThem)) return [testCase];
  const found = survey(suite, testCase.files, interpreterIn(commandLine(rules?.run ?? []).split(' ')));
  if (typeof found === 'string') {
    at.reader.report([...at.keys, suite.framework], `The tests' points and visibility cannot be read. ${found}`);
    return [testCase];
  }
  const isDecorated = ({ name, title, isSkipped, ...rest }: Decorated) => Object.keys(rest).length > 0;
  if (!found.some(isDecorated)) return [testCase];

  const tests = testCase.tests ?? found.flatMap(({ name, isSkipped }) => (isSkipped ? [] : name));
  if (tests.length === 0) return [testCase];
  const meantBy = (test: string) => {
    const same = found.filter(({ name }) => name === test);
    return same.length > 0 ? same : found.filter(({ name }) => standsFor(test.replace(/\[.*/s, ''), name));
  };
  const labelOf = (test: string): TestLabel => {
    const { title, number, tags, visibility } = meantBy(test).find(isSecret) ?? meantBy(test)[0] ?? {};
    return { title, number, tags, visibility };
  };
  const labels = Object.fromEntries(tests.map((test) => [test, labelOf(test)]));
  const isWeighted = found.some(({ weight }) => weight !== undefined) || found.every(({ isRanking }) => isRanking);
  const weightOf = (test: string) =>
    meantBy(test).reduce((sum, { weight = isWeighted ? 0 : 1, isRanking }) => sum + (isRanking ? 0 : weight), 0);
  const partPoints = testCase.partPoints ?? Object.fromEntries(tests.map((test) => [test, weightOf(test)]));
  // With no weights, the points and the credit are as for any other file.
  const said = isWeighted && !testCase.partPoints ? written : { points: true, credit: true };
  const whole = withPartPoints({ ...testCase, tests, labels, partPoints }, said, at);

  const secret = tests.filter((test) => isSecret(labels[test] ?? {}));
  if (testCase.hidden || !found.some(isSecret)) return [whole];
  // A secret test stays so, even if no case runs it.
  if (secret.length === 0) return [{ ...whole, splitFiles: [suite.file] }];
  if (secret.length === tests.length) return [{ ...whole, hidden: true }];
  const shown = tests.filter((test) => !secret.includes(test));
  return [only(shown, whole), { ...only(secret, whole), name: `${whole.name} (hidden)`, hidden: true }];
}

function isSecret({ visibility = 'visible' }: TestLabel): boolean {
  return visibility !== 'visible';
}

function only(tests: string[], whole: TestsCase): TestsCase {
  const own = <Value>(all: Record<string, Value> = {}) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => tests.includes(name)));
  const partPoints = own(whole.partPoints);
  const points = rounded(Object.values(partPoints).reduce((sum, each) => sum + each, 0));
  return { ...whole, tests, points, partPoints, labels: own(whole.labels) };
}

/** The tests, or why they cannot be listed. The file's top level runs among copies of the case's files. */
function survey({ framework, file }: Suite, files: readonly NamedFile[], python: string): Decorated[] | string {
  const cwd = mkdtempSync(join(tmpdir(), 'nim-'));
  try {
    for (const { name, path } of files) cpSync(path, join(cwd, name), { dereference: true });
    const modules = files.map(({ name }) => name).filter((name) => name.endsWith('.py'));
    const words = ['-B', inDist('runners/nim_survey.py'), framework, file, ...modules];
    let problem: string | undefined;
    for (const program of new Set([python, 'python3', 'python', 'py'])) {
      const options = {
        cwd,
        stdin: 'ignore',
        timeout: SURVEY_MS,
        reject: false,
        env: { PYTHONHASHSEED: '0' },
      } as const;
      const { stdout, stderr = '', timedOut } = execaSync(program, words, options);
      if (timedOut) return `${file} is still loading after a minute. Move that work into its tests.`;
      const { tests, mistake } = attempt(() => JSON.parse(stdout)) ?? {};
      if (tests) return tests;
      if (mistake) return `${mistake}. Correct that. If it needs a student's code, move it into a test or its set-up.`;
      problem ??= linesOf(stderr.trim()).at(-1);
    }
    return `It takes Python 3.8 or later. ${problem ?? 'Install it from python.org, and open a new terminal.'}`;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
