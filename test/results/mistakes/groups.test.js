import { beforeAll, expect, test } from 'vitest';
import { groupMistakes } from '../../../src/results/mistakes/groups.ts';
import { folder, grade } from '../../support/nim.js';

const program = ({ prompt = 'Number: ', first = ':', word = 'Double', value = 'n * 2' }) =>
  `printf "${prompt}"; read n; ${first}; echo "${word}: $((${value}))"\n`;
const crash = (error) => `echo "Traceback (most recent call last):"; echo "${error}"; exit 1`;
const CLASS = {
  right: {},
  squares: { value: 'n * n' },
  'squares-too': { value: 'n * n' },
  'squares-and-crashes-earlier': { value: 'n * n', first: `[ $n = 2 ] && { ${crash('IndexError: out of range')}; }` },
  'squares-and-misspells': { value: 'n * n', prompt: 'Please type any integer: ' },
  triples: { value: 'n * 3' },
  'misspells-five': { first: 'w=Double; [ $n = 5 ] && w=Duble', word: '$w' },
  'misspells-seven': { first: 'w=Double; [ $n = 7 ] && w=Duble', word: '$w' },
  concatenates: { first: crash('TypeError: can only concatenate str') },
  'calls-a-list': { first: crash('TypeError: list object is not callable') },
};
let results;

beforeAll(async () => {
  const cases = Object.entries({ two: 2, five: 5, seven: 7 }).map(([name, n]) => ({
    name,
    input: [n],
    expect: `Number: ${n}\nDouble: ${2 * n}\n`,
  }));
  const cwd = folder({
    'spec.yaml': { submission: { files: ['main.sh'], run: 'sh main.sh' }, cases },
    ...Object.fromEntries(Object.entries(CLASS).map(([id, ways]) => [`class/${id}/main.sh`, program(ways)])),
  });
  ({ results } = (await grade(cwd, ['--sandbox', 'none'])).results);
});

const idsOf = ({ members }, all = results) => members.map(({ index }) => all[index].submission.id).sort();
const groupsOf = (id) => groupMistakes(results).filter((group) => idsOf(group).includes(id));

test('no two mistakes have one title', () => {
  const failed = (name, got) => ({
    name,
    verdict: 'wrong-output',
    parts: [{ name: 'f(1)', passed: false, got, message: 'It is wrong.' }],
  });
  const headings = (...students) =>
    groupMistakes(students.map((each) => ({ cases: [each] }))).map((each) => each.heading);
  expect(headings(failed('one', '2'), failed('one', '3'))).toEqual([
    'Kind 1: f(1): It is wrong.',
    'Kind 2: f(1): It is wrong.',
  ]);
  const both = { cases: [failed('one', '2'), failed('two', '3')] };
  expect(groupMistakes([both]).map((each) => each.heading)).toEqual([
    'In one: f(1): It is wrong.',
    'In two: f(1): It is wrong.',
  ]);
});

test('a student is in the group of each mistake that they made, which names every case that it costs', () => {
  const [squares] = groupMistakes(results);
  expect(squares).toMatchObject({
    heading: 'The program printed "25" where "10" was expected.',
    cases: ['five', 'seven'],
  });
  expect(idsOf(squares)).toEqual(['squares', 'squares-and-crashes-earlier', 'squares-and-misspells', 'squares-too']);
  expect(groupsOf('squares-and-crashes-earlier').map(({ cases }) => cases)).toEqual([['five', 'seven'], ['two']]);
  expect(groupsOf('triples').map(({ cases }) => cases)).toEqual([['two', 'five', 'seven']]);
});

test('the mistakes in one case share what it lost', () => {
  const index = results.findIndex(({ submission }) => submission.id === 'squares-and-misspells');
  const shares = groupsOf('squares-and-misspells').map(({ members }) =>
    members.find((member) => member.index === index).losses.map(({ share }) => share),
  );
  expect(shares).toEqual([
    [0.5, 0.5],
    [1, 0.5, 0.5],
  ]);
});

test('the same wrong line in different cases is one mistake, and two errors of one type are two', () => {
  expect(groupsOf('misspells-five').map((group) => idsOf(group))).toEqual([['misspells-five', 'misspells-seven']]);
  expect([...groupsOf('concatenates'), ...groupsOf('calls-a-list')].map(({ heading }) => heading)).toEqual([
    'The program crashed with TypeError: can only concatenate str',
    'The program crashed with TypeError: list object is not callable',
  ]);
});

test('each failed part is a mistake of its own', () => {
  const student = (id, ...failed) => ({
    submission: { id },
    cases: [
      {
        name: 'calls',
        verdict: 'wrong-output',
        typed: [],
        parts: ['square(3)', 'cube(2)'].map((name, index) => ({
          name,
          passed: !failed[index],
          message: failed[index] && `It gave ${failed[index]}.`,
          got: failed[index],
        })),
      },
    ],
  });
  const all = [student('a', '6', '6'), student('b', '6'), student('c', '0')];
  expect(
    groupMistakes(all).map((group) => [group.heading, idsOf(group, all), group.members[0].losses[0].share]),
  ).toEqual([
    ['square(3): It gave 6.', ['a', 'b'], 0.5],
    ['cube(2): It gave 6.', ['a'], 0.5],
    ['square(3): It gave 0.', ['c'], 1],
  ]);
});

test('a later difference is a mistake of its own, unless it always comes with the first', () => {
  const expected = ['Sum: 10', 'Mean: 5', 'Most: 7'];
  const student = (id, ...printed) => {
    const differences = expected
      .map((text, at) => ({ expected: { line: at + 1, text }, actual: { line: at + 1, text: printed[at] } }))
      .filter((pair) => pair.expected.text !== pair.actual.text);
    const mismatch = { in: 'transcript', diagnosis: differences[0].actual.text, differences };
    return { submission: { id }, cases: [{ name: 'only', verdict: 'wrong-output', typed: [], mismatch }] };
  };
  const all = [
    student('sum', 'Sum: 8', 'Mean: 4', 'Most: 7'),
    student('sum-and-most', 'Sum: 8', 'Mean: 4', 'Most: 3'),
    student('mean', 'Sum: 10', 'Mean: 4', 'Most: 7'),
    student('most', 'Sum: 10', 'Mean: 5', 'Most: 3'),
  ];
  expect(Object.fromEntries(groupMistakes(all).map((group) => [group.heading, idsOf(group, all)]))).toEqual({
    'Sum: 8': ['sum', 'sum-and-most'],
    'Most: 3': ['most', 'sum-and-most'],
    'Mean: 4': ['mean'],
  });
});
