// Their files of decisions → rows that know their source, and what they were about.

import { attempt } from '../../base/attempt.ts';
import { hashValue } from '../../base/hash.ts';
import { shortHash } from '../../base/short-hash.ts';
import { shorten, visible } from '../../base/text/visible.ts';
import { idOf } from '../../results/class.ts';
import {
  type About,
  type Edit,
  type Entry,
  ITEMS,
  itemName,
  type Row,
  SHEETS,
  SOURCES,
  type Subject,
  saysTheSame,
  subjectId,
} from '../../results/decisions/entries.ts';
import { advanced } from '../../results/decisions/lineage.ts';
import { pointsBack } from '../../results/decisions/overrides.ts';
import { backValue, plainValue } from '../../results/decisions/values.ts';
import { subjectOf } from '../../results/explain.ts';
import { groupMistakes, type Loss } from '../../results/mistakes/groups.ts';
import { symptomOf } from '../../results/mistakes/own.ts';
import { type Symptom, symptomsOf } from '../../results/mistakes/symptoms.ts';
import { asGraded, partsOf, rounded } from '../../results/score.ts';
import { hasEffect } from '../../results/state.ts';
import type { CaseOutcome, CaseResult, Outcomes } from '../../results/types.ts';
import type { DecisionFiles } from '../decision-files.ts';
import { readJsonLines } from '../json-lines.ts';
import { readState, statePath } from '../out-folder.ts';
import type { Old } from './outcomes.ts';

/** They knew which work a row was written for, and what a total was set over. All else is taken to be as it is now. */
export function noteOlderWork(folder: string, files: DecisionFiles, { results }: Old): void {
  const versions = readState(folder, 'override-versions.json');
  const { rows } = files.decisions();
  const byId = new Map(results.map((result) => [idOf(result), result]));
  const olderWork = rows.map(({ student, item, value, comment }) => {
    const target = itemName(item) === item ? { kind: 'part', name: item } : { kind: itemName(item) };
    const work =
      item === ITEMS.due || item === ITEMS.file ? undefined : versions[hashValue([student, target, value, comment])];
    return work && work !== byId.get(student)?.submission?.hash ? work : undefined;
  });
  // A plain `ok` would now answer that question too, which it was not given for.
  const asked = new Set(rows.flatMap(({ student }, index) => (olderWork[index] ? student : [])));
  const abouts = rows.flatMap((row, index): [typeof row, About][] => {
    const { override } = byId.get(row.student) ?? {};
    const work = olderWork[index];
    const isHiding = row.item === ITEMS.total && override?.setOver && override.rows[0]?.value === row.value;
    if (row.amount === 'ok')
      return asked.has(row.student) && row.item !== ITEMS.due ? [[row, { work, settles: [] }]] : [];
    return work || isHiding ? [[row, { work, outcome: isHiding ? String(override.setOver?.score) : undefined }]] : [];
  });
  files.keep(new Map(abouts));
}

/** What their page saved, and what their report last showed. A merge tells by that which of two copies is ahead. */
export function noteEarlierRows(folder: string, { ledger }: DecisionFiles, { results }: Old): void {
  const reported = results.flatMap((result) =>
    [{ ...result, name: ITEMS.total }, ...partsOf(result)].flatMap(({ name, override }): Entry | [] => {
      const own = override && (override.rows ?? [override]).filter((row) => !('everyone' in row));
      const rows = attempt(() => own?.map(({ value, comment }) => ({ value: plainValue(value), comment })));
      return rows?.length ? { sheet: 'overrides', key: [idOf(result), name], rows } : [];
    }),
  );
  const saved = journalOf(folder).flatMap(({ before, after, ...subject }) =>
    [before, after].map((rows) => ({ ...subject, rows })),
  );
  for (const { sheet, key, rows } of [...saved, ...reported]) {
    const lineages = advanced(ledger.get(subjectId({ sheet, key }))?.lineages, sheet, rows);
    ledger.remember({ sheet, key }, lineages);
  }
}

function journalOf(folder: string): Edit[] {
  type OldEdit = Subject & Record<'before' | 'after', string[][]>;
  return readJsonLines<OldEdit>(statePath(folder, 'decided')).map(({ sheet, key, before, after }) => {
    const rowOf = (cells: string[]): Row =>
      Object.fromEntries(SHEETS[sheet].cells.flatMap((column, at) => (cells[at] ? [[column, cells[at]]] : [])));
    return { sheet, key, before: before.map(rowOf), after: after.map(rowOf) };
  });
}

/** The page's journal, where a spreadsheet has since changed what it saved. */
export function lostOnPage(folder: string, files: DecisionFiles) {
  return [...new Map(journalOf(folder).map((edit) => [subjectId(edit), edit])).values()].flatMap(
    ({ sheet, key, before, after }) => {
      const has = (rows: readonly Row[], row: Row) => rows.some((each) => saysTheSame(row, each));
      const [saved, rows] = [after, files.rowsOf({ sheet, key })];
      const past = before.filter((row) => !has(saved, row));
      const isLost = saved.some((row) => !has(rows, row)) || past.some((row) => has(rows, row));
      return isLost ? { sheet, key, saved, past, isMoved: true } : [];
    },
  );
}

/** 9eef96e knew a credit's rows by their comments, and wrote them in points. Each gets its source, and its share where that gives the same. */
export function creditsOf(files: DecisionFiles, { results }: Old, students: readonly Outcomes[]): Entry[] {
  const listed = (id: string) => files.rowsOf({ sheet: 'mistakes', key: [id] });
  const oldIds = new Map(
    students.flatMap(({ cases }) =>
      cases.flatMap((each) => symptomsOf(each).map((symptom) => [symptom.id, oldIdOf(symptom, each)] as const)),
    ),
  );
  const changed = new Map<string, Entry>();
  const set = (subject: Subject, rows: readonly Row[]) => changed.set(subjectId(subject), { ...subject, rows });

  for (const [id, oldId] of oldIds) {
    const [credit] = listed(oldId);
    if (!credit) continue;
    set({ sheet: 'mistakes', key: [oldId] }, []);
    set({ sheet: 'mistakes', key: [id] }, [credit]);
  }
  for (const { members } of groupMistakes(students)) {
    for (const { index, losses } of members) {
      for (const loss of losses.map((each) => ({ ...each, symptomId: symptomOf(each.symptomId) }))) {
        const [credit] = listed(oldIds.get(loss.symptomId) ?? '');
        const result = results[index];
        const lost = result?.cases.find(({ name }) => name === loss.case);
        if (!credit || !result || !lost || hasEffect(lost, 'sets')) continue;
        const subject: Subject = { sheet: 'overrides', key: [idOf(result), loss.case] };
        const rows = changed.get(subjectId(subject))?.rows ?? files.rowsOf(subject);
        const sourced = withSource(rows, loss, oldIds.get(loss.symptomId) ?? '', credit, asGraded(lost));
        if (sourced) set(subject, sourced);
      }
    }
  }
  return [...changed.values()];
}

function withSource(
  rows: readonly Row[],
  { part, share, symptomId }: Loss,
  oldId: string,
  { credit = '', comment = '' }: Row,
  graded: CaseResult,
): Row[] | undefined {
  const percent = Number.parseFloat(credit);
  const points = Math.floor(rounded(pointsBack((percent / 100) * share, graded) * 10_000)) / 10_000;
  let said = share < 1 && comment === '' ? `For one of several mistakes (${oldId.slice(0, 5)}).` : comment;
  if (part !== undefined) said = `For ${visible(shorten(part, 60))}${comment ? `: ${comment}` : '.'}`;
  const source = SOURCES.mistake + symptomId;
  const own = rows.filter(
    (row) => !row.source && (row.comment ?? '') === said && /^(?:plus|ok$)/.test(row.value ?? ''),
  );
  const exact = own.find(({ value }) => value === `plus ${points}`);
  const declined = rows.find((row) => row.value === 'ok' && row.comment === 'The score stands.');
  const row = exact ?? own[0] ?? declined;
  if (!row) return undefined;
  const sourced = { ...row, source, value: exact ? backValue(percent) : row.value };
  // One row declined all the mistakes of a case.
  return row.source ? [...rows, sourced] : rows.with(rows.indexOf(row), sourced);
}

/** They hashed a mistake's sentence. */
function oldIdOf({ facts: [kind, ...facts], heading }: Symptom, { name, mismatch, parts }: CaseOutcome): string {
  if (kind === 'line') return `m${shortHash([subjectOf(mismatch), ...facts.slice(1)])}`;
  if (kind === 'ending') return `m${shortHash(`${heading}\n${facts[1]}`)}`;
  const isUnexplained = kind === 'part' && !parts?.find((part) => part.name === facts[0])?.message;
  return `m${shortHash(isUnexplained ? `${heading}\n${name}` : heading)}`;
}
