// One submission → its outcomes.

import { allFinished } from '../base/all-finished.ts';
import { scriptOf } from '../base/command.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import type { Identity } from '../checks/check.ts';
import { runChecks, uncheckable } from '../checks/run-checks.ts';
import { withCauses } from '../judge/causes.ts';
import { doubtsAbout } from '../judge/doubts.ts';
import { forSubmission } from '../judge/for-submission.ts';
import { type Submission, timeOf } from '../lms/submission/submission.ts';
import { listing } from '../notices/about-files.ts';
import type { Notice } from '../notices/notice.ts';
import { isWorthExamining } from '../replay/examine.ts';
import { leftOutOf } from '../replay/guards/left-out.ts';
import { caseOutcome, runAndJudge, truncated } from '../replay/run-case.ts';
import type { CaseOutcome, Outcomes } from '../results/types.ts';
import { isSuccess } from '../run/types.ts';
import type { Case, Spec } from '../spec/types.ts';
import { withoutFiles } from './absent-files.ts';
import type { CachedWork } from './cached-work.ts';
import type { Grader } from './grader.ts';
import { nothingToMark } from './nothing-to-mark.ts';
import { openSubmission } from './open-submission.ts';
import { candidatesOf, sourcesOf } from './sources.ts';

interface SubmissionOptions {
  cached?: Pick<CachedWork, 'run' | 'checks' | 'causes'>;
  /** Whose name and id the source must not give. Unknown for a lone file or folder, whose name is nobody's. */
  student?: Identity | undefined;
}

export async function gradeSubmission(
  grader: Grader,
  submission: Submission,
  { cached, student }: SubmissionOptions = {},
): Promise<Outcomes> {
  const { spec, rules, checker } = grader;
  const { id, name, late, aliases, team, namesInDownload, path, chosen = [] } = submission;
  const opened = await openSubmission(grader, submission);
  try {
    const { hash, version, obstacle, absent, unreadable = [] } = opened;
    const lacking = [...(absent?.names ?? []), ...unreadable.map(({ script }) => script)];
    const problem = opened.problem ?? (absent?.problem.code === 'misnamed-file' ? absent.problem : undefined);
    const sources = obstacle ? [] : sourcesOf(opened.files, rules.files);
    const cases = await runCases(spec.cases, async (testCase) => {
      const run = async () => {
        const judged = await runAndJudge(forSubmission(testCase), opened.program);
        return truncated(withCauses(testCase, judged, sources), testCase);
      };
      const work = () => withoutFiles(lacking, testCase, rules, run);
      const outcome = obstacle ?? (await (cached?.run([id, hash], testCase, work) ?? work()));
      if (!isWorthExamining(outcome, sources)) return caseOutcome(testCase, outcome);
      const examine = () => opened.examine(forSubmission(testCase), outcome, sources);
      const found = (await (cached?.causes([id, hash, outcome.verdict], testCase, examine) ?? examine())) ?? [];
      const causes = [...(outcome.causes ?? []), ...found];
      return caseOutcome(testCase, causes.length > 0 ? { ...outcome, causes } : outcome);
    });

    const known = {
      student: student && { id: student.id, name: student.name, aliases: student.aliases },
      provenFile: provenScript(grader, cases),
      works: cases.some(({ verdict }) => verdict === 'passed'),
      compiles: compiles(grader, cases),
    };
    const check = () => runChecks(checker, opened.files, known);
    const isCheckable = !obstacle && spec.checks.length > 0;
    const fileNames = [
      ...opened.files,
      ...spec.defaults.files,
      ...spec.cases.flatMap(({ hidden, files }) => (hidden ? [] : files)),
    ].map((file) => file.name);
    const notices = [
      ...opened.notices,
      ...unreadable.map(
        ({ script, ...facts }): Notice => ({
          code: facts.why === 'language' ? 'other-kernel' : 'unreadable-notebook',
          facts,
        }),
      ),
      ...(obstacle ? [] : leftOut(grader, opened.files)),
      ...skippedStatements(spec, cases),
      ...(problem ? [problem] : []),
      ...(student ? nothingToMark(spec, opened, cases) : []),
      ...doubtsAbout(cases, sources, {
        ...opened.handling,
        fileNames,
        dialogues: spec.cases.filter(({ kind }) => kind === 'dialogue' || kind === 'steps').map((each) => each.name),
        platform: process.platform,
        landlock: grader.confinement.launcher.landlock,
      }),
    ];
    return {
      submission: {
        id,
        name,
        late,
        submittedAt: timeOf(submission),
        aliases,
        team,
        namesInDownload,
        chosen: chosen.length > 0 ? chosen : undefined,
        hash: version,
      },
      target: path === undefined ? undefined : ['--submission', displayPath(path)],
      cases,
      checks: isCheckable
        ? await (cached?.checks([known, hash], check) ?? check())
        : uncheckable(spec.checks, obstacle),
      missingFile: absent?.names[0] ?? (problem?.facts.why === 'absent' ? problem.facts.wanted : undefined),
      notices,
      sources,
      candidates: student && problem && candidatesOf(opened.files, problem.facts.candidates),
    };
  } finally {
    opened.close();
  }
}

/** Hidden cases come last: with no sandbox, a program could save their input and print it in a visible one. */
async function runCases(cases: readonly Case[], run: (testCase: Case) => Promise<CaseOutcome>): Promise<CaseOutcome[]> {
  const visible = cases.map((each) => (each.hidden ? undefined : run(each)));
  await Promise.allSettled(visible);
  return allFinished(cases.map((each, index) => visible[index] ?? run(each)));
}

/** The script of `python3 SCRIPT`, if a case has shown that it gets as far as running. That spares most of a class a process. */
function provenScript({ spec, rules }: Grader, outcomes: readonly CaseOutcome[]): string | undefined {
  const script = rules.build ? undefined : scriptOf(rules.run);
  const ran = outcomes.some(({ name, ending, typed, guessed }) => {
    const testCase = spec.cases.find((each) => each.name === name);
    if (testCase?.kind !== 'dialogue' || testCase.run || testCase.files.some((file) => file.name === script)) {
      return false;
    }
    return isSuccess(ending) || (typed.length > 0 && !guessed);
  });
  return ran ? script : undefined;
}

/** With no build of its own, a program that only ever crashes may not have been compiled at all. */
function compiles({ rules }: Grader, outcomes: readonly CaseOutcome[]): boolean {
  return outcomes.some(({ verdict }) => verdict !== 'build-failed' && (verdict !== 'crashed' || rules.build));
}

function leftOut({ spec, rules }: Grader, files: readonly NamedFile[]): Notice[] {
  const all = [...new Set(spec.cases.flatMap((each) => leftOutOf(each, files, rules)))];
  return all.length > 0 ? [{ code: 'tests-left-out', facts: listing(all) }] : [];
}

/** Why a statement failed may quote a hidden case's data, so only visible cases are asked. */
function skippedStatements({ cases }: Spec, outcomes: readonly CaseOutcome[]): Notice[] {
  const reasons = new Map<string, string>();
  for (const { name, skipped = [] } of outcomes) {
    if (cases.find((each) => each.name === name)?.hidden) continue;
    for (const { place, reason } of skipped) reasons.set(place, reason);
  }
  return [...reasons].map(([place, reason]) => ({ code: 'skipped-statement', facts: { place, reason } }));
}
