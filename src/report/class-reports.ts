import { windowsName } from '../base/disk/file-names.ts';
import type { LazyFile } from '../base/disk/files.ts';
import { groupBy } from '../base/group-by.ts';
import { hashValue } from '../base/hash.ts';
import { once } from '../base/once.ts';
import { idOf, scoresOf } from '../results/class.ts';
import type { Result, Results } from '../results/types.ts';
import { gradesCsv } from './csv.ts';
import { feedbackPages, indexPage } from './html/pages.tsx';
import { jsonReport } from './json.ts';

const REPORTS: Record<string, (results: Results, folder: string) => Iterable<string>> = {
  'results.json': jsonReport,
  'index.html': indexPage,
  // It is the one that may be open in Excel, which on Windows must not hold the others back.
  'grades.csv': gradesCsv,
};

/** Those that do not depend on who is in the class. */
export const CLASS_REPORT_NAMES = Object.keys(REPORTS);

// What decisions have made of a result. The rest of it changes only with a grading.
const hashOf = once((result: Result) => hashValue(scoresOf(result)));

/** The files that `grade` leaves in `folder`. Each is drawn only when it is written. `revision` names the grading. */
export function classReports(results: Results, folder: string, revision: string): LazyFile[] {
  const feedbackPage = feedbackPages(results, folder);
  const names = feedbackNames(results.results);
  const pages = results.results.map((result, index) => ({
    name: `feedback/${names[index]}.html`,
    version: revision.slice(0, 8) + hashOf(result),
    content: () => feedbackPage(result),
  }));
  const version = hashValue([revision, results.notices, results.credits, pages.map((page) => page.version)]);
  const shared = Object.entries(REPORTS).map(([name, report]) => ({
    name,
    version,
    content: () => report(results, folder),
  }));
  return [...pages, ...shared];
}

/** The id, where any file system can hold it apart from the others. Two students must never share a file. */
export function feedbackNames(results: readonly Result[]): string[] {
  const ids = results.map(idOf);
  const alike = groupBy(ids, (id) => id.toUpperCase());
  return ids.map((id) => {
    const short = [...id.replace(/[^\p{L}\p{M}\p{N}@._ -]|^[-. ]/gu, '_')].slice(0, 50).join('');
    // To Windows, `aux.b.html` is a device too.
    const safe = windowsName(`${short}~`).slice(0, -1);
    const isFree =
      safe === id && alike.get(id.toUpperCase())?.length === 1 && !/^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(id);
    return isFree ? id : `${safe}~${hashValue(id).slice(0, 8)}`;
  });
}
