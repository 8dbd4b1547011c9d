import { tableText } from '../base/csv/write.ts';
import { partsOf } from '../results/score.ts';
import { isLate } from '../results/state.ts';
import type { Results, Scored } from '../results/types.ts';
import { choiceInWords, latenessInWords, overrideInWords, reviewNotes } from './facts.ts';

/** A row a student, with a column for each case and check. */
export function gradesCsv({ results, specs }: Results): string {
  const hasLatePolicy = specs[0]?.rubric?.late !== undefined;
  const header = [
    'id',
    'name',
    'late',
    'score',
    'max score',
    ...(results[0] ? partsOf(results[0]) : []).map(({ name }) => name),
    ...(hasLatePolicy ? ['late penalty'] : []),
    'notes',
  ];
  const rows = results.map((result) => {
    const { id = '', name = '' } = result.submission ?? {};
    const overrides = [...partsOf(result), { ...result, name: 'Total' }].flatMap((part) =>
      part.override ? `${part.name}: ${overrideInWords(part.override).replaceAll('\n', ' ')}` : [],
    );
    return [
      id,
      name,
      isLate(result) ? 'late' : '',
      cell(result),
      result.maxScore,
      ...partsOf(result).map(cell),
      ...(hasLatePolicy ? [result.lateness ? (result.lateness.penalty ?? '') : 0] : []),
      [choiceInWords(result) ?? [], overrides, latenessInWords(result) ?? [], reviewNotes(result)].flat().join(' | '),
    ];
  });
  return tableText([header, ...rows]);
}

function cell({ score, override }: Omit<Scored, 'name'>): number | string {
  return override?.excused ? 'excused' : (score ?? '');
}
