// The class's failures, sorted into mistakes, so that the teacher reads and decides each only once.

import { groupBy, groupByEach } from '../../base/group-by.ts';
import { quote } from '../../base/text/visible.ts';
import { firstFew } from '../../base/text/words.ts';
import type { Outcomes } from '../types.ts';
import { NUMBER } from './lines.ts';
import { type OwnSymptom, ownSymptoms } from './own.ts';

type Student = Pick<Outcomes, 'cases' | 'submission'>;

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
  /** Names the symptom and its company. It is the same on every regrade, whoever else is in the class. */
  symptomId: string;
}

interface Sighting {
  index: number;
  case: string;
  symptom: OwnSymptom;
}

interface Draft {
  symptom: OwnSymptom;
  sightings: Sighting[];
  students: Set<number>;
}

/** Each student is in the group of each mistake that they made. The largest group comes first. */
export function groupMistakes(results: readonly Student[]): MistakeGroup[] {
  const drafts = merged(takenApart(draftsOf(sightingsIn(results))));
  const placeOf = (sighting: Sighting) => `${sighting.index} ${sighting.case}`;
  // A mistake that shows on several lines of a case costs it once. A crash keeps its share, which a credit may rest on.
  for (const draft of drafts) {
    const repeats = groupBy(draft.sightings, (each) =>
      [placeOf(each), each.symptom.part, each.symptom.facts[0]].join('\n'),
    );
    draft.sightings = [...repeats.values()].flatMap((same) => same.slice(0, 1));
  }
  const mistakesAt = groupBy(
    drafts.flatMap(({ sightings }) => sightings),
    placeOf,
  );
  const caseNames = results[0]?.cases.map(({ name }) => name) ?? [];

  const groups = drafts.map(({ symptom, sightings }) => {
    const members = [...groupBy(sightings, ({ index }) => index)].map(([index, own]) => ({
      index,
      losses: own.map((each) => ({
        case: each.case,
        part: each.symptom.part,
        share: shareOf(each, mistakesAt.get(placeOf(each)) ?? [each]),
        symptomId: each.symptom.fullId,
      })),
    }));
    const costs = new Set(sightings.map((each) => each.case));
    const { heading, line, fullId } = symptom;
    return {
      heading,
      line: line?.trim() && !heading.includes(line.trim()) ? line : undefined,
      key: fullId,
      cases: caseNames.filter((name) => costs.has(name)),
      members,
    };
  });
  return withOwnHeadings(groups);
}

/** Those that would share a heading get the first thing that tells them all apart, in front, where no list cuts it off. */
function withOwnHeadings(groups: MistakeGroup[]): MistakeGroup[] {
  const prefixes = [
    ({ cases }: MistakeGroup) => `In ${firstFew(cases, 3).join(', ')}`,
    ({ line }: MistakeGroup) => line && `At ${quote(line.trim())}`,
    (_: MistakeGroup, index: number) => `Kind ${index + 1}`,
  ];
  const headings = new Map<MistakeGroup, string>();
  for (const same of groupBy(groups, ({ heading }) => heading).values()) {
    const own = prefixes
      .map((prefix) => same.map(prefix))
      .find((all) => new Set(all.filter(Boolean)).size === same.length);
    if (same.length > 1)
      for (const [index, group] of same.entries()) headings.set(group, `${own?.[index]}: ${group.heading}`);
  }
  return groups.map((group) => ({ ...group, heading: headings.get(group) ?? group.heading }));
}

function shareOf({ symptom }: Sighting, inCase: readonly Sighting[]): number {
  const lost = inCase.reduce((sum, each) => sum + (each.symptom.cost ?? 0), 0);
  return lost > 0 ? (symptom.cost ?? 0) / lost : 1 / inCase.length;
}

/** Less the later differences that may only follow from the first: those that nobody with that first one is without. */
function sightingsIn(results: readonly Student[]): Sighting[] {
  const runs = results.flatMap((result, index) =>
    [...groupBy(ownSymptoms(result), (symptom) => symptom.case)].map(([name, symptoms]) => ({
      index,
      case: name,
      symptoms,
      start: `${name}\n${symptoms[0]?.fullId}`,
    })),
  );
  return [...groupBy(runs, ({ start }) => start).values()]
    .flatMap((alike) => {
      const keys = alike.flatMap(({ symptoms }) => [...new Set(symptoms.map(({ id }) => id))]);
      const having = groupBy(keys, (key) => key);
      const isOwn = ({ id, later }: OwnSymptom) => later !== 'astray' || having.get(id)?.length !== alike.length;
      return alike.flatMap((run) =>
        run.symptoms.filter(isOwn).map((symptom) => ({ index: run.index, case: run.case, symptom })),
      );
    })
    .sort((a, b) => a.index - b.index);
}

/** A later difference counts only where it is somebody's first, or is a wrong answer with only slips before it. */
function draftsOf(all: readonly Sighting[]): Draft[] {
  const leads = ({ symptom: { later, isSlip } }: Sighting) => !later || (later === 'in-step' && !isSlip);
  return [...groupBy(all, ({ symptom }) => symptom.mistake).values()].flatMap((same) => {
    const firsts = same.filter(leads);
    const example = firsts.find(({ symptom }) => !symptom.later) ?? firsts[0];
    if (!example) return [];
    const sightings = [example, ...firsts.filter((each) => each !== example), ...same.filter((each) => !leads(each))];
    // A diagnosis may quote values, which differ from case to case. One that every member has is true of them all.
    const students = new Set(sightings.map(({ index }) => index));
    const { heading: said, detail, isSlip } = example.symptom;
    const heard = firsts.filter(({ symptom }) => symptom.heading === said);
    const isShared = new Set(heard.map(({ index }) => index)).size === new Set(firsts.map(({ index }) => index)).size;
    const heading = [isShared || !isSlip ? said : said.replace(NUMBER, '…'), detail].filter(Boolean).join(' ');
    return { symptom: { ...example.symptom, heading }, sightings, students };
  });
}

/** Two bugs at one line look like one. They are two if others have each alone, and the two leave nothing unexplained. */
function takenApart(drafts: Draft[]): Draft[] {
  const answers = drafts.filter(({ symptom }) => !symptom.isSlip);
  const signsOf = ({ symptom }: Draft) => symptom.signs;
  const wholes = new Map<string, Draft[]>();
  const apart = new Set<Draft>();
  for (const draft of answers.toSorted((a, b) => signsOf(a).length - signsOf(b).length)) {
    const left = new Set(signsOf(draft));
    const fitting = [...left].flatMap((sign) => wholes.get(sign) ?? []);
    const parts = fitting
      .sort((a, b) => b.students.size - a.students.size)
      .filter(
        (each) => signsOf(each).every((sign) => left.has(sign)) && signsOf(each).every((sign) => left.delete(sign)),
      );
    // The same wrong answer in two cases is no sign of two bugs.
    const ids = parts.flatMap(({ sightings }) => [...new Set(sightings.map(({ symptom }) => symptom.id))]);
    if (left.size > 0 || new Set(ids).size < ids.length) {
      const { sign } = draft.symptom;
      wholes.set(sign, [...(wholes.get(sign) ?? []), draft]);
      continue;
    }
    apart.add(draft);
    for (const part of parts) {
      const own = draft.sightings.filter(({ symptom }) => signsOf(part).includes(symptom.sign));
      part.sightings = part.sightings.concat(own);
      for (const { index } of own) part.students.add(index);
    }
  }
  return drafts.filter((draft) => !apart.has(draft));
}

/** One slip looks different on other lines. It is known by its shape, and by being made by the same students. */
function merged(drafts: Draft[]): Draft[] {
  // Lines too many have no shape in common, so only the very same students join them.
  const isExtra = ({ symptom }: Draft) => symptom.facts[0] === 'line' && symptom.line === undefined;
  const takesIn = (large: Draft, small: Draft) =>
    large.symptom.isSlip &&
    small.symptom.isSlip &&
    (large.symptom.shapes.some((shape) => small.symptom.shapes.includes(shape)) ||
      (isExtra(large) && isExtra(small) && large.students.size === small.students.size)) &&
    [...small.students].every((index) => large.students.has(index));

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
