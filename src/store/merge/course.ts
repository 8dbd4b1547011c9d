// Merging copies of a course's folder is merging each assignment's.

import { join } from 'node:path';
import { displayPath } from '../../base/disk/paths.ts';
import { UserError } from '../../base/user-error.ts';
import { CourseFolder } from '../course.ts';
import { hasOutcomes } from '../outcomes-file.ts';
import { type Merged, mergeFolders } from './merge.ts';

type MergedAssignment = { name: string; folder: string } & ({ merged: Merged } | { problem: string });

/** A copy may lack assignments that were graded after it was made. One that cannot be merged stops no other. */
export async function mergeCourse(course: CourseFolder, paths: readonly string[]): Promise<MergedAssignment[]> {
  const copies = paths.map((path) => {
    const copy = CourseFolder.at(path);
    if (copy) return copy;
    throw new UserError(
      `${displayPath(path)} is not a copy of the whole course's folder. To merge one assignment, name its folder within ${displayPath(course.path)} first.`,
    );
  });
  const { assignments } = course.record();
  const all: MergedAssignment[] = [];
  for (const name of new Set(
    [assignments, ...copies.map((copy) => copy.record().assignments)].flat().map((each) => each.folder),
  )) {
    const folder = join(course.path, name);
    const theirs = copies.map(({ path }) => join(path, name)).filter(hasOutcomes);
    if (theirs.length === 0) continue;
    const outcome = await mergeFolders(folder, theirs).then(
      (merged) => ({ merged }),
      (error) => (error instanceof UserError ? { problem: error.message } : Promise.reject(error)),
    );
    all.push({ name: assignments.find((each) => each.folder === name)?.name ?? name, folder, ...outcome });
  }
  return all;
}
