import type { Student } from '../download/layout.ts';
import { systemOf } from '../systems/index.ts';
import type { SaidOfWork } from './format.ts';
import { matchStudents } from './match-students.ts';
import { readGradebook } from './read.ts';

/** What a gradebook says of the work that was downloaded from its own LMS, by the students' ids. */
export function statusesIn(path: string, students: readonly Student[]): Map<string, SaidOfWork> {
  const { sheet, system, format } = readGradebook(path);
  const { statusIn } = format;
  const [column] = format.gradeColumns(sheet);
  const said = new Map<string, SaidOfWork>();
  if (!statusIn || !column) return said;
  const lateMs = ({ status }: SaidOfWork) => status.lateMs?.[0] ?? 0;
  for (const [{ id, layout }, { rows }] of matchStudents(students, format, sheet)) {
    // A group has the latest of its members' deadlines.
    const [best] = rows
      .map((row) => statusIn(row, column, sheet))
      .sort((a, b) => lateMs(a) - lateMs(b) || Number(b.status.isExtended) - Number(a.status.isExtended));
    if (best && systemOf(layout) === system) said.set(id, best);
  }
  return said;
}
