import { attempt } from '../../base/attempt.ts';
import { studentsOf } from '../../results/class.ts';
import { partNames } from '../../results/score.ts';
import type { Results } from '../../results/types.ts';
import { studentFinder } from '../find-student.ts';
import { findTarget } from '../overrides-file.ts';
import { EVERYONE, ITEMS, itemOf, plainValue } from './entries.ts';

/** Between a cell as people write it and as an entry has it. */
export interface Spelling {
  read(column: string, cell: string, item: string): string;
  write(column: string, cell: string): string;
}

/** Reads students, items and values as `grade` does. What makes no sense stays as it is written, for that to report. */
export function spellingFor({ results }: Pick<Results, 'results'>): Spelling {
  const students = studentsOf(results);
  const parts = partNames(results[0]);
  const findId = studentFinder(students);
  const isPart = (word: string) => parts.some((name) => name.toLowerCase() === word);
  const hasStar = students.some(({ id }) => id === '*');
  return {
    read(column, cell, item) {
      if (cell === '') return cell;
      if (column === 'student') return cell === '*' && !hasStar ? EVERYONE : (attempt(() => findId(cell)) ?? cell);
      if (column === 'value' || column === 'credit') return attempt(() => plainValue(cell, item)) ?? cell;
      const target = column === 'item' ? attempt(() => findTarget(cell, parts)) : undefined;
      return target ? itemOf(target) : cell;
    },
    write(column, cell) {
      if (column !== 'item') return cell;
      const [word] = Object.entries(ITEMS).find(([, item]) => item === cell) ?? [];
      if (word) return isPart(word) ? cell : word;
      return /^(?:total|file)$/i.test(cell) ? `case: ${cell}` : cell;
    },
  };
}
