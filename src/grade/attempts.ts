// `attempt: best`: each of a student's attempts is graded, and one is kept.

import { below } from '../lms/download/entry.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { type Notice, topicOf } from '../notices/notice.ts';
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
    const entries = folder ? below(folder.slice(0, -1), earlier) : submission.entries;
    graded.push(await grade({ ...submission, entries, earlier: [], times: new Map([['', times.get(folder)]]) }));
  }
  const best = bestOf(graded, spec, plan);
  const attempts = graded.map((each) => ({ ...attemptOf(each, spec), counts: each === best || undefined }));
  const isDoubted = ({ notices }: Outcomes) =>
    notices.some((each) => topicOf(each) === 'doubt' || each.code === 'misnamed-file');
  const doubted = graded.findIndex((each) => each !== best && isDoubted(each));
  const notices: Notice[] = [
    { code: 'best-attempt', facts: { number: graded.indexOf(best) + 1, attempts: graded.length } },
    ...best.notices,
  ];
  const losesPoints = best.cases.some(({ verdict }) => verdict !== 'passed');
  if (doubted >= 0 && losesPoints) notices.push({ code: 'other-attempt', facts: { number: doubted + 1 } });
  return { ...best, submission: best.submission && { ...best.submission, attempts }, notices };
}

/** Of one student's, the earliest first. */
export function bestOf(all: readonly Outcomes[], spec: Spec, plan: Plan): Outcomes {
  const last = all.at(-1) as Outcomes;
  const id = idOf(last);
  const submission = last.submission && { ...last.submission, slipDaysBefore: plan.slipDaysOf(id) };
  const attempts = all.map((each) => attemptOf(each, spec));
  return all[bestAttempt(scoreOutcomes({ ...last, submission }, spec), attempts, spec.late, plan.rowsOf(id))] ?? last;
}
