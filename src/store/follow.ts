// Keeps decisions with what they were about, when a grading gives that another name.

import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import { idOf } from '../results/class.ts';
import { outcomeOf } from '../results/decisions/about.ts';
import {
  type Entry,
  GONE,
  mistakeOf,
  renamed,
  rowsBySubject,
  SOURCES,
  type Subject,
  saysTheSame,
  subjectId,
} from '../results/decisions/entries.ts';
import type { Decisions } from '../results/decisions/files.ts';
import { ownSymptoms, symptomOf } from '../results/mistakes/own.ts';
import type { ClassOutcomes, Results } from '../results/types.ts';
import type { DecisionFiles } from './decision-files.ts';

export interface Regrade {
  /** For each earlier case and check: its name now, or its old one after `GONE`. */
  renames: ReadonlyMap<string, string>;
  /** When the spec was last saved. */
  editedAtMs: number;
}

/** `settle` has the rows that are new learn what they are about, under the names that the earlier results have. */
export function followRenames(
  files: DecisionFiles,
  { parts }: ClassOutcomes,
  regrade: Regrade,
  settle: () => void,
): void {
  const { ledger } = files;
  const renames = new Map([...regrade.renames].filter(([from, to]) => from !== to));
  // A case that comes back as it was takes its rows back.
  for (const { key, rows } of ledger.entries()) {
    const part = parts.find(
      ({ name, version }) => key[1] === GONE + name && rows.some(({ about }) => about?.part === version),
    );
    if (part) renames.set(GONE + part.name, part.name);
  }
  const moved = (subject: Subject) => renamed(subject, renames);

  const byHand = renamedByHand(files, moved);
  ledger.move((subject) => (byHand.has(ownerOf(subject)) ? moved(subject) : undefined));
  files.reconcile();

  // A row that was written after the spec was edited may use either spec's name, and then only the teacher knows which.
  for (const entry of ledger.entries().filter((each) => each.sheet === 'overrides' && moved(each))) {
    const id = subjectId(entry);
    if ((ledger.get(id)?.editedAtMs ?? 0) <= regrade.editedAtMs || !parts.some(({ name }) => name === entry.key[1]))
      continue;
    ledger.learn(id, new Map(entry.rows.filter(({ by }) => !by).map((row) => [row, { part: 'unknown' }])));
  }
  settle();
  files.move(
    (subject) => (byHand.has(ownerOf(subject)) ? undefined : moved(subject)),
    ({ key }) => !parts.some(({ name }) => name === key.at(-1)),
  );
}

/** Those whose rows the teacher has given the new names already. */
function renamedByHand(files: DecisionFiles, moved: (subject: Subject) => Subject | undefined): Set<string> {
  const written = rowsBySubject(files.written());
  const isAt = (subject: Subject | undefined, { rows }: Entry) =>
    rows.every((row) => subject && written.get(subjectId(subject))?.some((each) => saysTheSame(row, each)));
  const owners = groupBy(files.ledger.entries().filter(moved), ownerOf);
  const isDone = (own: Entry[]) =>
    own.every((each) => isAt(moved(each), each)) && !own.every((each) => isAt(each, each));
  return new Set([...owners].flatMap(([owner, own]) => (isDone(own) ? owner : [])));
}

function ownerOf({ sheet, key }: Subject): string {
  return subjectId({ sheet, key: key.slice(0, -1) });
}

/** The same work, failing the same case in the same way, has made the same mistakes, whatever ids they have now. */
export function followMistakes(
  { entries }: Decisions,
  earlier: ClassOutcomes,
  now: ClassOutcomes,
  renames: Regrade['renames'],
): Entry[] {
  const formerly = new Map([...renames].map(([from, to]) => [to, from]));
  const [before, after] = [mistakesIn(earlier), mistakesIn(now)];

  const listed = rowsBySubject(entries);
  const followed = new Map<string, Entry>();
  for (const entry of entries.filter(({ sheet, rows }) => sheet === 'overrides' && rows.some(mistakeOf))) {
    const [id = '', item = ''] = entry.key;
    const [was, is] = [before(id, formerly.get(item)), after(id, item)];
    if (was.seen !== is.seen) continue;
    const rows = entry.rows.map((row) => {
      const old = mistakeOf(row) ?? '';
      const [then = [], since = []] = [was, is].map(({ ids }) => (old === symptomOf(old) ? ids.map(symptomOf) : ids));
      const fresh = since.includes(old) ? undefined : since[then.indexOf(old)];
      if (fresh === undefined) return row;
      const credit = listed.get(subjectId({ sheet: 'mistakes', key: [old] }));
      const to: Subject = { sheet: 'mistakes', key: [fresh] };
      if (credit && !listed.has(subjectId(to))) followed.set(subjectId(to), { ...to, rows: credit });
      return { ...row, source: SOURCES.mistake + fresh };
    });
    if (rows.some((row, index) => row !== entry.rows[index])) followed.set(subjectId(entry), { ...entry, rows });
  }
  return [...followed.values()];
}

/** Gives the ids of a student's mistakes in a case, and in `seen`, all that must be alike for them to be the same mistakes. */
function mistakesIn({ students, parts }: ClassOutcomes) {
  const byId = new Map(students.map((each) => [idOf(each), each]));
  const symptomsBy = once(ownSymptoms);
  return (id: string, item: string | undefined) => {
    const student = byId.get(id);
    const { hash, chosen } = student?.submission ?? {};
    const outcome = student?.cases.find(({ name }) => name === item);
    const ids = student ? symptomsBy(student).flatMap((each) => (each.case === item ? each.fullId : [])) : [];
    const version = parts.find(({ name }) => name === item)?.version;
    return { ids, seen: JSON.stringify([hash, chosen, version, outcome && outcomeOf(outcome), ids.length]) };
  };
}

/** Only for a student or a check that is new, so that a row which the teacher has removed stays away. */
export function newlyUnmarked(
  { results }: Results,
  earlier: ClassOutcomes | undefined,
  renames: Regrade['renames'],
): Subject[] {
  const [known, knownParts] = [new Set(earlier?.students.map(idOf)), new Set(renames.values())];
  return (results[0]?.checks ?? []).flatMap(({ name, state }, index) =>
    results.flatMap((result): Subject | [] => {
      const isNew = !known.has(idOf(result)) || !knownParts.has(name);
      const isOpen =
        state === 'manual' &&
        result.score === null &&
        result.checks[index]?.score === null &&
        !result.override?.excused;
      return isNew && isOpen ? { sheet: 'overrides', key: [idOf(result), name] } : [];
    }),
  );
}
