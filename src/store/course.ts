// A course's output folder: an ordinary one for each assignment, and beside them the course's page and grades.
// An extension in one assignment gives slip days back to the later ones, so whatever reads a course settles it first.

import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { typedLine } from '../base/command.ts';
import { writeAtomically } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import type { Person } from '../base/person.ts';
import { UserError } from '../base/user-error.ts';
import { systemOf } from '../lms/systems/index.ts';
import { courseReports } from '../report/course/reports.ts';
import { studentsOf } from '../results/class.ts';
import { type AssignmentResults, type CourseResults, Register } from '../results/course.ts';
import type { SubmissionRecord } from '../results/types.ts';
import { FolderInUse } from './lock.ts';
import { OutFolder, readStored, statePath } from './out-folder.ts';
import { hasOutcomes } from './outcomes-file.ts';
import { publish } from './publish.ts';
import { Store } from './store.ts';

/** What `nim grade` last made of course.yaml. */
export interface CourseRecord {
  name: string;
  /** From the output folder, as are the paths of the assignments. */
  file: string;
  /** The hash of its deadlines and policies. */
  terms: string;
  slipDays?: number | undefined;
  roster?: Person[] | undefined;
  assignments: (Omit<AssignmentResults, 'results'> & { spec: string; submissions: string })[];
  /** Those that have left the course's file. Their folders wait for them to come back. */
  unlisted: CourseRecord['assignments'];
}

type Enrolling = (students: SubmissionRecord[]) => { students: SubmissionRecord[]; absent: Person[] | undefined };

const FILE = 'course.json';
const FORMAT = 1;

export class CourseFolder {
  private readonly stores = new Map<string, Store>();

  constructor(readonly path: string) {}

  /** Undefined if the folder is no course's. */
  static at(path: string): CourseFolder | undefined {
    return existsSync(statePath(path, FILE)) ? new CourseFolder(path) : undefined;
  }

  /** The course of which this is an assignment's folder. */
  static around(folder: string): CourseFolder | undefined {
    const course = CourseFolder.at(dirname(resolve(folder)));
    return course?.record().assignments.some((each) => each.folder === basename(resolve(folder))) ? course : undefined;
  }

  record(): CourseRecord {
    return readStored(this.path, FILE, FORMAT);
  }

  remember(record: CourseRecord): void {
    writeAtomically(statePath(this.path, FILE), JSON.stringify({ ...record, format: FORMAT }));
  }

  /** A path as the record has it, which holds when the course's whole folder is moved. */
  fromHere(path: string): string {
    return relative(this.path, resolve(path));
  }

  /** The same one each time, so that nothing is read twice. */
  storeOf(folder: string): Store {
    const store = this.stores.get(folder) ?? new Store(join(this.path, folder));
    this.stores.set(folder, store);
    return store;
  }

  /** Brings each assignment's slip days up with the decisions in those before it. */
  async settle(): Promise<CourseResults> {
    const record = this.record();
    const register = registerOf(record);
    for (const assignment of record.assignments) register.add(await this.settled(assignment, register));
    return register.results();
  }

  /** One that cannot be read has a `problem`. `enrolled` brings its students up with the roster, graded today or not. */
  async settled(
    assignment: Omit<AssignmentResults, 'results'>,
    register: Register,
    enrolled?: Enrolling,
  ): Promise<AssignmentResults> {
    const store = this.storeOf(assignment.folder);
    if (!hasOutcomes(store.folder)) return assignment;
    try {
      const opened = await store.open();
      const stored = studentsOf(opened.graded.students);
      const { students, absent } = enrolled?.(stored) ?? { students: stored, absent: opened.graded.absent };
      const now = students.map((each) => ({ ...each, slipDaysBefore: register.slipDaysOf(each) }));
      const isSame = isDeepStrictEqual(asStored([stored, opened.graded.absent]), asStored([now, absent]));
      const said = now.map(
        ({ id, name, aliases, section, roster, inDownload, slipDaysBefore }) =>
          [id, { name, aliases, section, roster, inDownload, slipDaysBefore }] as const,
      );
      const { results } = isSame ? opened : await store.note(new Map(said), { absent });
      return { ...assignment, hasWork: true, results };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { ...assignment, hasWork: true, problem: error.message };
    }
  }

  /** Brings all reports up with `course`, the assignments' too. `held` is the folder, if the caller has locked it. */
  async publish(course: CourseResults, held?: OutFolder): Promise<void> {
    const out = held ?? (await OutFolder.open(this.path, 'reports'));
    try {
      await out.publish(courseReports(course));
      // One folder that is in use must not leave the others behind. Whoever has it writes its reports.
      for (const { folder } of course.assignments.filter(({ results }) => results)) {
        await publish(this.storeOf(folder)).catch((error) => error instanceof FolderInUse || Promise.reject(error));
      }
    } finally {
      if (!held) out.release();
    }
  }
}

/** For a command that takes one assignment's folder. */
export function refuseCourse(path: string): void {
  const [first] = CourseFolder.at(path)?.record().assignments ?? [];
  if (!first) return;
  throw new UserError(
    `${displayPath(path)} holds a course, and this is done for one assignment at a time. Name its folder, such as ${typedLine([displayPath(join(path, first.folder))])}.`,
  );
}

function asStored(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

export function registerOf(record: Omit<CourseRecord, 'assignments' | 'unlisted'>): Register {
  return new Register(record, (layout) => !systemOf(layout).gradebook?.idsVary);
}
