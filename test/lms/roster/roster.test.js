import { join } from 'node:path';
import { expect, test } from 'vitest';
import { enrol, personOf } from '../../../src/lms/roster/match.ts';
import { readRoster } from '../../../src/lms/roster/read.ts';
import { folder } from '../../support/nim.js';

const rosterOf = (text) => readRoster(join(folder({ 'roster.csv': text }), 'roster.csv'));
const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7)
    Points Possible,,,,,10
"One, Ann",11,900,aone,Lab A,
"Two, Bo",12,11,btwo,Lab B,
"Student, Test",99,,1f2e,Lab A and Lab B,
`;
const LIST = 'id,name,section,aliases\n900,Ann One,A,ann-gh; a1\n11,Bo Two,B,\n';

test.each([
  ['a list', LIST, ['900', 'Ann One', 'A']],
  [
    'a list from a spreadsheet',
    '\ufeffSpring\r\nID;Name;Section\r\n900;Ann One;A\r\n11;Bo;B\r\n;;\r\n',
    ['900', 'Ann One', 'A'],
  ],
  ['Canvas', CANVAS, ['11', 'One, Ann', 'Lab A']],
  [
    'Classroom',
    'identifier,github_username,github_id,name\n900,ann-gh,5,Ann One\n11,bo,6,\n',
    ['900', 'Ann One', undefined],
  ],
  ['logins', 'username,first_name,last_name,section\nann-gh,Ann,One,A\nbo,Bo,Two,B\n', ['ann-gh', 'Ann One', 'A']],
  [
    'Blackboard',
    'Last Name,First Name,Username,Student ID,Lab [Total Pts: 10 Score] |7\nOne,Ann,aone,900,\nTwo,Bo,btwo,11,\n',
    ['aone', 'Ann One', undefined],
  ],
  [
    'D2L',
    'OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#900,#aone,One,Ann,#\n#11,#btwo,Two,Bo,#\n',
    ['900', 'Ann One', undefined],
  ],
  [
    'Moodle',
    'Identifier,Full name,Email address,Status,Grade\nParticipant 5,Ann One,a@x.test,,\nParticipant 6,Bo Two,b@x.test,,\n',
    ['a@x.test', 'Ann One', undefined],
  ],
])('a roster is read from %s', (_, text, [id, name, section]) => {
  const { members } = rosterOf(text);
  expect([members.length, personOf(members[0])]).toEqual([2, { id, name, section }]);
});

test.each([
  ['name,section\nAnn,A\n', 'has no header that a roster has'],
  ['id,name\n', 'lists nobody'],
  ['id,name\n1,Ann\n01,Bo\n', 'roster.csv:3: The id "01" is on row 2 too.'],
  ['id,name\n,Ann\n', 'roster.csv:2: This row has no id.'],
  ['id,name\n1,One, Ann\n', 'roster.csv:2: This row has more cells than the header.'],
  ['id,name,secton\n1,Ann,A\n', 'roster.csv:1: There is no column "secton". Did you mean "section"?'],
  ['id,name\n9.0E+11,Ann\n', 'A spreadsheet has shortened this id'],
])('%j is refused', (text, message) => {
  expect(() => rosterOf(text)).toThrow(message);
});

test.each([
  ['Canvas, by its own id', CANVAS, 'canvas', '11', 'oneann', ['11'], false],
  ['a login', CANVAS, 'plain', 'AOne', 'AOne', ['11'], false],
  ['an alias', LIST, 'plain', 'ann-gh', 'ann-gh', ['900'], false],
  ['an id that a spreadsheet has shortened', LIST, 'blackboard', '0900', 'A. One', ['900'], false],
  ["an LMS's number that the name bears out", LIST, 'canvas', '11', 'twobo', ['11'], false],
  ["an LMS's number that is another's at the school", LIST, 'canvas', '11', 'oneann', ['900'], true],
  ["an LMS's number alone", LIST, 'canvas', '11', 'threecy', ['11'], true],
  ['an alias that is another’s id', `${LIST}7,Cy,B,11\n`, 'plain', '11', '11', ['7'], true],
  ['a word of an alias that is a name', 'id,name,aliases\n1,A,Ann Lee\n', 'plain', 'lee', 'lee', [], true],
  ["an LMS's number and a short name", 'id,name\n6,William Díaz\n', 'canvas', '6', 'diazbill', ['6'], false],
  ['a name alone', CANVAS, 'moodle', '5', 'Ann One', ['11'], true],
  ['nothing', CANVAS, 'plain', 'cy', 'cy', [], true],
  ['a name that two have', 'id,name\n1,Ann One\n2,Ann One\n', 'moodle', '5', 'Ann One', [], true],
])('a student is matched by %s', (_, text, layout, id, name, ids, isAsked) => {
  const [{ roster }] = enrol([{ id, name, layout }], rosterOf(text)).students;
  expect([roster.ids, roster.guess !== undefined]).toEqual([ids, isAsked]);
});

test('a sure match beats a guess, two sure ones are both asked about, and without the roster all is as it was', () => {
  const roster = rosterOf(LIST);
  const work = (...ids) => ids.map((id) => ({ id, name: id, layout: 'plain' }));
  const idsOf = (given) => enrol(given, roster).students.map((each) => each.roster.ids);
  expect(idsOf(work('a1', 'Ann One'))).toEqual([['900'], []]);
  expect(idsOf(work('a1', '900'))).toEqual([[], []]);
  const { students, absent } = enrol(work('a1'), roster);
  expect([students[0].name, students[0].section, absent.map(({ id }) => id)]).toEqual(['Ann One', 'A', ['11']]);
  expect(enrol(students, undefined).students).toEqual(work('a1'));
});
