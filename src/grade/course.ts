// A course → an output folder for each assignment that has work, and the course's own reports.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { namer } from '../base/disk/file-names.ts';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { enrol, personOf } from '../lms/roster/match.ts';
import { readRoster } from '../lms/roster/read.ts';
import { COURSE_REPORT_NAMES } from '../report/course/reports.ts';
import { studentsOf } from '../results/class.ts';
import type { CourseResults } from '../results/course.ts';
import { NoSandbox } from '../run/sandbox/refusal.ts';
import { type Assignment, type Course, termsHash } from '../spec/course.ts';
import { BUILTIN } from '../spec/load.ts';
import { CourseFolder, type CourseRecord, registerOf } from '../store/course.ts';
import { studentFinder } from '../store/find-student.ts';
import { isAsGraded } from '../store/last-grade.ts';
import { DEFAULT_OUT, OutFolder, RESULTS_FILE } from '../store/out-folder.ts';
import { type ClassOptions, gradeClass } from './class.ts';
import type { OnProgress } from './open-class.ts';

export interface CourseOptions extends Omit<ClassOptions, 'onProgress' | 'course'> {
  progressOf?: (assignment: string) => OnProgress;
}

type Listed = CourseRecord['assignments'][number];

export async function gradeCourse(course: Course, options: CourseOptions): Promise<CourseResults> {
  const rosterPath = options.roster ?? course.roster;
  const roster = rosterPath === undefined ? undefined : readRoster(rosterPath);
  const out = await OutFolder.open(options.out ?? DEFAULT_OUT, 'run');
  try {
    const earlier = CourseFolder.at(out.path);
    if (!earlier && existsSync(join(out.path, RESULTS_FILE))) {
      throw new UserError(
        `${displayPath(out.path)} holds the grades of one assignment. Give the course a folder of its own with --out.`,
      );
    }
    out.checkFree(COURSE_REPORT_NAMES);
    const folder = earlier ?? new CourseFolder(out.path);
    const shared = {
      name: course.name,
      file: folder.fromHere(course.file),
      terms: termsHash(course),
      slipDays: course.slipDays,
      roster: roster?.members.map(personOf),
    };
    if (earlier && !options.sameAssignment) refuseOtherCourse(earlier, shared);
    const { assignments: known = [], unlisted: before = [] } = earlier?.record() ?? {};
    const { listed, unlisted } = withFolders(course.assignments, folder, [...known, ...before]);
    const only = options.only === undefined ? undefined : await idsOf(options.only, earlier);
    // Should the run be cut short, the folder still knows its assignments, and that they are not graded by these terms.
    folder.remember({ ...shared, terms: '', assignments: listed, unlisted });

    const register = registerOf(shared);
    for (const [index, { spec, submissions, terms }] of course.assignments.entries()) {
      const entry = listed[index] as Listed;
      if (spec && entry.hasWork && (only?.has(entry.folder) ?? true)) {
        entry.problem = await gradeClass(spec, submissions, {
          ...options,
          out: join(out.path, entry.folder),
          only: only?.get(entry.folder),
          roster: rosterPath,
          course: { terms, slipDaysOf: register.slipDaysOf, store: folder.storeOf(entry.folder) },
          onProgress: options.progressOf?.(terms.name),
        }).then(() => undefined, problemOf);
      }
      const settled = await folder.settled(entry, register, (students) => enrol(students, roster));
      const [record] = settled.results?.specs ?? [];
      if (spec && record && !isAsGraded({ ...spec, ...terms }, record)) {
        const fix = entry.hasWork ? 'Run without --only.' : `Put its download back at ${submissions}.`;
        entry.problem ??= `Its spec or its deadline has changed since it was graded. ${fix}`;
      }
      register.add({ ...settled, problem: entry.problem ?? settled.problem });
    }
    folder.remember({ ...shared, assignments: listed, unlisted });
    const results = register.results();
    await folder.publish(results, out);
    return results;
  } finally {
    out.release();
  }
}

/** With no sandbox, no assignment can be graded, and the teacher is asked once for all. */
function problemOf(error: unknown): string {
  if (error instanceof UserError && !(error instanceof NoSandbox)) return error.message;
  throw error;
}

function refuseOtherCourse(folder: CourseFolder, { name, file }: Pick<CourseRecord, 'name' | 'file'>): void {
  const before = folder.record();
  if (before.file === file || (before.name === name && !existsSync(join(folder.path, before.file)))) return;
  throw new UserError(
    `${displayPath(folder.path)} holds the grades of another course, ${quote(before.name)}. Give this one a folder of its own with --out. If it is the same one after all, add --same-assignment.`,
  );
}

/** Decisions lie in an assignment's folder, so it keeps that while it keeps its name, its spec's path or its download's. */
function withFolders(assignments: readonly Assignment[], course: CourseFolder, earlier: readonly Listed[]) {
  const listed = assignments.map(({ terms, specPath, submissions, problem }): Listed => {
    const hasWork = existsSync(submissions) && attempt(() => readdirSync(submissions).length) !== 0;
    const spec = specPath.startsWith(BUILTIN) ? specPath : course.fromHere(specPath);
    return {
      name: terms.name,
      folder: '',
      due: terms.late?.due,
      problem,
      hasWork,
      spec,
      submissions: course.fromHere(submissions),
    };
  });
  const free = new Set(earlier.filter(({ folder }) => existsSync(join(course.path, folder))));
  for (const facts of [['spec', 'submissions'], ['name'], ['spec'], ['submissions']] as const) {
    for (const each of listed.filter(({ folder }) => folder === '')) {
      const old = [...free].find((other) => facts.every((fact) => other[fact] === each[fact]));
      if (!old || !free.delete(old)) continue;
      each.folder = old.folder;
      // A spec that cannot be read does not say what it is called.
      if (each.problem) each.name = old.name;
    }
  }
  const nameFor = namer('win32');
  for (const name of [...COURSE_REPORT_NAMES, ...[...listed, ...free].flatMap(({ folder }) => folder || [])])
    nameFor(name);
  const plain = (name: string) => [...name.replace(/[^\p{L}\p{M}\p{N} ._-]|^[-. ]/gu, '_')].slice(0, 50).join('');
  return {
    listed: listed.map((each) => ({ ...each, folder: each.folder || nameFor(plain(each.name)) })),
    unlisted: [...free],
  };
}

/** Folder → the student's id there, for the assignments that have their work. */
async function idsOf(written: string, folder: CourseFolder | undefined): Promise<Map<string, string>> {
  if (!folder) throw new UserError('Nothing has been graded yet. Run without --only.');
  const { students, assignments } = await folder.settle();
  const known = students.map(({ results, ...person }) => ({
    ...person,
    aliases: studentsOf(results.filter((each) => each !== undefined)).flatMap(({ id, aliases = [] }) => [
      id,
      ...aliases,
    ]),
  }));
  const id = studentFinder(known)(written);
  const { results = [] } = students.find((each) => each.id === id) ?? {};
  return new Map(
    assignments.flatMap(({ folder }, index) =>
      results[index]?.submission ? [[folder, results[index].submission.id]] : [],
    ),
  );
}
