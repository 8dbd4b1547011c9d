import { stringify } from 'csv-stringify/sync';
import { visible } from '../base/visible.ts';
import type { Result, Results, Scored } from '../grade/result.ts';
import { overrideInWords, reviewNotes } from './facts.ts';

/** A row a student, with a column for each case and check. The BOM makes Excel read it as UTF-8. */
export function gradesCsv({ results }: Results): string {
  const partsOf = ({ cases, checks }: Result) => [...cases, ...checks];
  const header = [
    'id',
    'name',
    'late',
    'score',
    'max score',
    ...(results[0] ? partsOf(results[0]) : []).map(({ name }) => name),
    'notes',
  ];
  const rows = results.map((result) => {
    const { id = '', name = '', late = false } = result.submission ?? {};
    const overrides = [...partsOf(result), { ...result, name: 'Total' }].flatMap((part) =>
      part.override ? `${part.name}: ${overrideInWords(part.override)}` : [],
    );
    return [
      id,
      name,
      late ? 'late' : '',
      cell(result),
      result.maxScore,
      ...partsOf(result).map(cell),
      [...overrides, ...reviewNotes(result)].join(' | '),
    ];
  });
  const safe = [header, ...rows].map((row) => row.map((value) => (typeof value === 'string' ? asText(value) : value)));
  // A semicolon starts a new cell in some locales, unless it is quoted.
  return stringify(safe, { bom: true, record_delimiter: 'windows', quoted_match: /[;']/ });
}

function cell({ score, override }: Omit<Scored, 'name'>): number | string {
  return override?.excused ? 'excused' : (score ?? '');
}

/** A spreadsheet runs what begins like a formula, also after a semicolon where that is its delimiter. */
function asText(text: string): string {
  return visible(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
}
