import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { filledReport } from '../../../src/export/reports.ts';
import { fillGradebook } from '../../support/gradebooks.js';
import { folder } from '../../support/nim.js';

/** `grades` are `[id, name, points, aliases]`. `cells` is the filled column, from the top. */
function fill(layout, lines, grades, options) {
  const path = join(folder({ 'book.csv': `${lines.join('\n')}\n` }), 'book.csv');
  const students = grades.map(([id, name, points, aliases]) => ({ id, name, points, aliases, layout, late: false }));
  const filled = fillGradebook(path, students, { assignment: 'Lab 3', maxScore: 20, ...options });
  const [header, ...rows] = parse(filled.bytes);
  const column = header.findIndex((title) => title === filled.column || title.startsWith(`${filled.column} `));
  const reasons = filled.unplaced.map(({ grade, reason }) => `${grade.name}: ${reason}`);
  return { cells: rows.map((row) => row[column]), reasons, report: filledReport(filled, 'out.csv') };
}

const WORKSHEETS = {
  English: ['Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed', 'Participant ', 'Yes', 'No'],
  German: ['ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Änderbar', 'Teilnehmer/in', 'Ja', 'Nein'],
  Chinese: ['标识符,全名,状态,群组,成绩,最高成绩,可以更改', '参与者', '是', '否'],
};

describe.each(Object.keys(WORKSHEETS))('a Moodle worksheet in %s', (language) => {
  const [header, participant, yes, no] = WORKSHEETS[language];
  const row = (number, name, group, range = '20.00', open = yes) =>
    `${participant}${number},${name},-,${group},,${range},${open}`;
  const book = [
    header,
    row(75, 'Ann Ash', 'Team_Red'),
    row(76, 'Bob Bay', 'Team_Red'),
    row(77, 'Cy Cole', 'R&D: Blue'),
    row(78, 'Di Dale', 'Default group'),
  ];

  test("gives each member the group's grade, whoever has the group's number", () => {
    const grades = [
      ['77', 'Team Red', 17],
      ['75', 'Ramp;D Blue', 9],
      ['Default group', 'Default group', 3],
    ];
    const { cells, reasons, report } = fill('moodle', book, grades);
    expect([cells, reasons]).toEqual([['17', '17', '9', '3'], []]);
    expect(report).toContain('Team Red (77): Ann Ash; Bob Bay');
  });

  test('enters nothing for a group that is not in it', () => {
    const { cells, reasons } = fill('moodle', book, [['77', 'Team Gone', 17]]);
    expect(cells).toEqual(['', '', '', '']);
    expect(reasons).toEqual(['Team Gone: no group or participant in the worksheet has this name']);
  });

  test('enters nothing where two groups have one name in a download', () => {
    const twins = [header, row(1, 'Ann Ash', 'A_1'), row(2, 'Bob Bay', 'A 1')];
    expect(fill('moodle', twins, [['2', 'A 1', 17]]).cells).toEqual(['', '']);
    const grades = [
      ['1', 'Team Red', 17],
      ['2', 'Team Red', 9],
    ];
    expect(fill('moodle', book, grades).cells).toEqual(['', '', '', '']);
  });

  test("takes the number of an older release's copy for each member", () => {
    const grades = [
      ['75', 'Team Red-Ann Ash', 17],
      ['76', 'Team Red-Bay Bob', 16],
      ['78', 'Default group-Participant', 3],
    ];
    expect(fill('moodle', book, grades).cells).toEqual(['17', '16', '', '3']);
  });

  test('finds a person whose name has changed, among others', () => {
    const grades = [
      ['75', 'Ann Ash', 1],
      ['76', 'Bob Bay', 2],
      ['77', 'Cy Former', 3],
    ];
    expect(fill('moodle', book, grades).cells).toEqual(['1', '2', '3', '']);
  });

  test('lists a locked member, and a grade over the maximum', () => {
    const locked = book.with(2, row(76, 'Bob Bay', 'Team_Red', '20.00', no));
    const { cells, reasons } = fill('moodle', locked, [
      ['1', 'Team Red', 20],
      ['2', 'RD Blue', 20.5],
    ]);
    expect(cells).toEqual(['20', '', '', '']);
    expect(reasons).toEqual([
      'Bob Bay, of Team Red: the grade is locked or overridden in Moodle',
      'Cy Cole, of RD Blue: 20.5 is over the maximum of 20, so Moodle would skip it',
    ]);
  });

  test('enters no number on a scale', () => {
    const scale = [header.replace('Maximum Grade', 'Scale'), row(75, 'Ann Ash', '1', '"Fail\nPass"')];
    expect(fill('moodle', scale, [['75', 'Ann Ash', 17]])).toMatchObject({
      cells: [''],
      reasons: ['Ann Ash: the assignment is graded on a scale, so Moodle would skip a number'],
    });
  });
});

test("a group's number is no participant's in a worksheet that has lost its groups", () => {
  const book = ['Identifier,Full name,Grade,Maximum Grade', 'Participant 77,Cy Cole,,20.00'];
  expect(fill('moodle', book, [['77', 'Team Red', 17]]).cells).toEqual(['']);
});

test('anonymous Moodle work is found by its number, or by its group', () => {
  const book = ['Tunniste,Tila,Ryhmä,Arviointi,Maksimi', 'Osallistuja 76,-,Red,,20', 'Osallistuja 77,-,Blue,,20'];
  expect(fill('moodle', book, [['77', 'Osallistuja', 17]]).cells).toEqual(['', '17']);
  expect(fill('moodle', book, [['77', 'Red', 17]]).cells).toEqual(['17', '']);
});

describe('a Canvas gradebook', () => {
  const book = [
    'Student,ID,Section,Lab 3 (6604)',
    'Points Possible,,,20',
    '"Ash, Zoë",4821,A,',
    '"Bay, Bob 2",4822,A,',
    '"Cole, Cy",24822,A,N/A',
  ];

  test("enters a group's grade for one member, from whom Canvas takes it", () => {
    const { cells, report } = fill('canvas', book, [['4821', 'teamred', 17]]);
    expect(cells).toEqual(['20', '17', '', 'N/A']);
    expect(report).toMatch(/to the whole group.*\n {2}teamred \(4821\): entered for Ash, Zoë/);
  });

  test("takes a quiz's names, which lack accents and run into the id", () => {
    const { cells, report } = fill('canvas', book, [
      ['4821', 'ash_zo', 21],
      ['24822', 'bay_bob_', 9],
    ]);
    expect(cells).toEqual(['20', '21', '9', 'N/A']);
    expect(report).not.toContain('member');
  });

  test.each([
    ['24822', 'colecy', 'N/A'],
    ['4821', 'anon_4821', 'anonymous'],
    ['4821', 'baybob4822_question', 'quiz question'],
  ])('has nothing entered for %s, %s', (id, name, reason) => {
    expect(fill('canvas', book, [[id, name, 17]])).toMatchObject({
      cells: ['20', '', '', 'N/A'],
      reasons: [expect.stringContaining(reason)],
    });
  });
});

test('a D2L username finds its row, and a grade that D2L may cut is listed', () => {
  const book = ['Username,Lab 3 Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator', '#30418,,#', '#mokafor,,#'];
  const { cells, report } = fill('d2l', book, [['30418', 'Mira Okafor', 21, ['mokafor']]]);
  expect(cells).toEqual(['', '21']);
  expect(report).toMatch(/Over the maximum.*\n {2}Mira Okafor/);
});

test.each([
  'Apellidos,Nombre,Nombre de usuario,ID de estudiante,Total [Puntos totales: hasta 90 Puntuación] |1,TP [Puntos totales: 20 Puntuación] |444848',
  "Nom,Prénom,Nom d'utilisateur,Code étudiant,Total [Total des pts\u00a0: jusqu'à 90 Note] |1,TP [Total des pts\u00a0: 20 Note] |444848",
  'Sukunimi,Etunimi,Tunnus,Numero,Summa [Pisteet: enintään 90] |1,TP [Pisteet: 20] |444848',
])('fills the Blackboard gradebook %s', (header) => {
  const book = [header, 'Ash,Ann,aash,1,,', 'Bay,Bob,ash,2,,'];
  expect(fill('blackboard', book, [['ash', 'ash', 17]]).cells).toEqual(['', '17']);
  expect(fill('canvas', book, [['2', 'ashann', 17]]).cells).toEqual(['17', '']);
});

test.each([
  ['canvas', 'Student,ID,SIS Login ID,Section,Lab 3 (6604),Current Score', 'Ann Ash,7,aash,A,,80'],
  ['moodle', 'Identifier,Full name,Status,Grade,Maximum Grade', 'Participant 7,Ann Ash,-,,20.00'],
  ['d2l', 'OrgDefinedId,Last Name,First Name,Lab 3 Points Grade,End-of-Line Indicator', '#1,Ash,Ann,,#'],
  ['blackboard', 'Last Name,First Name,Username,Lab 3 [Total Pts: 20 Score] |4', 'Ash,Ann,7,'],
])('reads the headers of %s in any letter case and order', (layout, header, row) => {
  for (const title of [header.toLowerCase(), header.toUpperCase()]) {
    for (const order of [(line) => line, (line) => line.split(',').reverse().join(',')]) {
      expect(fill(layout, [order(title), order(row)], [['7', 'Ann Ash', 17]]).cells).toEqual(['17']);
    }
  }
});
