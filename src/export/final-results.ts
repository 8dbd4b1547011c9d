import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { typedLine } from '../base/command.ts';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import { statusesIn } from '../lms/gradebook/statuses.ts';
import { holding, noticeText } from '../notices/notice.ts';
import { studentsOf } from '../results/class.ts';
import type { CourseResults } from '../results/course.ts';
import type { Result, SpecRecord } from '../results/types.ts';
import { loadCourse, termsHash } from '../spec/course.ts';
import { BUILTIN, loadSpec } from '../spec/load.ts';
import { CourseFolder, refuseCourse } from '../store/course.ts';
import { isAsGraded, lastGrade } from '../store/last-grade.ts';
import { hasReports, resultsFolder } from '../store/out-folder.ts';
import { publish } from '../store/publish.ts';
import { type Opened, Store } from '../store/store.ts';

/** What there is to hand back. `path` is the output folder, or its results.json. A `gradebook` may tell more of the work. */
export async function finalResults(path: string, gradebook?: string): Promise<Opened & { folder: string }> {
  const folder = resultsFolder(path);
  refuseCourse(folder);
  const course = CourseFolder.around(folder);
  const name = basename(resolve(folder));
  const store = course?.storeOf(name) ?? new Store(folder);
  if (course) await refuseUngraded(course, name);
  let opened = await store.open();
  const changed = changedSpec(folder, opened.graded.spec);
  if (changed) {
    const { cwd, words } = lastGrade(folder);
    const where = resolve(cwd) === resolve('.') ? '' : ` in ${resolve(cwd)}`;
    throw new UserError(
      `${changed}, or a file that it uses, has changed since the class was graded, so nothing was exported. Run this${where}, and then export: ${typedLine(['nim', ...words])}`,
    );
  }
  const said = gradebook && statusesIn(gradebook, studentsOf(opened.results.results));
  if (said && said.size > 0) opened = await store.note(said);
  if (course) await course.publish(await course.settle()).catch(() => undefined);
  // The pages in feedback/ must say what the export says. If they cannot be written now, the next command does that.
  const published = hasReports(folder) ? await publish(store).catch(() => undefined) : undefined;
  return { ...(published ?? opened), folder };
}

/** An assignment whose spec has changed since it was graded has that for its `problem`. */
export async function finalCourse(course: CourseFolder): Promise<CourseResults> {
  refuseChangedCourse(course);
  const settled = await course.settle();
  await course.publish(settled).catch(() => undefined);
  const assignments = settled.assignments.map((each) => {
    const [spec] = each.results?.specs ?? [];
    const changed = spec && changedSpec(join(course.path, each.folder), spec);
    return {
      ...each,
      problem:
        each.problem ??
        (changed && `${changed}, or a file that it uses, has changed since it was graded. ${gradeAgain(course)}`),
    };
  });
  return { ...settled, assignments };
}

export function whyLeftOut({ notices }: Result): string {
  return ['the total awaits you.', ...holding(notices).slice(0, 1).map(noticeText)].join(' ');
}

/** The spec's path, if it has changed. Results can be exported without their spec, so one that is gone is no obstacle. */
function changedSpec(folder: string, record: SpecRecord): string | undefined {
  const { specPath, terms } = lastGrade(folder);
  if (!specPath.startsWith(BUILTIN) && !existsSync(specPath)) return undefined;
  const spec = attempt(() => ({ ...loadSpec(specPath), ...terms }));
  return spec && isAsGraded(spec, record) ? undefined : displayPath(specPath);
}

async function refuseUngraded(course: CourseFolder, name: string): Promise<void> {
  refuseChangedCourse(course);
  const problem = (await course.settle()).assignments.find(({ folder }) => folder === name)?.problem;
  if (!problem) return;
  throw new UserError(
    `Nothing was exported, as this assignment could not be graded. ${problem}\n${gradeAgain(course)}`,
  );
}

/** A deadline or the number of slip days may change any assignment's grades. */
function refuseChangedCourse(folder: CourseFolder): void {
  const { file, terms } = folder.record();
  const path = join(folder.path, file);
  if (!existsSync(path) || termsHash(loadCourse(path)) === terms) return;
  throw new UserError(`The course has changed since it was graded, so nothing was exported. ${gradeAgain(folder)}`);
}

function gradeAgain(course: CourseFolder): string {
  const file = displayPath(join(course.path, course.record().file));
  return `Run this, and then export: ${typedLine(['nim', 'grade', file, '--out', displayPath(course.path)])}`;
}
