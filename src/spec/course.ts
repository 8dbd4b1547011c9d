// course.yaml: the assignments of a course, and what they share.

import { basename, dirname, extname, resolve } from 'node:path';
import * as z from 'zod';
import { readText } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { hashValue } from '../base/hash.ts';
import { quote } from '../base/text/visible.ts';
import { parseDeadline } from '../base/time.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { instantsOf, namedZone } from '../base/zone.ts';
import type { LatePolicy } from '../results/types.ts';
import { refuseUngradable } from './gradable.ts';
import { attemptSchema, due, lateSchema } from './keys/late.ts';
import { filled, parsed } from './keys/values.ts';
import { BUILTIN, isCourse, listMistakes, loadSpec, MAX_SPEC_BYTES } from './load.ts';
import type { SpecReader } from './reader.ts';
import type { Spec } from './types.ts';
import { validate } from './validate.ts';
import { parseYaml } from './yaml.ts';

export interface Course {
  name: string;
  file: string;
  roster: string | undefined;
  slipDays: number | undefined;
  /** In the order of their deadlines. */
  assignments: Assignment[];
}

/** What a course says of an assignment, in place of its spec. */
export type Terms = Pick<Spec, 'name' | 'late' | 'attempt'>;

/** One whose spec cannot be used has a `problem`, and keeps no other from being graded. */
export type Assignment = { terms: Terms; specPath: string; submissions: string } & (
  | { spec: Spec; problem?: undefined }
  | { spec?: undefined; problem: string }
);

const MAX_ASSIGNMENTS = 200;

const assignmentSchema = z.strictObject({
  spec: filled.describe("The assignment's spec. Its `name` heads its column, and names its folder."),
  submissions: filled.describe('Its download. Until that is there, the assignment is passed over.'),
  due: due.describe("Its deadline. Default: the one in the spec's `late`.").optional(),
});

export const courseSchema = z.strictObject({
  course: filled.describe("The course's name. Default: that of its folder.").optional(),
  roster: filled.describe('A gradebook, or a list of the students.').optional(),
  'slip-days': parsed({ type: 'integer' }, 'Write a whole number of days, such as 3.', (value) =>
    /^\d{1,3}$/.test(value) ? Number(value) : undefined,
  )
    .describe('The days of lateness that each student has for free, over the whole course.')
    .optional(),
  late: lateSchema.describe('What late work costs, in each assignment whose spec has no `late` of its own.').optional(),
  attempt: attemptSchema.optional(),
  assignments: z
    .array(assignmentSchema)
    .min(1, 'This is empty. Add an assignment, such as: - { spec: lab1.yaml, submissions: lab1.zip }')
    .max(MAX_ASSIGNMENTS, `A course may have up to ${MAX_ASSIGNMENTS} assignments.`)
    .describe('The list of assignments, each with `spec`, `submissions` and `due`.'),
});

type WrittenCourse = z.output<typeof courseSchema>;

/** Throws a UserError that lists all the mistakes in the file itself. */
export function loadCourse(label: string): Course {
  const file = resolve(label);
  const yaml = label.startsWith(BUILTIN) ? undefined : parseYaml(readText(file, MAX_SPEC_BYTES));
  if (!yaml || (yaml.mistakes.length === 0 && !isCourse(yaml.data))) {
    throw new UserError(
      `${label} is not a course, which has "assignments". To grade by a spec, name the submissions too: nim grade ${label} SUBMISSIONS`,
    );
  }
  const mistakes = [...yaml.mistakes];
  const report: SpecReader['report'] = (keys, message, part) => {
    mistakes.push({ ...yaml.locate(keys, part), message });
  };
  const written = mistakes.length === 0 ? validate(courseSchema, yaml.data, report) : undefined;
  if (written && mistakes.length === 0) checkKeys(written, file, report);
  if (!written || mistakes.length > 0) throw new UserError(listMistakes(mistakes, file));

  const placeOf = (index: number) => `${displayPath(file)}:${yaml.locate(['assignments', index]).line}`;
  const assignments = written.assignments.map((each, index) => assignmentOf(each, written, file, placeOf(index)));
  return {
    name: written.course ?? basename(dirname(file)),
    file,
    roster: written.roster && beside(file, written.roster),
    slipDays: written['slip-days'],
    assignments: withOwnNames(assignments, placeOf).sort((a, b) => dueMsOf(a) - dueMsOf(b) || 0),
  };
}

/** Of all in the course that can change a score. */
export function termsHash({ slipDays, assignments }: Course): string {
  return hashValue([slipDays, assignments.map(({ terms }) => [terms.late, terms.attempt])]);
}

function checkKeys({ late, assignments, ...rest }: WrittenCourse, file: string, report: SpecReader['report']): void {
  if (late?.due) report(['late', 'due'], 'Each assignment has a deadline of its own. Give "due" there.', 'key');
  if (rest['slip-days'] !== undefined && !late) {
    report(
      ['slip-days'],
      'Say what lateness costs once they are spent. Add, for example: late: { penalty: 10%, per: day }',
    );
  }
  const downloads = assignments.map(({ spec, submissions }) =>
    [spec, submissions].map((each) => beside(file, each)).join(),
  );
  for (const [index, each] of downloads.entries()) {
    if (downloads.indexOf(each) < index) report(['assignments', index], 'This assignment is listed twice. Remove one.');
  }
}

function assignmentOf(
  entry: WrittenCourse['assignments'][number],
  course: WrittenCourse,
  file: string,
  place: string,
): Assignment {
  const specPath = entry.spec.startsWith(BUILTIN) ? entry.spec : beside(file, entry.spec);
  const paths = { specPath, submissions: beside(file, entry.submissions) };
  const lateOf = (own: LatePolicy | undefined): LatePolicy | undefined => {
    const policy = own ?? course.late;
    return policy && { ...policy, due: entry.due ?? own?.due, zone: own?.zone ?? course.late?.zone };
  };
  // A course's specs are often lab1/spec.yaml and lab2/spec.yaml.
  const stem = basename(specPath, extname(specPath));
  const unnamed = stem === 'spec' ? basename(dirname(resolve(specPath))) : stem;
  try {
    const spec = loadSpec(specPath);
    refuseUngradable(spec);
    const terms = {
      name: spec.name === stem ? unnamed : spec.name,
      late: lateOf(spec.late),
      attempt: spec.attempt ?? course.attempt,
    };
    if (course['slip-days'] === undefined || terms.late?.due) return { ...paths, terms, spec };
    return {
      ...paths,
      terms,
      problem: `${place}: Slip days are counted from a deadline. Give this assignment a "due".`,
    };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...paths, terms: { name: unnamed, late: lateOf(undefined) }, problem: `${place}: ${causeOf(error)}` };
  }
}

/** A name heads a column, so two assignments cannot share one. */
function withOwnNames(assignments: Assignment[], placeOf: (index: number) => string): Assignment[] {
  const names = assignments.map(({ terms }) => terms.name.toLowerCase());
  return assignments.map(({ spec, problem, ...rest }, index): Assignment => {
    if (!spec) return { ...rest, problem };
    const first = assignments.findIndex((other, at) => other.spec && names[at] === names[index]);
    if (first === index) return { ...rest, spec };
    const fix = `Give ${rest.specPath} a "name" of its own.`;
    return {
      ...rest,
      problem: `${placeOf(index)}: The assignment at ${placeOf(first)} is called ${quote(rest.terms.name)} too. ${fix}`,
    };
  });
}

/** Those with no deadline come last, in the order of the file. One whose spec cannot say may be the first. */
function dueMsOf({ terms: { late }, problem }: Assignment): number {
  const deadline = parseDeadline(late?.due ?? '');
  if (!deadline && problem) return -Infinity;
  return deadline ? Math.max(...instantsOf(deadline, late?.zone ? namedZone(late.zone) : () => 0)) : Infinity;
}

function beside(file: string, path: string): string {
  return displayPath(resolve(dirname(file), path.replaceAll('\\', '/')));
}
