// `attempt: best`: each of a student's attempts is graded, and one is kept.

import { below } from '../lms/download/entry.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { isDoubt, type Notice } from '../notices/notice.ts';
import { attemptOf, bestAttempt } from '../results/attempts.ts';
import { idOf } from '../results/class.ts';
import { scoreOutcomes } from '../results/score.ts';
import type { Outcomes } from '../results/types.ts';
import type { Spec } from '../spec/types.ts';
import type { Plan } from './plan.ts';

/** Files that the teacher has picked say which attempt is meant. */
export async function gradeAttempts(
  submission: Submission,
  spec: Spec,
  plan: Plan,
  grade: (attempt: Submission) => Promise<Outcomes>,
): Promise<Outcomes> {
  const { earlier, times = new Map(), chosen = [] } = submission;
  const folders = [...times.keys()].filter(Boolean).sort();
  if (spec.attempt !== 'best' || folders.length === 0 || chosen.length > 0) return grade(submission);
  const graded: Outcomes[] = [];
  for (const folder of [...folders, '']) {
    const entries = below(folder.slice(0, -1), earlier);
    // The latest may lack a file that an earlier one has, which the teacher is asked about.
    const attempt = folder
      ? { ...submission, entries, earlier: [], times: new Map([['', times.get(folder)]]) }
      : submission;
    graded.push(withFolder(await grade(attempt), folder));
  }
  const best = bestOf(graded, spec, plan);
  const attempts = graded.map((each) => ({ ...attemptOf(each, spec), counts: each === best || undefined }));
  const doubted = graded.findIndex((each) => each !== best && each.notices.some(isDoubt));
  const notices: Notice[] = [
    { code: 'best-attempt', facts: { number: graded.indexOf(best) + 1, attempts: graded.length } },
    ...best.notices.filter(({ code }) => code !== 'latest-attempt'),
  ];
  const losesPoints = best.cases.some(({ verdict }) => verdict !== 'passed');
  if (doubted >= 0 && losesPoints) notices.push({ code: 'other-attempt', facts: { number: doubted + 1 } });
  return { ...best, submission: best.submission && { ...best.submission, attempts }, notices };
}

/** The teacher picks a file of an earlier attempt by its folder. */
function withFolder(outcomes: Outcomes, folder: string): Outcomes {
  const notices = outcomes.notices.map((notice) =>
    notice.code === 'undecided' || notice.code === 'misnamed-file'
      ? { ...notice, facts: { ...notice.facts, candidates: notice.facts.candidates.map((file) => folder + file) } }
      : notice,
  );
  return {
    ...outcomes,
    notices,
    candidates: outcomes.candidates?.map((each) => ({ ...each, file: folder + each.file })),
  };
}

/** Of one student's, the earliest first. */
export function bestOf(all: readonly Outcomes[], spec: Spec, plan: Plan): Outcomes {
  const last = all.at(-1) as Outcomes;
  const id = idOf(last);
  const submission = last.submission && { ...last.submission, slipDaysBefore: plan.slipDaysOf(id) };
  const attempts = all.map((each) => attemptOf(each, spec));
  return all[bestAttempt(scoreOutcomes({ ...last, submission }, spec), attempts, spec.late, plan.rowsOf(id))] ?? last;
}
