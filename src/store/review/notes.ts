// The decisions that have no place in overrides.csv, joined to the results that every report is drawn from.

import { groupBy } from '../../base/group-by.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { listOf, plural } from '../../base/text/words.ts';
import { idOf } from '../../results/class.ts';
import { partNames } from '../../results/score.ts';
import type { LineComment, Result, Results } from '../../results/types.ts';
import { type Entry, ITEMS, quotedLine, SHEET_NAMES, type SheetName } from './entries.ts';
import { overwritten } from './journal.ts';
import { readSheets } from './sheet.ts';

/** With the comments of comments.csv, and the credits of mistakes.csv. Neither changes a score. */
export function withNotes(results: Results, folder: string, known?: readonly Entry[]): Results {
  const bySheet = groupBy(known ?? readEntries(folder, ['comments', 'mistakes'], results), ({ sheet }) => sheet);
  const byStudent = groupBy(bySheet.get('comments') ?? [], ({ key }) => key[0]);
  const credits = bySheet
    .get('mistakes')
    ?.flatMap(({ key: [mistake = ''], rows }) =>
      rows.map(([credit = '', comment = '']) => ({ mistake, percent: Number.parseFloat(credit) || 0, comment })),
    );
  const commented = results.results.map((result) => {
    const comments = byStudent.get(result.submission?.id)?.flatMap((entry) => commentsOf(entry, result));
    return JSON.stringify(comments) === JSON.stringify(result.comments) ? result : { ...result, comments };
  });
  return { ...results, credits, results: commented };
}

/** What is amiss between the files, in sentences. */
export function reviewWarnings(results: Results, folder: string): string[] {
  const sheets = readSheets(folder, SHEET_NAMES, results);
  const entries = sheets.flatMap((sheet) => sheet.entries());
  const lost = overwritten(folder, entries, results);
  const ids = new Set(results.results.map(idOf));
  const strangers = entries.filter(({ sheet, key }) => sheet === 'comments' && !ids.has(key[0] ?? ''));
  const files = listOf([...new Set(lost.map(({ sheet }) => `${sheet}.csv`))], 'and');
  const aboutLost = `${files} no longer has ${plural(lost.length, 'decision')} that you made on the page. A spreadsheet may have saved an older copy. Run \`nim review\`, and say which to keep.`;
  return [
    ...sheets.flatMap((sheet) => sheet.mistakes()),
    ...(lost.length > 0 ? [aboutLost] : []),
    ...strangers.map(
      ({ key }) => `comments.csv has no student ${quote(key[0] ?? '')} to go to. Fix or remove the row.`,
    ),
    ...unofferedDeductions(entries, results),
    ...unappliedDeductions(entries),
  ].map((warning) => REVIEW_WARNING + warning);
}

export function hasComments(folder: string): boolean {
  return readEntries(folder, ['comments'], { results: [] }).length > 0;
}

export const REVIEW_WARNING = 'Review: ';

function readEntries(folder: string, names: readonly SheetName[], results: Pick<Results, 'results'>): Entry[] {
  return readSheets(folder, names, results).flatMap((sheet) => sheet.entries());
}

/** No mistake, since the file may have been copied from another assignment. */
function unofferedDeductions(entries: readonly Entry[], { results }: Results): string[] {
  const items = [...partNames(results[0]), ITEMS.total];
  return entries.flatMap(({ sheet, key: [item = ''] }) =>
    sheet === 'deductions' && !items.includes(item)
      ? `deductions.csv has rows for ${quote(item)}, which is no case or check, so they are not offered. Fix or remove them.`
      : [],
  );
}

/** Only overrides.csv gives points, so an edit to deductions.csv alone rescores nobody. */
function unappliedDeductions(entries: readonly Entry[]): string[] {
  return entries
    .filter(({ sheet }) => sheet === 'deductions')
    .flatMap(({ key: [item], rows }) => {
      const given = entries.flatMap((each) => (each.sheet === 'overrides' && each.key[1] === item ? each.rows : []));
      return rows.flatMap(([value, comment = '']) => {
        const values = given.filter((row) => row[1] === comment && row[0]?.startsWith('-')).map((row) => row[0]);
        return values.length > 0 && !values.includes(value)
          ? `deductions.csv has ${value} for ${quote(comment)}, but overrides.csv has ${values[0]}, and that counts. To rescore everyone, put it back and edit it in \`nim review\`.`
          : [];
      });
    });
}

/** A comment follows its line to the nearest place where a later version has it. */
function commentsOf({ key: [, file = ''], rows }: Entry, { sources }: Result): LineComment[] {
  const lines = linesOf(sources.find((source) => source.file === file)?.text ?? '');
  return rows.map(([number, text = '', code = '']) => {
    const was = Number(number);
    const there = lines[was - 1];
    if (there !== undefined && (code === '' || quotedLine(there) === code)) return { file, line: was, code, text };
    const places = lines.flatMap((line, index) => (code && quotedLine(line) === code ? index + 1 : []));
    const [line = null] = places.sort((a, b) => Math.abs(a - was) - Math.abs(b - was));
    return { file, line, code, text };
  });
}
