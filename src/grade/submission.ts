// One submission → its result.

import { readFileSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { allFinished } from '../base/all-finished.ts';
import { decodeText } from '../base/encoding.ts';
import { displayPath, type NamedFile } from '../base/files.ts';
import { hashFile, hashFiles, hashValue } from '../base/hash.ts';
import { quote } from '../base/visible.ts';
import { listOf } from '../base/words.ts';
import type { Identity } from '../checks/check.ts';
import { runChecks, saysNothingOfSource, uncheckable } from '../checks/run-checks.ts';
import { isAskedFor } from '../lms/submission/locate.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { caseResult, runCase, truncated } from '../replay/run-case.ts';
import { totalOf } from '../results/score.ts';
import type { CheckResult, Outcome, Result, Source } from '../results/types.ts';
import type { Case } from '../spec/types.ts';
import { type Keeper, keepNothing } from '../store/cache.ts';
import type { Grader } from './grader.ts';
import { type OpenSubmission, openSubmission, unreadable } from './open-submission.ts';

export interface SubmissionOptions {
  /** The names of files that the teacher has picked. */
  chosen?: readonly string[];
  keeper?: Keeper;
  /** Whose name and id the source must not give. Unknown for a lone file or folder, whose name is nobody's. */
  student?: Identity | undefined;
}

const MAX_SOURCE_BYTES = 128 * 1024;

export async function gradeSubmission(
  grader: Grader,
  submission: Submission,
  { chosen = [], keeper = keepNothing, student }: SubmissionOptions = {},
): Promise<Result> {
  const { spec, rules } = grader;
  const opened = await openSubmission(grader, submission, chosen);
  try {
    const { hash, version, sources, obstacle } = read(opened, rules.files);
    const { id, name, late, aliases, path } = submission;
    const outcomes = await runCases(spec.cases, async (testCase) => {
      const work = async () => truncated(await runCase(testCase, opened.program), testCase);
      return obstacle ?? keeper.keep([id, hash], testCase, work, ({ verdict }) => verdict === 'error');
    });
    const cases = spec.cases.flatMap((testCase, index) =>
      outcomes[index] ? caseResult(testCase, outcomes[index]) : [],
    );
    const known = student && { id: student.id, name: student.name, aliases: student.aliases };
    const unfinished = (all: CheckResult[]) =>
      all.some((check) => (check.score === null && check.findings.length > 0) || saysNothingOfSource(check));
    const checks =
      obstacle || spec.checks.length === 0
        ? uncheckable(spec.checks, obstacle)
        : await keeper.keep(
            [known, hash],
            spec.checks,
            () => runChecks(grader, opened.files, outcomes, known),
            unfinished,
          );
    return {
      spec: spec.name,
      specFile: spec.label,
      submission: { id, name, late, aliases, chosen: chosen.length > 0 ? chosen : undefined, hash: version },
      target: path === undefined ? undefined : ['--submission', displayPath(path)],
      ...totalOf([...cases, ...checks]),
      cases,
      checks,
      guesses: opened.guesses,
      review: toReview(opened),
      sources,
    };
  } finally {
    opened.close();
  }
}

/** Hidden cases come last: with no sandbox, a program could save their input and print it in a visible one. */
async function runCases(cases: readonly Case[], run: (testCase: Case) => Promise<Outcome>): Promise<Outcome[]> {
  const visible = cases.map((each) => (each.hidden ? undefined : run(each)));
  await Promise.allSettled(visible);
  return allFinished(cases.map((each, index) => visible[index] ?? run(each)));
}

/** `hash` is of what is run. `version` is of what was handed in, and so stays when the teacher picks a file. */
function read({ files, handedIn, obstacle }: OpenSubmission, required: readonly string[]) {
  try {
    const version = hashValue(handedIn.map(({ path }) => hashFile(path)).sort());
    return { hash: hashFiles(files), version, sources: obstacle ? [] : sourcesOf(files, required), obstacle };
  } catch (error) {
    return { hash: '', version: '', sources: [], obstacle: unreadable(error) };
  }
}

/** The required files and others of their kind, as far as there is room. */
function sourcesOf(files: readonly NamedFile[], required: readonly string[]): Source[] {
  const isRequired = ({ name }: NamedFile) => isAskedFor(name, required);
  const alike = files.filter(
    (file) => !isRequired(file) && required.some((name) => extname(name) === extname(file.name)),
  );
  let room = MAX_SOURCE_BYTES;
  return [...files.filter(isRequired), ...alike].flatMap(({ name, path }) => {
    const { size } = statSync(path);
    const text = size <= room ? decodeText(readFileSync(path)) : '\0';
    if (text.includes('\0')) return [];
    room -= size + 256;
    return [{ file: name, text }];
  });
}

function toReview({ problem }: OpenSubmission): string[] {
  if (!problem) return [];
  const { message, candidates } = problem;
  const choose = ` To grade one, put it in overrides.csv with the item "file" and the value ${listOf(candidates.map(quote), 'or')}.`;
  return [
    message +
      (candidates.length > 0
        ? choose
        : problem.verdict === 'undecided'
          ? ' Unpack it yourself, or give a total in overrides.csv.'
          : ''),
  ];
}
