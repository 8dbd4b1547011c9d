// C and C++ seldom say why they failed. So the compiler is asked for its warnings, and the case is run once more with sanitizers.

import type { NamedFile } from '../base/disk/files.ts';
import type { Limits } from '../base/limits.ts';
import { causeAt, distinct, ownSources, sanitizerCauses } from '../judge/causes.ts';
import { lastWords } from '../judge/outcome.ts';
import { keptFlags } from '../languages/c/calls.ts';
import { C_UNIT } from '../languages/c/endings.ts';
import { sanitizerEnv } from '../languages/c/sanitizers.ts';
import { WARNING_FLAGS, warningsIn } from '../languages/c/warnings.ts';
import { C_FAMILY, languageOf } from '../languages/index.ts';
import type { Cause, Outcome, Source, Verdict } from '../results/types.ts';
import { wordsOf } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import type { Launcher } from '../run/launcher.ts';
import { type Run, toolRequest } from '../run/types.ts';
import { type Case, type SubmissionRules, withEachRun } from '../spec/types.ts';
import type { Program } from './program.ts';
import { runAndJudge } from './run-case.ts';
import { submissionProgram } from './submission-program.ts';

/** Undefined if we could not find out, so that it is tried again next time. */
export type Examiner = (testCase: Case, outcome: Outcome, sources: readonly Source[]) => Promise<Cause[] | undefined>;

const EXAMINED: Verdict[] = [
  'wrong-output',
  'crashed',
  'wants-more-input',
  'timed-out',
  'too-much-output',
  'out-of-memory',
];
const MAX_WARNINGS = 3;
// What the sanitizers themselves take.
const SLOWDOWN = 3;
const OWN_BYTES = 256 * 2 ** 20;
// An error that makes a loop endless comes early, and to wait out the limit again would double what such a class costs.
const ENDLESS_MS = 500;

export function isWorthExamining({ verdict, tampering }: Outcome, sources: readonly Source[]): boolean {
  return EXAMINED.includes(verdict) && !tampering && sources.some(({ file }) => C_UNIT.test(file));
}

/** Nothing is built until a case has failed, and then only once. */
export function examiner(
  files: NamedFile[],
  rules: SubmissionRules,
  host: Host,
  launcher: Launcher,
  newFolder: () => string,
): Examiner {
  const sanitized = submissionProgram(files, rules, host, launcher, newFolder, { sanitizes: true });
  const words = [rules.build ?? [], rules.run].flatMap(wordsOf);
  const compiled = new Map<string, Promise<Run>>();

  const compile = (unit: string, { files: given }: Case) => {
    const language = languageOf(unit);
    const compiler = [language, ...C_FAMILY].flatMap((each) => words.filter((word) => each?.isProgram(word)));
    const flags = keptFlags(words).filter((flag) => !flag.startsWith('-fsanitize'));
    const command = [compiler[0] ?? language?.defaultProgram ?? '', ...flags, ...WARNING_FLAGS, '-I.', `./${unit}`];
    const folder = [...files.filter(({ name }) => !given.some((each) => each.name === name)), ...given];
    const key = JSON.stringify([unit, given]);
    const run = compiled.get(key) ?? host.run(toolRequest(command, folder), launcher);
    compiled.set(key, run);
    return run;
  };

  const runAgain = async (testCase: Case, failed: Outcome, own: readonly Source[]) => {
    const errors: Cause[] = [];
    // Each start of a runner, and each step, may meet an error of its own.
    const watched: Program = async (...call) => {
      const run = await sanitized(...call);
      if (!('verdict' in run)) errors.push(...sanitizerCauses(run, own));
      return run;
    };
    const again = withEachRun(testCase, ({ env, limits }) => ({
      env: { ...env, ...sanitizerEnv(lastWords(failed)) },
      limits: roomier(limits, failed.verdict),
      judge: undefined,
      show: undefined,
    }));
    const { outcome } = await runAndJudge(again, watched);
    return errors.length === 0 && outcome.verdict === 'error' ? undefined : errors;
  };

  return async (testCase, outcome, sources) => {
    const own = ownSources(testCase, sources);
    const isTold = outcome.causes?.some(({ by }) => by === 'sanitizer') || process.platform === 'win32';
    const errors = isTold ? [] : await runAgain(testCase, outcome, own);
    const runs = await Promise.all(own.flatMap(({ file }) => (C_UNIT.test(file) ? compile(file, testCase) : [])));
    if (!errors || runs.some(({ ending }) => ending.kind === 'error')) return undefined;
    const warnings = warningsIn(runs.map(({ stderr }) => stderr).join('\n'));
    const told = distinct(warnings.flatMap((each) => causeAt('warning', each, own)));
    return [...distinct(errors), ...told.slice(0, MAX_WARNINGS)];
  };
}

function roomier(limits: Limits, verdict: Verdict): Limits {
  const { timeMs, wallMs, memoryBytes } = limits;
  return {
    ...limits,
    timeMs: verdict === 'timed-out' ? ENDLESS_MS : SLOWDOWN * timeMs + ENDLESS_MS,
    wallMs: verdict === 'timed-out' ? wallMs : SLOWDOWN * wallMs,
    memoryBytes: memoryBytes + OWN_BYTES,
  };
}
