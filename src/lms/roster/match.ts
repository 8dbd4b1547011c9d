// Finds a download's students on a roster. Only an id, a login or an alias is sure. A name gives a guess, which is asked about.

import { looseId } from '../../base/csv/cells.ts';
import { groupByEach } from '../../base/group-by.ts';
import type { Enrolment, Person } from '../../base/person.ts';
import { byIds, byNames, bySchoolIds } from '../directory.ts';
import type { Claim, Item, Student } from '../download/layout.ts';
import { matchStudents } from '../gradebook/match-students.ts';
import { sharesName } from '../names.ts';
import { systemOf } from '../systems/index.ts';
import type { Member, Roster } from './read.ts';

interface Enrolled extends Student {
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

/**
 * Work that comes under an alias which several share is each one's. Decisions go by ids, so those who were graded `before`
 * keep theirs, also one who is left alone in a team.
 */
export function withTeams(
  items: readonly Item[],
  claims: (Claim | undefined)[],
  { members }: Roster,
  before: readonly Student[],
): (Claim | undefined)[] {
  const withAlias = byIds(members, ({ aliases }) => aliases);
  const taken = new Set(claims.flatMap((claim) => claim?.students.map(({ id }) => looseId(id)) ?? []));
  const membersOf = (student: Student, team: string): Student[] => {
    const known = before.filter((each) => each.team === team);
    const found = [student.id, ...(student.aliases ?? [])]
      .map((name) => withAlias(name))
      .find(({ length }) => length > (known.length > 0 ? 0 : 1));
    const memberOf = ({ id, name, schoolIds }: Member): Student => {
      const [login = id] = schoolIds;
      const isThem = (each: Student) => [each.id, ...(each.aliases ?? [])].some((other) => schoolIds.includes(other));
      const own = known.find(isThem)?.id ?? login;
      // Someone who also has work of their own is asked about, and the two are not put together.
      const free = taken.has(looseId(own)) ? `${student.id}/${own}` : own;
      taken.add(looseId(free));
      return { id: free, name, late: student.late, aliases: [login], team };
    };
    return found?.map(memberOf) ?? [student];
  };
  return claims.map((claim, index) => {
    const [student, ...others] = claim?.students ?? [];
    return student && others.length === 0
      ? { ...claim, students: membersOf(student, items[index]?.name ?? '') }
      : claim;
  });
}

export function personOf({ id, name, section }: Person): Person {
  return { id, name, section };
}

function matchAll(students: readonly Enrolled[], { members, gradebook }: Roster): Match[] {
  const withAlias = byIds(members, ({ aliases }) => aliases);
  const withSchoolId = bySchoolIds(members, ({ schoolIds }) => schoolIds);
  const withName = byNames(members, ({ name }) => name);
  const byRow = new Map(members.map((member) => [member.row, member]));
  const inGradebook = gradebook && matchStudents(students, gradebook.format, gradebook.sheet);

  return students.map((student): Match => {
    const { id, name, aliases = [], layout } = student;
    const { rows = [], by = 'name' } = inGradebook?.get(student) ?? {};
    const isOwnId = systemOf(layout).ids === 'own';
    const withId = gradebook && isOwnId ? [] : withSchoolId(id);
    const agrees = (member: Member) => sharesName(name, member.name) || name === id;
    const tries: Match[] = [
      { members: withAlias(id, name, ...aliases), isSure: true },
      {
        members: by === 'name' ? [] : rows.flatMap((row) => byRow.get(row) ?? []),
        isSure: true,
        isGroup: by === 'group',
      },
      { members: withSchoolId(...aliases), isSure: true },
      // An LMS's own number may equal somebody else's at the school.
      { members: withId.filter((member) => !isOwnId || agrees(member)), isSure: true },
      { members: withName(name), isSure: false },
      { members: withId, isSure: false },
    ];
    const [first = { members: [], isSure: false }, ...others] = tries.filter((each) => each.members.length > 0);
    // One student's alias may be another's id.
    const isDisputed = others.some(
      (other) => other.isSure && other.members.some((each) => !first.members.includes(each)),
    );
    return isDisputed ? { ...first, isSure: false } : first;
  });
}
