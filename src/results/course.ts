// A course is its assignments' results, side by side. This finds each student in all of them, and counts slip days. Pure.

import { looseId } from '../base/csv/cells.ts';
import type { Person } from '../base/person.ts';
import { holding } from '../notices/notice.ts';
import { studentsOf } from './class.ts';
import { isPersonal } from './decisions/questions.ts';
import type { DayRange, Result, Results, SubmissionRecord } from './types.ts';

export interface CourseResults {
  name: string;
  slipDays: number | undefined;
  /** In the order of their deadlines. */
  assignments: AssignmentResults[];
  /** The roster's, and then those who are not on it. */
  students: CourseStudent[];
}

export interface AssignmentResults {
  name: string;
  /** Its output folder, within the course's. */
  folder: string;
  due?: string | undefined;
  /** Why it could not be graded or read. Its results are then from before, if there are any. */
  problem?: string | undefined;
  /** Its work has come, whether or not that could be graded. */
  hasWork: boolean;
  /** It is being marked with the names hidden. */
  hidesNames?: boolean;
  results?: Results | undefined;
}

export interface CourseStudent extends Person {
  /** For each assignment. */
  results: (Result | undefined)[];
  slipDaysLeft: DayRange | undefined;
  /** Not so for someone whom the course's roster does not have. */
  owesWork: boolean;
}

type Known = Pick<SubmissionRecord, 'id' | 'roster' | 'layout'>;

/** Who is who across assignments, and how many slip days each has. It takes the assignments one by one, in their order. */
export class Register {
  private readonly students = new Map<string, CourseStudent>();
  private readonly assignments: AssignmentResults[] = [];
  private readonly layouts = new Set<string | undefined>();
  /** What someone has who is first seen now. */
  private fresh: DayRange | undefined;

  /** `idsHold`: with no roster, whether an id in that download is the same student's in the course's others. */
  constructor(
    private readonly course: { name: string; slipDays?: number | undefined; roster?: Person[] | undefined },
    private readonly idsHold: (layout: string | undefined) => boolean,
  ) {
    const { slipDays, roster = [] } = course;
    this.fresh = slipDays === undefined ? undefined : { least: slipDays, most: slipDays };
    for (const person of roster) this.studentAt(`roster ${person.id}`, person);
  }

  /** A group has as many as its member with the fewest. */
  readonly slipDaysOf = (submission: Known): DayRange | undefined => {
    const { fresh } = this;
    if (!fresh) return undefined;
    const all = keysOf(submission).map((key) => this.students.get(key)?.slipDaysLeft ?? fresh);
    const isKnown =
      this.course.roster || [...this.layouts].every((each) => each === submission.layout && this.idsHold(each));
    return {
      least: isKnown ? Math.min(...all.map(({ least }) => least)) : 0,
      most: Math.min(...all.map(({ most }) => most)),
    };
  };

  add(assignment: AssignmentResults): void {
    const index = this.assignments.push(assignment) - 1;
    const results = assignment.results?.results ?? [];
    for (const { layout } of studentsOf(results)) this.layouts.add(layout);
    for (const result of results) {
      const { submission } = result;
      for (const key of submission ? keysOf(submission) : []) {
        const { id = '', name = '', section } = submission ?? {};
        this.studentAt(key, { id, name, section }).results[index] = result;
      }
    }
    // Work that could not be graded may be anyone's. That of an unknown owner may be that of anyone who seems to have none.
    const isUnknown = assignment.hasWork && (!assignment.results || assignment.problem !== undefined);
    const unclaimed = Math.max(0, ...results.filter(isOwnerInDoubt).map(mayHaveSpent));
    const less = (left: DayRange | undefined, result: Result | undefined) => {
      if (!left || isUnknown) return left && { ...left, least: 0 };
      const spent = result && !isOwnerInDoubt(result) ? (result.slipDays?.spent ?? 0) : 0;
      return {
        least: Math.max(0, left.least - (result ? mayHaveSpent(result) : unclaimed)),
        most: Math.max(0, left.most - spent),
      };
    };
    for (const student of this.students.values())
      student.slipDaysLeft = less(student.slipDaysLeft, student.results[index]);
    this.fresh = less(this.fresh, undefined);
  }

  results(): CourseResults {
    const { name, slipDays } = this.course;
    const students = [...this.students.values()].map((student) => ({
      ...student,
      results: this.assignments.map((_, index) => student.results[index]),
    }));
    return { name, slipDays, assignments: this.assignments, students };
  }

  private studentAt(key: string, person: Person): CourseStudent {
    const owesWork = !this.course.roster || key.startsWith('roster ');
    const student = this.students.get(key) ?? { ...person, results: [], slipDaysLeft: this.fresh, owesWork };
    this.students.set(key, student);
    return student;
  }
}

// One assignment may be missed for any reason.
const MISSED_IN_A_ROW = 2;

/** Those with no work in the latest assignments, and how many each has missed in a row. The longest gone come first. */
export function whoHasStopped({ assignments, students }: CourseResults): { student: CourseStudent; missed: number }[] {
  const graded = assignments.flatMap(({ results }, index) => (results ? index : []));
  return students
    .map((student) => ({
      student,
      missed: graded.length - 1 - graded.findLastIndex((index) => student.results[index]),
    }))
    .filter(({ student, missed }) => student.owesWork && missed >= MISSED_IN_A_ROW)
    .sort((a, b) => b.missed - a.missed);
}

function keysOf({ id, roster }: Known): string[] {
  return roster?.ids.length ? roster.ids.map((each) => `roster ${each}`) : [`own ${looseId(id)}`];
}

function isOwnerInDoubt({ notices }: Result): boolean {
  return holding(notices).some(({ code }) => isPersonal(code));
}

function mayHaveSpent({ submission, slipDays }: Result): number {
  const { spent = 0, leastLeft = 0 } = slipDays ?? {};
  return Math.max(spent, (submission?.slipDaysBefore?.least ?? 0) - leastLeft);
}
