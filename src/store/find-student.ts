import { looseId } from '../base/csv/cells.ts';
import { groupByEach } from '../base/group-by.ts';
import { quote } from '../base/text/visible.ts';
import { nearest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Student } from '../lms/download/layout.ts';

export type Known = Pick<Student, 'id' | 'name' | 'aliases' | 'team'>;

// A suggestion costs a pass over the class, and a file for another class would ask for one in every row.
const MAX_SUGGESTIONS = 100;

/** Gives the id of a student, by id or, failing that, by a name or alias that only one student has. */
export function studentFinder(students: readonly Known[]): (written: string) => string {
  const ids = new Set(students.map(({ id }) => id));
  let loose: Map<string, Known[]> | undefined;
  let suggestions = 0;
  return (written) => {
    // grades.csv guards an id against spreadsheets with an apostrophe, which may be copied along.
    const forms = [written, written.replace(/^'/, '')];
    const exact = forms.find((form) => ids.has(form));
    if (exact !== undefined) return exact;
    loose ??= groupByEach(students, ({ id, name, aliases = [] }) => [id, name, ...aliases].map(looseId));
    const [found, other] = new Set(forms.flatMap((form) => loose?.get(looseId(form)) ?? []).map(({ id }) => id));
    if (other !== undefined) {
      throw new UserError(`${quote(written)} could be the student with id ${found} or ${other}. Write the id.`);
    }
    if (found !== undefined) return found;
    const isWorthGuessing = !/^\d+$/.test(written) && suggestions++ < MAX_SUGGESTIONS;
    const names = isWorthGuessing ? students.flatMap(({ id, name }) => [id, name]) : [];
    const near = nearest(written, names);
    throw new UserError(
      `There is no student ${quote(written)}. ${near ? `Did you mean ${quote(near)}?` : 'Use an id from grades.csv, and a download that has their work.'}`,
    );
  };
}
