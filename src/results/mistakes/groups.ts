// The class's failures, sorted into mistakes, so that the teacher reads and decides each only once.

import { groupBy, groupByEach } from '../../base/group-by.ts';
import type { CaseOutcome, Outcomes } from '../types.ts';
import { type Symptom, symptomsOf } from './symptoms.ts';

export interface MistakeGroup {
  /** True of every member. */
  heading: string;
  /** The expected line in the example, where the heading does not quote it. */
  line: string | undefined;
  /** Names the group in links. */
  key: string;
  /** The names of all the cases that it costs somebody, in the spec's order. */
  cases: string[];
  /** The first one's first loss is the example. */
  members: Member[];
}

export interface Member {
  /** Into the results. */
  index: number;
  losses: Loss[];
}

/** What one mistake costs one student in one case. */
export interface Loss {
  case: string;
  part: string | undefined;
  /** Of the points that the case lost, which the mistakes in it share equally, or by the points of their parts. */
  share: number;
  /** Names the symptom. It is the same on every regrade, whoever else is in the class. */
  symptomId: string;
}

interface Sighting {
  index: number;
  case: string;
  symptom: Symptom;
}

interface Draft {
  symptom: Symptom;
  sightings: Sighting[];
  students: Set<number>;
}

/** Each student is in the group of each mistake that they made. The largest group comes first. */
export function groupMistakes(results: readonly Pick<Outcomes, 'cases'>[]): MistakeGroup[] {
  const all = sightingsIn(results);
  const drafts = merged(draftsOf(all), all);
  const placeOf = (sighting: Sighting) => `${sighting.index} ${sighting.case}`;
  // A mistake that shows on several lines of a case costs it once.
  for (const draft of drafts) {
    const repeats = groupBy(draft.sightings, (each) => `${placeOf(each)}\n${each.symptom.part}`);
    draft.sightings = [...repeats.values()].flatMap((same) => same.slice(0, 1));
  }
  const mistakesAt = groupBy(
    drafts.flatMap(({ sightings }) => sightings),
    placeOf,
  );
  const caseNames = results[0]?.cases.map(({ name }) => name) ?? [];

  return drafts.map(({ symptom, sightings }) => {
    const members = [...groupBy(sightings, ({ index }) => index)].map(([index, own]) => ({
      index,
      losses: own.map((each) => ({
        case: each.case,
        part: each.symptom.part,
        share: shareOf(each, mistakesAt.get(placeOf(each)) ?? [each]),
        symptomId: each.symptom.id,
      })),
    }));
    const costs = new Set(sightings.map((each) => each.case));
    const { heading, line, id } = symptom;
    return {
      heading,
      line: line?.trim() && !heading.includes(line.trim()) ? line : undefined,
      key: id,
      cases: caseNames.filter((name) => costs.has(name)),
      members,
    };
  });
}

function shareOf({ symptom }: Sighting, inCase: readonly Sighting[]): number {
  const lost = inCase.reduce((sum, each) => sum + (each.symptom.cost ?? 0), 0);
  return lost > 0 ? (symptom.cost ?? 0) / lost : 1 / inCase.length;
}

/** Less the later differences that may only follow from the first: those that nobody with that first one is without. */
function sightingsIn(results: readonly Pick<Outcomes, 'cases'>[]): Sighting[] {
  const known = new Map<CaseOutcome, Symptom[]>();
  const runs = results.flatMap(({ cases }, index) =>
    cases.map((each) => {
      const symptoms = known.get(each) ?? symptomsOf(each);
      known.set(each, symptoms);
      return { index, case: each.name, symptoms, start: `${each.name}\n${symptoms[0]?.id}` };
    }),
  );
  return [...groupBy(runs, ({ start }) => start).values()]
    .flatMap((alike) => {
      const keys = alike.flatMap(({ symptoms }) => [...new Set(symptoms.map(({ id }) => id))]);
      const having = groupBy(keys, (key) => key);
      const isOwn = ({ id, later }: Symptom) => later !== 'astray' || having.get(id)?.length !== alike.length;
      return alike.flatMap((run) =>
        run.symptoms.filter(isOwn).map((symptom) => ({ index: run.index, case: run.case, symptom })),
      );
    })
    .sort((a, b) => a.index - b.index);
}

/** A later difference counts only where it is somebody's first. */
function draftsOf(all: readonly Sighting[]): Draft[] {
  return [...groupBy(all, ({ symptom }) => symptom.id).values()].flatMap((same) => {
    const firsts = same.filter(({ symptom }) => !symptom.later);
    const [example] = firsts;
    if (!example) return [];
    const sightings = [...firsts, ...same.filter(({ symptom }) => symptom.later)];
    // A diagnosis may quote values, which differ from case to case. One that every member has is true of them all.
    const students = new Set(sightings.map(({ index }) => index));
    const heard = firsts.filter(({ symptom }) => symptom.heading === example.symptom.heading);
    const isShared = new Set(heard.map(({ index }) => index)).size === new Set(firsts.map(({ index }) => index)).size;
    const heading = isShared ? example.symptom.heading : example.symptom.heading.replace(/-?\d+(?:\.\d+)?/g, '…');
    return { symptom: { ...example.symptom, heading }, sightings, students };
  });
}

/** One mistake looks different with other input. It is known by its shape, and by being made by the same students. */
function merged(drafts: Draft[], all: readonly Sighting[]): Draft[] {
  const byStudent = groupBy(all, ({ index }) => index);
  const isAlike = (a: Symptom, b: Symptom) => a.shapes.some((shape) => b.shapes.includes(shape));
  // Whoever got that far in the case, and printed a right value or another wrong one, has some other mistake.
  const couldNotShow = (index: number, { symptom, sightings }: Draft) => {
    const there = byStudent.get(index)?.filter((each) => each.case === sightings[0]?.case) ?? [];
    return there.length > 0 && !there.some((each) => isAlike(each.symptom, symptom));
  };
  const takesIn = (large: Draft, small: Draft) =>
    isAlike(large.symptom, small.symptom) &&
    [...small.students].every((index) => large.students.has(index)) &&
    (!small.symptom.inValues ||
      [...large.students].every((index) => small.students.has(index) || couldNotShow(index, small)));

  const largestFirst = drafts.toSorted((a, b) => b.students.size - a.students.size);
  const draftsByStudent = groupByEach(largestFirst, ({ students }) => students);
  const kept = new Set<Draft>();
  for (const draft of largestFirst) {
    const [first = 0] = draft.students;
    const host = draftsByStudent.get(first)?.find((large) => kept.has(large) && takesIn(large, draft));
    if (host) host.sightings = host.sightings.concat(draft.sightings);
    else kept.add(draft);
  }
  return [...kept];
}
