import type { Report } from '../grade/out-folder.ts';
import type { Results } from '../grade/result.ts';
import { gradesCsv } from './grades-csv.ts';
import { jsonReport } from './json.ts';

const REPORTS: Record<string, (results: Results) => string | Iterable<string>> = {
  'results.json': jsonReport,
  'grades.csv': gradesCsv,
};

export const CLASS_REPORT_NAMES = Object.keys(REPORTS);

/** The files that `grade` leaves. Each is drawn only when it is written. */
export function classReports(results: Results): Report[] {
  return Object.entries(REPORTS).map(([name, draw]) => ({ name, content: () => draw(results) }));
}
