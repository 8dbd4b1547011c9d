// A download → the results of the whole class: the work of `nim grade`.

import { existsSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import type { Download } from '../lms/download/download.ts';
import { enrol } from '../lms/roster/match.ts';
import { type Roster, readRoster } from '../lms/roster/read.ts';
import { compareStudents } from '../lms/submission/submission.ts';
import type { LayoutName } from '../lms/systems/index.ts';
import { specRecord, weakestOf } from '../replay/replay-spec.ts';
import { tidyShown } from '../replay/shown-files.ts';
import { CLASS_REPORT_NAMES } from '../report/class-reports.ts';
import { studentsOf } from '../results/class.ts';
import type { Register } from '../results/course.ts';
import type { ClassOutcomes, Outcomes, Results } from '../results/types.ts';
import { type HostOptions, withHost } from '../run/host.ts';
import type { SandboxChoice } from '../run/sandbox/setup.ts';
import type { Terms } from '../spec/course.ts';
import { refuseUngradable } from '../spec/gradable.ts';
import type { Spec } from '../spec/types.ts';
import { CourseFolder, refuseCourse } from '../store/course.ts';
import { lastGrade, rememberGrade } from '../store/last-grade.ts';
import { DEFAULT_OUT, OutFolder } from '../store/out-folder.ts';
import { publish } from '../store/publish.ts';
import { Store } from '../store/store.ts';
import { type Grader, prepareGrader } from './grader.ts';
import { failedWithout } from './kept-secret.ts';
import { type OnProgress, openAsBefore } from './open-class.ts';
import { planGrading } from './plan.ts';
import { refuseUnlisted } from './reference/as-submission.ts';
import { checkReference, uncheckedCases } from './reference/check.ts';
import { runClass } from './run-class.ts';
import { beginComparison } from './similarity.ts';
import { withSnapshotFiles, withSpec } from './snapshot.ts';
import { inputsOf, isUnchanged } from './unchanged.ts';

export interface ClassOptions extends HostOptions {
  out?: string | undefined;
  sandbox?: SandboxChoice | undefined;
  layout?: LayoutName | undefined;
  /** Regrade this student, and keep the others' results as they are. */
  only?: string | undefined;
  /** Take nothing from the cache. */
  fresh?: boolean | undefined;
  /** The downloads of other years, whose source is compared with this class's. */
  earlier?: string[] | undefined;
  onProgress?: OnProgress | undefined;
  /** The folder's results are this assignment's, however much has changed. */
  sameAssignment?: boolean | undefined;
  /** The path of the class's roster. Default: the one that the folder was last graded with. */
  roster?: string | undefined;
  /** Given by the course that the folder is a part of. */
  course?: { terms: Terms; store: Store; slipDaysOf: Register['slipDaysOf'] } | undefined;
}

interface GradedClass {
  results: Results;
  reusedRuns: number;
}

export async function gradeClass(spec: Spec, path: string, options: ClassOptions): Promise<GradedClass> {
  const { out = DEFAULT_OUT } = options;
  refuseUngradable(spec);
  refuseCourse(out);
  const graded = await gradeInto(out, spec, path, options);
  // One assignment of a course may be graded by itself, as the review page does.
  const course = options.course ? undefined : CourseFolder.around(out);
  if (!course) return graded;
  await course.publish(await course.settle());
  return { ...graded, results: (await course.storeOf(basename(resolve(out))).open()).results };
}

async function gradeInto(folder: string, written: Spec, path: string, options: ClassOptions): Promise<GradedClass> {
  const out = await OutFolder.open(folder, 'run');
  try {
    out.checkFree(CLASS_REPORT_NAMES);
    const last = lastGrade(out.path);
    const terms = options.course?.terms ?? last.terms;
    const spec = { ...written, ...terms };
    const rosterPath = options.course ? options.roster : (options.roster ?? last.rosterPath);
    if (rosterPath && !options.roster && !existsSync(rosterPath)) {
      throw new UserError(
        `This class was graded with the roster ${displayPath(rosterPath)}, which is gone. Name it with --roster.`,
      );
    }
    const roster = rosterPath === undefined ? undefined : readRoster(rosterPath);
    if (spec.cases.length === 0) throw new UserError(`${spec.label} has no cases. Add one with \`nim record\`.`);
    const store = options.course?.store ?? new Store(out.path);
    const editedAtMs = statSync(spec.file).mtimeMs;
    const { graded, renames, reusedRuns } = await withHost({ ...options, keepIn: out.path }, async (host) => {
      const secrets = [path, out.path, ...(options.earlier ?? []), ...(rosterPath ? [rosterPath] : [])];
      const grader = await prepareGrader(spec, host, options.sandbox ?? 'auto', secrets);
      const download = await openAsBefore(grader, path, options.layout, store, roster);
      return gradeDownload(withSpec(grader, withSnapshotFiles(spec, host)), download, store, roster, options).finally(
        download.close,
      );
    });
    if (graded) await store.record(graded, { renames, editedAtMs });
    const { sandbox, layout, driver, cold, jobs } = options;
    const call = { cwd: process.cwd(), spec: spec.label, download: path, terms };
    rememberGrade(out.path, { ...call, options: { sandbox, layout, driver, cold, jobs, roster: rosterPath } });
    const { results } = await publish(store, out);
    tidyShown(out.path, results);
    return { results, reusedRuns };
  } finally {
    out.release();
  }
}

async function gradeDownload(
  grader: Grader,
  download: Download,
  store: Store,
  roster: Roster | undefined,
  options: ClassOptions,
) {
  const spec = specRecord(grader.spec, grader.interpreters);
  const plan = await planGrading(grader, spec, download, store, {
    ...options,
    roster,
    slipDaysOf: options.course?.slipDaysOf,
  });
  const { earlier, parts, renames, only } = plan;
  const isWhole = only === undefined && !options.earlier;
  const inputs = isWhole ? inputsOf(grader, download, plan, roster) : undefined;
  if (inputs && !options.fresh && isUnchanged(plan, inputs)) {
    const runs = earlier?.students.flatMap(({ cases }) => cases.filter(({ ending }) => ending));
    return { renames, reusedRuns: runs?.length ?? 0 };
  }
  const comparison = await beginComparison(grader.spec, grader.host.scratch, earlier?.similarity, options);
  const reference = await checkReference(grader);
  await refuseUnlisted(grader, reference.unlisted, download.submissions);
  const ran = await runClass(withSpec(grader, reference.spec), reference, download, plan, { ...options, comparison });

  const proven = reference.result?.cases ?? [];
  for (const record of spec.cases) record.shown = proven.find(({ name }) => name === record.name)?.shown;
  const { similarity, notices } = await comparison.finish(ran.students);
  const unpassed = failedWithout(grader.spec.cases, [...proven, ...ran.students.flatMap(({ cases }) => cases)]);
  const { path, layout, unassigned } = download;
  const { students, absent } = withRoster(ran.students, roster, options.course);
  const graded: ClassOutcomes = {
    // What the others were run under still holds for them.
    sandbox: weakestOf([grader.confinement.sandbox, ...(ran.hasUnrun && earlier ? [earlier.sandbox] : [])]),
    notices: [...reference.notices, ...uncheckedCases(reference), ...unpassed, ...ran.notices, ...notices],
    download: (only !== undefined && earlier?.download) || { path: displayPath(path), layout, unassigned },
    similarity,
    spec,
    parts,
    proven: proven.map(({ name }) => name),
    inputs,
    absent,
    students,
  };
  return { graded, renames, reusedRuns: ran.reusedRuns };
}

/** In the order of their names. */
function withRoster(all: readonly Outcomes[], roster: Roster | undefined, course: ClassOptions['course']) {
  const { students, absent } = enrol(studentsOf(all), roster);
  const records = students.map((each) => (course ? { ...each, slipDaysBefore: course.slipDaysOf(each) } : each));
  const named = records.map((submission, index) => ({ ...(all[index] as Outcomes), submission }));
  return { students: named.sort((a, b) => compareStudents(a.submission, b.submission)), absent };
}
