// What lets two copies of a folder be merged with no common ancestor at hand: each decision knows its earlier states.
// A subject's rows fall into strands that change apart from each other: the mark, the credit for each mistake, and
// each other row. A strand's line has a step for each state that it has been in, the present one last:
//   CONTENT.KIND TAG    CONTENT is a hash of the rows, and empty for none
// The kinds are in `KINDS`. A spreadsheet leaves no trace, so a step by hand is named by its content and a count, and
// comes out the same in every copy that finds it.

import { groupBy } from '../../base/group-by.ts';
import { shortHash } from '../../base/short-hash.ts';
import { COLUMNS, mistakeOf, type Row, type SheetName, type Subject } from './entries.ts';

export const KINDS = {
  byHand: '#',
  saved: '~',
  /** Somebody has picked these rows, or given the same again. */
  confirmed: '!',
  /** Two copies came to the same. */
  agreed: '+',
} as const;

export const MARK = 'mark';

/** One state of a strand. `from` names the copy that it came from. */
export interface Version {
  line: readonly string[];
  rows: readonly Row[];
  from?: string | undefined;
}

export interface Lineage {
  line: readonly string[];
  /** What other copies decided meanwhile. */
  rivals?: readonly Version[] | undefined;
  /** What an `ok` answers. It stays when a case is renamed, and is new with each rival. */
  clashId?: string | undefined;
  /** The rivals stay after a pick, so that it can be undone. */
  isSettled?: boolean | undefined;
}

/** By strand. */
export type Lineages = Readonly<Record<string, Lineage>>;

export interface Clash extends Subject {
  strand: string;
  id: string;
  /** The first is the one in the files. */
  marks: Omit<Version, 'line'>[];
}

function strandOf(sheet: SheetName, row: Row): string {
  if (sheet === 'overrides' && mistakeOf(row)) return row.source ?? '';
  if (sheet === 'overrides' && row.value && row.value !== 'ok') return MARK;
  return `row ${shortHash(COLUMNS.map((column) => row[column] ?? ''))}`;
}

export function strandsOf(sheet: SheetName, rows: readonly Row[]): Map<string, Row[]> {
  return groupBy(rows, (row) => strandOf(sheet, row));
}

/** Two states of any other strand can stand side by side. */
export function mayClash(strand: string): boolean {
  return !strand.startsWith('row ');
}

/** These rows, with some strands replaced where they stand. */
export function withStrands(sheet: SheetName, rows: readonly Row[], fresh: ReadonlyMap<string, readonly Row[]>): Row[] {
  const left = new Map(fresh);
  const kept = rows.flatMap((row) => {
    const strand = strandOf(sheet, row);
    const now = fresh.has(strand) ? (left.get(strand) ?? []) : [row];
    left.delete(strand);
    return now;
  });
  return [...kept, ...[...left.values()].flat()];
}

/** With a step for each strand that these rows change. `saving` is there unless they were changed by hand. */
export function advanced(
  lineages: Lineages | undefined,
  sheet: SheetName,
  rows: readonly Row[],
  saving?: { tag: string; before: readonly Row[] },
): Lineages {
  const [now, before] = [strandsOf(sheet, rows), strandsOf(sheet, saving?.before ?? [])];
  const abouts = (some: readonly Row[] = []) => JSON.stringify(some.map(({ about }) => [about?.work, about?.part]));
  const strands = new Set([...Object.keys(lineages ?? {}), ...now.keys()]);
  return Object.fromEntries(
    [...strands].map((strand) => {
      const lineage = lineages?.[strand] ?? { line: [] };
      const content = contentOf(now.get(strand) ?? []);
      if (!saving) return [strand, { ...lineage, line: byHand(lineage.line, content) }];
      const isSame = content === contentIn(lineage.line.at(-1));
      if (isSame && abouts(now.get(strand)) === abouts(before.get(strand))) return [strand, lineage];
      const step = `${content}.${isSame ? KINDS.confirmed : KINDS.saved}${saving.tag}`;
      return [strand, { ...lineage, line: [...lineage.line, step] }];
    }),
  );
}

/** The first of these states is the one in the files. */
export function lineageOf({ sheet, key }: Subject, strand: string, [first, ...rivals]: readonly Version[]): Lineage {
  const line = first?.line ?? [];
  if (rivals.length === 0) return { line };
  return { line, rivals, clashId: shortHash([sheet, key, strand, rivals.map((each) => each.line.at(-1)).sort()]) };
}

export function settled(lineage: Lineage): Lineage {
  const step = `${contentIn(lineage.line.at(-1))}.${KINDS.confirmed}${shortHash([lineage.line.at(-1), lineage.clashId])}`;
  return { ...lineage, line: [...lineage.line, step], isSettled: true };
}

/** The states that a strand is in: the one in the files, and then the rivals that it has not been picked over. */
export function versionsOf({ line, rivals = [], isSettled }: Lineage, rows: readonly Row[]): Version[] {
  if (!isSettled) return [{ line, rows }, ...rivals];
  return [{ line: rivals.reduce((all, rival) => joined(rival.line, all), line), rows }];
}

/** Takes in a line that was seen in the same folder before, and of which a spreadsheet has left nothing there. */
export function recalled(line: readonly string[], seen: readonly string[]): readonly string[] {
  const last = line.at(-1);
  return last && !seen.includes(last) ? joined(seen, line) : byHand(joined(line, seen), contentIn(last));
}

/** All the steps of both, with those of `later` last. */
export function joined(earlier: readonly string[], later: readonly string[]): string[] {
  const known = new Set(later);
  return [...earlier.filter((step) => !known.has(step)), ...later];
}

export function contentIn(step = ''): string {
  return step.split('.')[0] ?? '';
}

export function isOfKind(step: string | undefined, kind: keyof typeof KINDS): boolean {
  return step?.includes(`.${KINDS[kind]}`) ?? false;
}

export function contentOf(rows: readonly Row[]): string {
  const cells = rows.map(({ value = '', comment = '' }) => JSON.stringify([value, comment]));
  // Only a share of what has been earned so far depends on its place.
  const isOrdered = rows.some(({ value = '' }) => /^\D.*%$/.test(value));
  return rows.length === 0 ? '' : shortHash(isOrdered ? cells : cells.sort());
}

function byHand(line: readonly string[], content: string): readonly string[] {
  if (content === contentIn(line.at(-1))) return line;
  // Two removals are the same only if they removed the same.
  const removed = content === '' ? `${contentIn(line.at(-1))}-` : '';
  for (let count = 1; ; count++) {
    const step = `${content}.${KINDS.byHand}${removed}${count}`;
    if (!line.includes(step)) return [...line, step];
  }
}
