import { tableText } from '../../base/csv/write.ts';
import type { LazyFile } from '../../base/disk/files.ts';
import { hashValue } from '../../base/hash.ts';
import type { CourseResults } from '../../results/course.ts';
import { gradeOf } from './facts.ts';
import { coursePage } from './page.tsx';

const REPORTS: Record<string, (course: CourseResults) => string> = {
  'index.html': (course) => coursePage(course, (folder) => `${encodeURIComponent(folder)}/index.html`),
  'grades.csv': gradesCsv,
};

export const COURSE_REPORT_NAMES = Object.keys(REPORTS);

export function courseReports(course: CourseResults): LazyFile[] {
  return Object.entries(REPORTS).map(([name, report]) => {
    const text = report(course);
    return { name, version: hashValue(text), content: () => text };
  });
}

/** A cell is empty where there is no work, or no total yet. */
function gradesCsv({ assignments, students, slipDays }: CourseResults): string {
  const hasSlipDays = slipDays !== undefined;
  const grades = assignments.map(gradeOf);
  return tableText([
    ['id', 'name', ...assignments.map(({ name }) => name), ...(hasSlipDays ? ['slip days left'] : [])],
    ...students.map(({ id, name, results, slipDaysLeft }) => [
      id,
      name,
      ...results.map((result, index) => (result && grades[index]?.(result)) ?? ''),
      ...(slipDaysLeft ? [slipDaysLeft.most] : []),
    ]),
  ]);
}
