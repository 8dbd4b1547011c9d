import { rowsText, tableText } from '../base/csv/write.ts';
import { partNames, partsOf } from '../results/score.ts';
import { awaitsTeacher, isLate } from '../results/state.ts';
import type { Result, Results, Scored } from '../results/types.ts';
import { choiceInWords, latenessInWords, overrideInWords, reviewNotes, unmetInWords } from './facts.ts';

const ROWS_A_PIECE = 50;

/** A row a student, with a column for each case and check. It comes in pieces, as the other large reports do. */
export function* gradesCsv({ results, specs, absent }: Results): Generator<string> {
  const hasLatePolicy = specs[0]?.rubric.late !== undefined;
  const header = [
    'id',
    'name',
    'late',
    'score',
    'max score',
    ...partNames(results[0]),
    ...(hasLatePolicy ? ['late penalty'] : []),
    ...(absent ? ['section'] : []),
    'notes',
  ];
  const rowOf = (result: Result) => {
    const { id = '', name = '', section = '' } = result.submission ?? {};
    const overrides = [...partsOf(result), { ...result, name: 'Total' }].flatMap((part) =>
      part.override ? `${part.name}: ${overrideInWords(part.override).replaceAll('\n', ' ')}` : [],
    );
    const blocked = result.cases.flatMap((each) =>
      each.unmet && each.verdict === 'blocked' ? `${each.name}: ${unmetInWords(each)}` : [],
    );
    return [
      id,
      name,
      isLate(result) ? 'late' : '',
      awaitsTeacher(result) ? '' : cell(result),
      result.maxScore,
      ...partsOf(result).map(cell),
      ...(hasLatePolicy ? [result.lateness ? (result.lateness.penalty ?? '') : 0] : []),
      ...(absent ? [section] : []),
      [choiceInWords(result) ?? [], blocked, overrides, latenessInWords(result) ?? [], reviewNotes(result)]
        .flat()
        .join(' | '),
    ];
  };
  yield tableText([header]);
  for (let from = 0; from < results.length; from += ROWS_A_PIECE) {
    yield rowsText(results.slice(from, from + ROWS_A_PIECE).map(rowOf), ',', '\r\n');
  }
}

function cell({ score, override }: Omit<Scored, 'name'>): number | string {
  return override?.excused ? 'excused' : (score ?? '');
}
