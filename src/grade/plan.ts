// What a grading takes over from the output folder, worked out before anything runs.

import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import type { Download } from '../lms/download/download.ts';
import type { Student } from '../lms/download/layout.ts';
import { enrol } from '../lms/roster/match.ts';
import type { Roster } from '../lms/roster/read.ts';
import { systemOf } from '../lms/systems/index.ts';
import { specRecord } from '../replay/replay-spec.ts';
import { idOf, studentsOf, workById } from '../results/class.ts';
import { chosenFiles, type OverrideRow } from '../results/decisions/overrides.ts';
import { partNames } from '../results/score.ts';
import type {
  ClassOutcomes,
  DayRange,
  Outcomes,
  PartIdentity,
  SpecRecord,
  SubmissionRecord,
} from '../results/types.ts';
import { partIdentities } from '../spec/fingerprint.ts';
import { BUILTIN } from '../spec/load.ts';
import { studentFinder } from '../store/find-student.ts';
import { isAsGraded, lastGrade } from '../store/last-grade.ts';
import { casesKept, isSameAssignment, matchParts, shareOf } from '../store/same-assignment.ts';
import { sheetPath } from '../store/sheet.ts';
import { Store } from '../store/store.ts';
import type { Grader } from './grader.ts';
import { forEachSubmission } from './open-class.ts';
import { openSubmission } from './open-submission.ts';

export interface Plan {
  folder: string;
  /** The download's path from the folder. */
  path: string;
  spec: SpecRecord;
  parts: PartIdentity[];
  /** What the last grading left, less those who are `dropped`. */
  earlier: ClassOutcomes | undefined;
  renames: Map<string, string>;
  /** The ids of those whom this very download had, and has no more: with `fresh`, or where their work is now another's. */
  dropped: string[];
  /** The id of the one student to run. */
  only: string | undefined;
  chosenFor(id: string): string[];
  rowsOf(id: string): OverrideRow[];
  slipDaysOf(id: string): DayRange | undefined;
}

interface PlanOptions {
  only?: string | undefined;
  fresh?: boolean | undefined;
  sameAssignment?: boolean | undefined;
  roster?: Roster | undefined;
  slipDaysOf?: ((student: Omit<SubmissionRecord, 'hash'>) => DayRange | undefined) | undefined;
}

class OtherAssignment extends UserError {}

/** Throws if the folder is another assignment's, or a file of decisions has a mistake. */
export async function planGrading(
  grader: Grader,
  spec: SpecRecord,
  download: Download,
  store: Store,
  options: PlanOptions,
): Promise<Plan> {
  const { folder } = store;
  const { layout } = download;
  // The teacher may call them what the roster does.
  const submissions = enrol(
    download.submissions.map((each) => ({ ...each, layout })),
    options.roster,
  ).students;
  const path = relative(folder, download.path);
  const stored = await store.outcomes({ students: submissions, parts: partNames(spec.rubric) });
  const now = { spec, parts: partIdentities(grader.spec) };
  const { parts, renames } = matchParts(stored, now);
  if (stored && !options.sameAssignment) await refuseOtherAssignment(grader, download, stored, now, folder);

  const only = options.only === undefined ? undefined : studentFinder(submissions)(options.only);
  if (only !== undefined && stored && !isAsGraded(grader.spec, stored.spec)) {
    throw new UserError(
      'The spec has changed since the others were graded, so their results cannot be kept. Run without --only: only what changed is run again.',
    );
  }
  const ids = new Set(submissions.map(({ id }) => id));
  // A folder's work is no longer theirs once the roster gives it to others, or it is read under another id.
  const itemsOf = ({ id, team, aliases = [], inDownload }: Student) =>
    team ? [team] : [id, ...(inDownload ? (inDownload.aliases ?? []) : aliases)];
  const items = new Set(systemOf(layout).isNamedByHand ? download.submissions.flatMap(itemsOf) : []);
  const isReplaced = ({ submission }: Outcomes) =>
    submission && (itemsOf(submission).some((item) => items.has(item)) || (items.size > 0 && isContested(submission)));
  const gone = (only === undefined ? (stored?.students ?? []) : []).filter(
    (each) => each.from?.path === path && !ids.has(idOf(each)) && (options.fresh || isReplaced(each)),
  );
  const earlier = stored && { ...stored, students: stored.students.filter((each) => !gone.includes(each)) };
  const rowsOf = await store.rows({
    students: [...submissions, ...studentsOf(earlier?.students ?? [])],
    parts: [...partNames(spec.rubric), ...renames.keys()],
  });
  const slipDays = new Map(
    options.slipDaysOf
      ? submissions.map((each) => [each.id, options.slipDaysOf?.(each)])
      : studentsOf(earlier?.students ?? []).map(({ id, slipDaysBefore }) => [id, slipDaysBefore]),
  );
  return {
    folder,
    path,
    spec,
    parts,
    earlier,
    renames,
    dropped: gone.map(idOf),
    only,
    rowsOf,
    chosenFor: (id) => chosenFiles(rowsOf(id)),
    slipDaysOf: (id) => slipDays.get(id),
  };
}

/** Of two folders that claim one student, the teacher removes one. */
function isContested({ roster }: SubmissionRecord): boolean {
  return roster?.ids.length === 0 && Boolean(roster.guess?.length);
}

/** Student → the files that the teacher has picked, if the folder is there and is this assignment's. */
export async function chosenFilesIn(folder: string, grader: Grader, download: Download): Promise<Plan['chosenFor']> {
  try {
    const hasChoices = existsSync(sheetPath(folder, 'overrides'));
    if (hasChoices)
      return (await planGrading(grader, specRecord(grader.spec, {}), download, new Store(folder), {})).chosenFor;
  } catch (error) {
    if (!(error instanceof OtherAssignment)) throw error;
  }
  return () => [];
}

async function refuseOtherAssignment(
  grader: Grader,
  { submissions }: Download,
  earlier: ClassOutcomes,
  now: Pick<Plan, 'spec' | 'parts'>,
  folder: string,
): Promise<void> {
  const { name, label, file } = grader.spec;
  const { specPath } = lastGrade(folder);
  const isThere = specPath.startsWith(BUILTIN) || existsSync(specPath);
  const kinship = {
    cases: casesKept(earlier, now),
    hasOtherName: earlier.spec.name !== name,
    hasOtherFile: isThere && specPath !== label && resolve(specPath) !== file,
  };
  if (isSameAssignment({ ...kinship, work: 'none' })) return;

  const before = workById(earlier.students);
  const known = submissions.filter(({ id }) => before.has(id));
  const same = await forEachSubmission(known, grader.host, undefined, async (submission) => {
    const { version, close } = await openSubmission(grader, submission);
    close();
    return version === before.get(submission.id);
  });
  if (isSameAssignment({ ...kinship, work: shareOf(same) })) return;
  throw new OtherAssignment(
    `${displayPath(folder)} holds the grades of another assignment, ${quote(earlier.spec.name)} (${earlier.spec.file}), or of one that has changed beyond knowing. Give ${label} a folder of its own with --out. If it is the same one after all, add --same-assignment, which keeps your decisions.`,
  );
}
