import { tableText } from '../base/csv/write.ts';
import { partsOf } from '../results/score.ts';
import type { Results, Scored } from '../results/types.ts';
import { overrideInWords, reviewNotes } from './facts.ts';

/** A row a student, with a column for each case and check. */
export function gradesCsv({ results }: Results): string {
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
  return tableText([header, ...rows]);
}

function cell({ score, override }: Omit<Scored, 'name'>): number | string {
  return override?.excused ? 'excused' : (score ?? '');
}
