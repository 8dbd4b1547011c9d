// Runs a download's submissions, and joins them to those that the folder has from other downloads.

import { resolve } from 'node:path';
import { groupBy } from '../base/group-by.ts';
import { type Download, openDownload } from '../lms/download/download.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { LAYOUT_NAMES, systemOf } from '../lms/systems/index.ts';
import type { Notice } from '../notices/notice.ts';
import { idOf } from '../results/class.ts';
import type { Outcomes } from '../results/types.ts';
import { CACHE_FILE } from '../store/cache.ts';
import { statePath } from '../store/out-folder.ts';
import { bestOf, gradeAttempts } from './attempts.ts';
import { CachedWork } from './cached-work.ts';
import { carriedOver, isOlder, withOrigin } from './earlier-work.ts';
import type { Grader } from './grader.ts';
import { forEachSubmission, type OnProgress } from './open-class.ts';
import type { Plan } from './plan.ts';
import type { ProvenReference } from './reference/check.ts';
import { proveRepeatable } from './reference/repeat.ts';
import { refuseAbsentModule, refuseAbsentScript, refuseMisnamedFile } from './sanity-checks.ts';
import type { Comparison } from './similarity.ts';
import { gradeSubmission } from './submission.ts';

interface RunOptions {
  fresh?: boolean | undefined;
  onProgress?: OnProgress | undefined;
  comparison: Comparison;
}

/** `hasUnrun`: some students keep outcomes from an earlier run. */
export async function runClass(
  grader: Grader,
  reference: ProvenReference,
  download: Download,
  plan: Plan,
  options: RunOptions,
) {
  const { only, earlier, dropped } = plan;
  const { fresh = false, comparison } = options;
  const isWhole = only === undefined;
  const isWanted = (id: string) => isWhole || id === only;
  const cached = new CachedWork(statePath(plan.folder, CACHE_FILE), grader, {
    fresh: fresh && isWhole,
    reuse: isWhole,
  });
  const before = new Map(earlier?.students.map((each) => [idOf(each), each]));
  const run = (submissions: readonly Submission[], layout: string, path: string, onProgress?: OnProgress) =>
    forEachSubmission(submissions, grader.host, onProgress, async (submission) => {
      const chosen = plan.chosenFor(submission.id);
      const graded = await gradeAttempts({ ...submission, chosen }, grader.spec, plan, (attempt) =>
        gradeSubmission(grader, attempt, { cached, student: submission }),
      );
      await comparison.readAhead(graded.sources);
      return withOrigin(graded, before.get(submission.id), { path, layout, marksLate: systemOf(layout).marksLate });
    });

  try {
    const wanted = download.submissions.filter(({ id }) => isWanted(id));
    const own = await run(wanted, download.layout, plan.path, options.onProgress);
    // Asking for one student afresh is the way to go back to their older work.
    const isTaken = (each: Outcomes) => {
      const old = before.get(idOf(each));
      if ((fresh && !isWhole) || !old || old.from?.path === each.from?.path) return true;
      if (grader.spec.attempt !== 'best' || old.submission?.hash === each.submission?.hash) return !isOlder(each, old);
      const other = carriedOver(old, plan);
      return bestOf(isOlder(each, old) ? [each, other] : [other, each], grader.spec, plan) === each;
    };
    const ran = new Map(own.filter(isTaken).map((each) => [idOf(each), each]));
    const kept = [...before.values()].filter((each) => !ran.has(idOf(each)));
    for (const [, same] of groupBy(
      kept.filter((each) => isWanted(idOf(each))),
      ({ from }) => from?.path,
    )) {
      for (const each of await runAgain(same, grader, plan, run)) ran.set(idOf(each), each);
    }
    await proveRepeatable(reference, [...ran.values()], cached);

    const unrun = kept.filter((each) => !ran.has(idOf(each)));
    const students = [...ran.values(), ...unrun.map((each) => carriedOver(each, plan))];
    // The comparison of programs is kept for as long as they come in the same order.
    students.sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
    if (isWhole) {
      refuseMisnamedFile(grader.spec, download.submissions, students);
      refuseAbsentModule(grader.spec, students);
      refuseAbsentScript(grader.spec, students);
      if (unrun.length === 0) cached.cache.tidy();
    }
    const notices: Notice[] = [];
    if (isWhole && kept.length > 0) notices.push({ code: 'kept', facts: { students: kept.map(idOf) } });
    const replaced = [...ran].filter(([id, { from, submission }]) => {
      const old = before.get(id);
      return old && old.from?.path !== from?.path && old.submission?.hash !== submission?.hash;
    });
    if (replaced.length > 0) notices.push({ code: 'replaced', facts: { students: replaced.map(([id]) => id) } });
    if (dropped.length > 0) notices.push({ code: 'dropped', facts: { students: dropped } });
    return { students, notices, hasUnrun: unrun.length > 0, reusedRuns: cached.reusedRuns };
  } finally {
    cached.cache.close();
  }
}

/** Those of the students of one earlier download whose very same work is still there. Its name may have been used again. */
async function runAgain(
  students: readonly Outcomes[],
  { rules, host }: Grader,
  plan: Plan,
  run: (submissions: readonly Submission[], layout: string, path: string) => Promise<Outcomes[]>,
): Promise<Outcomes[]> {
  const { from, submission } = students[0] ?? {};
  if (!from || from.path === plan.path) return [];
  const layout = LAYOUT_NAMES.find((name) => name === submission?.layout);
  const options = { layout, required: rules.files, skipped: [plan.folder], spare: () => host.scratch.newPath() };
  const download = await openDownload(resolve(plan.folder, from.path), options).catch(() => undefined);
  if (!download) return [];
  const hashes = new Map(students.map((each) => [idOf(each), each.submission?.hash]));
  const wanted = download.submissions.filter(({ id }) => hashes.has(id));
  const ran = await run(wanted, download.layout, from.path).finally(download.close);
  return ran.filter((each) => each.submission?.hash === hashes.get(idOf(each)));
}
