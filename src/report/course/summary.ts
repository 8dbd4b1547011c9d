// The results of a course, for a terminal.

import { textOf } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { type CourseResults, whoHasStopped } from '../../results/course.ts';
import { studentInWords } from '../facts.ts';
import { listed, paragraphs, table } from '../terminal/columns.ts';
import type { Paint } from '../terminal/style.ts';
import { figuresOf } from './facts.ts';

export function courseSummary(course: CourseResults, paint: Paint): string {
  const rows = course.assignments.map(({ name, problem, hasWork }, index) => {
    const figures = figuresOf(course, index);
    const state = problem ? ['could not be graded'] : (figures?.needs ?? (hasWork ? [] : ['no download yet']));
    const mean = figures?.mean === undefined ? '' : `${figures.mean.toFixed(1)} of ${figures.full}`;
    return [visible(name), `${figures?.handedIn ?? ''}`, `${figures?.missing ?? ''}`, mean, state.join(', ')];
  });
  const graded = course.assignments.filter(({ results, problem }) => results && !problem);
  const stopped = whoHasStopped(course).map(({ student, missed }) => `${studentInWords(student)}: the last ${missed}`);
  const unassigned = graded.flatMap(({ name, results }) =>
    (results?.download?.unassigned ?? []).map((each) => `${name}: ${each}`),
  );
  const sections = [
    table(['Assignment', 'Handed in', 'No work', 'Mean', 'Awaits you'], rows, paint),
    listed('Stopped handing in:', stopped),
    listed(paint('yellow', "Not graded, as they are no student's:"), unassigned),
    [
      `Graded ${graded.length} of ${plural(rows.length, 'assignment')}, for ${plural(course.students.length, 'student')}.`,
    ],
  ];
  return textOf(paragraphs(sections));
}
