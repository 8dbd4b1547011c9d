// What the course's reports say of an assignment, worked out in one place.

import { groupByEach } from '../../base/group-by.ts';
import { plural } from '../../base/text/words.ts';
import { holding, type Notice, topicOf } from '../../notices/notice.ts';
import { classScores, fullMarks, meanOf, outOf } from '../../results/class.ts';
import type { AssignmentResults, CourseResults } from '../../results/course.ts';
import { ITEMS } from '../../results/decisions/entries.ts';
import { isPersonal } from '../../results/decisions/questions.ts';
import { rounded } from '../../results/score.ts';
import { awaitsTeacher } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';

/** Gives a total out of the assignment's full marks, or undefined while it awaits the teacher. */
export function gradeOf({ results }: AssignmentResults): (result: Result) => number | 'excused' | undefined {
  const full = fullMarks(results?.results ?? []);
  return (result) => {
    if (awaitsTeacher(result)) return undefined;
    const points = outOf(full, result);
    return points === null ? 'excused' : rounded(points);
  };
}

/** Undefined if it has not been graded. */
export function figuresOf({ assignments, students }: CourseResults, index: number) {
  const results = assignments[index]?.results?.results;
  if (!results) return undefined;
  const scores = classScores(results);
  const waiting = results.filter(awaitsTeacher);
  const byNeed = groupByEach(waiting, ({ notices }) => new Set(holding(notices).map(needOf)));
  const unconfirmed = results.filter(({ lateness }) => lateness?.unconfirmed).length;
  return {
    handedIn: results.length,
    missing: students.filter((student) => student.owesWork && !student.results[index]).length,
    full: fullMarks(results),
    mean: scores.length > 0 ? meanOf(scores) : undefined,
    waiting: waiting.length,
    /** What awaits the teacher, a few words for each kind. */
    needs: [
      ...[...byNeed].map(([need, same]) => `${same.length} ${need}`),
      ...(unconfirmed > 0 ? [`${plural(unconfirmed, 'late penalty', 'late penalties')} to confirm`] : []),
    ],
  };
}

function needOf(notice: Notice): string {
  if (notice.code === 'unmarked') return 'to mark';
  if (notice.code === 'error') return 'not graded';
  if (isPersonal(notice.code)) return 'to find on the roster';
  if (notice.item === ITEMS.due) return 'with lateness to settle';
  return topicOf(notice) === 'no-file' ? 'with a file to choose' : 'to look at';
}
