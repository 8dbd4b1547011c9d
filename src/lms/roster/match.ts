// Finds a download's students on a roster. Only an id, a login or an alias is sure. A name gives a guess, which is asked about.

import { looseId } from '../../base/csv/cells.ts';
import { groupByEach } from '../../base/group-by.ts';
import type { Enrolment, Person } from '../../base/person.ts';
import type { Claim, Student } from '../download/layout.ts';
import { matchStudents } from '../gradebook/match-students.ts';
import { holdsName, spellings } from '../gradebook/names.ts';
import { systemOf } from '../systems/index.ts';
import type { Member, Roster } from './read.ts';

interface Enrolled extends Student {
  layout?: string | undefined;
  section?: string | undefined;
  roster?: Enrolment | undefined;
}

interface Match {
  members: Member[];
  isSure: boolean;
  isGroup?: boolean;
}

/** The students under their real names, or with no roster under those of their download. `absent` have handed in nothing. */
export function enrol<Each extends Enrolled>(given: readonly Each[], roster: Roster | undefined) {
  const students = given.map((each) => ({
    ...each,
    ...(each.inDownload && { aliases: undefined, ...each.inDownload }),
    inDownload: undefined,
    section: undefined,
    roster: undefined,
  }));
  if (!roster) return { students, absent: undefined };
  const matches = matchAll(students, roster);
  const claims = groupByEach(matches, ({ members }) => members);
  const enrolled = students.map((student, index): Each => {
    const match = matches[index] as Match;
    const { members, isSure, isGroup } = match;
    const isContested = members.some((member) =>
      claims.get(member)?.some((other) => other !== match && (other.isSure || !isSure)),
    );
    const [member, ...others] = members;
    const guess = members.map(personOf);
    if (!member || isContested || (others.length > 0 && !isGroup)) return { ...student, roster: { ids: [], guess } };
    const { name, aliases } = student;
    const known = { name: member.name, aliases: [...new Set([...(aliases ?? []), ...member.schoolIds])] };
    return {
      ...student,
      ...(!isGroup && known),
      inDownload: { name, aliases },
      section: [...new Set(members.flatMap(({ section }) => section ?? []))].join(', ') || undefined,
      roster: { ids: members.map(({ id }) => id), guess: isSure ? undefined : guess },
    };
  });
  const present = new Set(enrolled.flatMap((each) => each.roster?.ids ?? []));
  return { students: enrolled, absent: roster.members.filter(({ id }) => !present.has(id)).map(personOf) };
}

/** Work that comes under an alias which several share is each one's. */
export function withTeams(claims: (Claim | undefined)[], { members }: Roster): (Claim | undefined)[] {
  const byAlias = groupByEach(members, ({ aliases }) => new Set(aliases.map(looseId)));
  const membersOf = (student: Student): Student[] => {
    const team = [student.id, ...(student.aliases ?? [])]
      .map((name) => byAlias.get(looseId(name)) ?? [])
      .find(({ length }) => length > 1);
    return team?.map(({ id, name, schoolIds }) => ({ id: schoolIds[0] ?? id, name, late: student.late })) ?? [student];
  };
  return claims.map((claim) => claim && { ...claim, students: claim.students.flatMap(membersOf) });
}

export function personOf({ id, name, section }: Person): Person {
  return { id, name, section };
}

function matchAll(students: readonly Enrolled[], { members, gradebook }: Roster): Match[] {
  const index = (keysOf: (member: Member) => string[]) => {
    const byKey = groupByEach(members, keysOf);
    return (keys: string[]) => [...new Set(keys.flatMap((key) => byKey.get(key) ?? []))];
  };
  const byAlias = index(({ aliases }) => aliases.map(looseId));
  // An email address also stands for the login in it.
  const byId = index(({ schoolIds }) => schoolIds.flatMap((id) => [id, id.replace(/@.*/, '')]).map(looseId));
  const byName = index(({ name }) => spellings(name));
  const byRow = new Map(members.map((member) => [member.row, member]));
  const withLayouts = students.map((each) => ({ ...each, layout: each.layout ?? 'plain' }));
  const inGradebook = gradebook && matchStudents(withLayouts, gradebook.format, gradebook.sheet);

  return withLayouts.map((student): Match => {
    const { id, name, aliases = [], layout } = student;
    const { rows = [], by = 'name' } = inGradebook?.get(student) ?? {};
    const isOwnId = systemOf(layout).ids === 'own';
    const withId = gradebook && isOwnId ? [] : byId([looseId(id)]);
    const agrees = (member: Member) => holdsName(name, member.name) || holdsName(member.name, name) || name === id;
    const tries: Match[] = [
      { members: byAlias([id, name, ...aliases].map(looseId)), isSure: true },
      {
        members: by === 'name' ? [] : rows.flatMap((row) => byRow.get(row) ?? []),
        isSure: true,
        isGroup: by === 'group',
      },
      { members: byId(aliases.map(looseId)), isSure: true },
      // An LMS's own number may equal somebody else's at the school.
      { members: withId.filter((member) => !isOwnId || agrees(member)), isSure: true },
      { members: byName(spellings(name)), isSure: false },
      { members: withId, isSure: false },
    ];
    return tries.find((each) => each.members.length > 0) ?? { members: [], isSure: false };
  });
}
