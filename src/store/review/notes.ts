// The decisions that have no place in overrides.csv, joined to the results that every report is drawn from.

import { groupBy } from '../../base/group-by.ts';
import { linesOf } from '../../base/transcript.ts';
import { quote } from '../../base/visible.ts';
import { listOf, plural } from '../../base/words.ts';
import type { LineComment, Result, Results } from '../../results/types.ts';
import { type Entry, quotedLine, SHEETS, type SheetName } from './entries.ts';
import { overwritten } from './journal.ts';
import { Sheet } from './sheet.ts';
import { spellingFor } from './spelling.ts';

/** With the comments of comments.csv, and the credits of mistakes.csv. Neither changes a score. */
export function withNotes(results: Results, folder: string): Results {
  const spelling = spellingFor(results);
  const entriesOf = (name: SheetName) => new Sheet(folder, name, spelling).entries();
  const comments = groupBy(entriesOf('comments'), ({ key }) => key[0]);
  const credits = entriesOf('mistakes').flatMap(({ key: [mistake = ''], rows }) =>
    rows.map(([credit = '', comment = '']) => ({ mistake, percent: Number.parseFloat(credit) || 0, comment })),
  );
  return {
    ...results,
    credits: credits.length > 0 ? credits : undefined,
    results: results.results.map((result) => ({
      ...result,
      comments: comments.get(result.submission?.id)?.flatMap((entry) => commentsOf(entry, result)),
    })),
  };
}

/** What is amiss between the files, in sentences. */
export function reviewWarnings(results: Results, folder: string): string[] {
  const spelling = spellingFor(results);
  const sheets = Object.keys(SHEETS) as SheetName[];
  const entries = sheets.flatMap((name) => new Sheet(folder, name, spelling).entries());
  const lost = overwritten(folder, entries, results);
  const ids = new Set(results.results.map(({ submission }) => submission?.id));
  const strangers = entries.filter(({ sheet, key }) => sheet === 'comments' && !ids.has(key[0]));
  const files = listOf([...new Set(lost.map(({ sheet }) => `${sheet}.csv`))], 'and');
  const aboutLost = `${files} no longer has ${plural(lost.length, 'decision')} that you made on the page. A spreadsheet may have saved an older copy. Run \`nim review\`, and say which to keep.`;
  return [
    ...(lost.length > 0 ? [aboutLost] : []),
    ...strangers.map(
      ({ key }) => `comments.csv has no student ${quote(key[0] ?? '')} to go to. Fix or remove the row.`,
    ),
    ...unappliedDeductions(entries),
  ].map((warning) => REVIEW_WARNING + warning);
}

export function hasComments(folder: string): boolean {
  return new Sheet(folder, 'comments', spellingFor({ results: [] })).entries().length > 0;
}

export const REVIEW_WARNING = 'Review: ';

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
  const lines = linesOf(sources.find((source) => source.file === file)?.text ?? '').map(quotedLine);
  return rows.map(([number, text = '', code = '']) => {
    const was = Number(number);
    const places = lines.flatMap((line, index) => ((code ? line === code : index + 1 === was) ? index + 1 : []));
    const [line = null] = places.sort((a, b) => Math.abs(a - was) - Math.abs(b - was));
    return { file, line, code, text };
  });
}
