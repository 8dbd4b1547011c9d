// One decision credits a whole group, so a group must be one bug, and one bug one group.
import { describe, expect, test } from 'vitest';
import { ownSymptoms, symptomOf } from '../../../src/results/mistakes/own.ts';
import { creditGroup } from '../../../src/review/decide/credits.ts';
import { Course, parrot, parrotSpec, saying } from '../../support/course.js';
import { need } from '../../support/needs.js';
import { read } from '../../support/nim.js';

async function graded(spec, work, more = {}) {
  const files = Object.entries(work).map(([id, text]) => [`class/${id}/${spec.submission.files[0]}`, text]);
  const course = new Course({ 'spec.yaml': spec, ...Object.fromEntries(files), ...more });
  await course.grade();
  return course;
}
const mistakesIn = (course) => JSON.parse(read(course.out, 'results.json')).mistakes;
const membersIn = (course) =>
  mistakesIn(course)
    .map(({ students }) => students.toSorted().join(' '))
    .sort();
const credit = (text, percent) => (desk) =>
  creditGroup(
    desk.groups.find(({ heading }) => heading.includes(text)),
    percent && { percent, comment: '' },
  )(desk);
const piped = (pairs) =>
  Object.entries(pairs).map(([input, said]) => ({
    name: `with ${input}`,
    io: 'pipe',
    input: [input],
    expect: `${said}\n`,
  }));

describe('groups', () => {
  test.for(['whole', 'parts'])('under `contains` go by what was printed instead, with credit: %s', async (credit) => {
    const says = (text, prompt = 'Number: ') => `printf "${prompt}"; read n; ${text && `echo "${text}"`}\n`;
    const cases = [{ name: 'six', input: [6], contains: ['Total: 12'], credit }];
    const course = await graded(parrotSpec(cases), {
      right: says('Total: 12'),
      value: says('Total: 36'),
      'value-too': says('With $n, your Total: 36', 'Type 1 number: '),
      other: says('Total: 18'),
      typo: says('Totl: 12'),
      nothing: says(''),
    });
    expect(membersIn(course)).toEqual(['nothing', 'other', 'typo', 'value value-too']);
    expect(mistakesIn(course)[0]).toEqual({
      id: expect.stringMatching(/^m[\w-]+$/),
      description: expect.stringContaining('It has "Total: 36".'),
      students: ['value', 'value-too'],
    });
  });

  test('one overflow of a char is one, whatever the letter', async (context) => {
    need(context, 'gcc');
    const shifted = (type) =>
      `#include <stdio.h>\nint main(void) { ${type} c = getchar(); c += 20; if (c > 'z') c -= 26; printf("Code: %c\\n", c); }\n`;
    const cases = piped(Object.fromEntries([...'atuvwxyz'].map((each, at) => [each, `Code: ${'unopqrst'[at]}`])));
    const submission = { files: ['main.c'], build: 'gcc main.c -o main', run: './main' };
    const work = { ann: shifted('signed char'), bob: `\n${shifted('signed char')}`, cy: shifted('int') };
    const course = await graded({ submission, cases }, work);
    expect(membersIn(course)).toEqual(['ann bob']);
    await course.decide(credit('', 100));
    expect(await course.totals()).toEqual({ ann: 8, bob: 8, cy: 8 });
  });

  test("one function's bug is one in calls and tests, and two functions' are two", async () => {
    const lab = (square, cube) => `def square(n):\n    return ${square}\ndef cube(n):\n    return ${cube}\n`;
    const cases = [
      { name: 'small', calls: '>>> square(3)\n=> 9\n>>> cube(2)\n=> 8\n' },
      { name: 'large', calls: '>>> square(10)\n=> 100\n' },
      { name: 'tests', unittest: 'checks.py' },
    ];
    const checks =
      'import unittest, lab\nclass T(unittest.TestCase):\n  def test_square_of_five(self):\n    self.assertEqual(lab.square(5), 25)\n';
    const work = { ann: lab('n * 2', 'n ** 3'), bob: lab('n + n', 'n * 3'), cy: lab('n + 3', 'n ** 3') };
    const course = await graded({ submission: { files: ['lab.py'] }, cases }, work, { 'checks.py': checks });
    // square(3) is 6 for cy too.
    expect(membersIn(course)).toEqual(['ann bob', 'bob', 'cy']);
  });

  test('an extra line hides no other mistake, and its credit covers none', async () => {
    const says = (first, value) => `read n; ${first}; echo "Double: $((${value}))"\n`;
    const course = await graded(parrotSpec(piped({ 3: 'Double: 6', 5: 'Double: 10' })), {
      extra: says('echo Welcome', 'n * 2'),
      both: says('echo Welcome', 'n * n'),
      squares: says(':', 'n * n'),
      debugs: says('[ $n = 3 ] && echo small || echo large', 'n * 2'),
      unique: says('echo Welcome', 'n + 1'),
    });
    expect(membersIn(course)).toEqual(['both extra unique', 'both squares', 'debugs', 'unique']);
    expect(mistakesIn(course).at(-1).description).toBe('The program printed "4" where "6" was expected.');
    await course.decide(credit('Welcome', 100));
    expect(await course.totals()).toEqual({ extra: 2, both: 1, squares: 0, debugs: 0, unique: 1 });
  });

  test('a full stop too many, or small letters, is one slip on any line', async () => {
    const course = await graded(parrotSpec(piped({ 1: 'Positive', 0: 'Zero' })), {
      stops: parrot({ 1: 'Positive.', 0: 'Zero.' }),
      small: parrot({ 1: 'positive', 0: 'zero' }),
    });
    expect(membersIn(course)).toEqual(['small', 'stops']);
  });

  test('the same wrong answer is one bug only in the same cases, and not where it is the only answer', async () => {
    const [prime, not] = ['It is prime', 'It is not prime'];
    const answers = { 2: prime, 3: prime, 7: prime, 9: not, 11: prime };
    const wrongAt = (inputs, version) =>
      parrot({ ...answers, ...Object.fromEntries(inputs.map((each) => [each, not])) }, version);
    const course = await graded(parrotSpec(piped(answers)), {
      two: wrongAt([2]),
      'two-too': wrongAt([2], 1),
      three: wrongAt([3]),
      small: wrongAt([2, 3]),
      never: wrongAt([2, 3, 7, 11]),
      'never-either': wrongAt([2, 3, 7, 11], 1),
    });
    expect(membersIn(course)).toEqual(['never', 'never-either', 'small', 'three', 'two two-too']);
  });
});

describe('a credit', () => {
  const CASES = [saying('one', 'apple', 4), saying('two', 'pear', 4)];
  const WORK = { ann: parrot({ apple: 'grape', pear: 'plum' }), bob: parrot({ apple: 'grape', pear: 'lime' }) };

  test('that was stored for a symptom alone keeps its points, and each group can change its own', async () => {
    const course = await graded(parrotSpec(CASES), WORK);
    const [{ fullId }] = ownSymptoms((await course.desk()).all.results[0]);
    // As output folders hold it.
    const id = 'mkhwm5bgp4c87';
    expect(symptomOf(fullId)).toBe(id);
    course.write({
      'nim-results/mistakes.csv': `mistake,credit,comment,description\n${id},50%,,\n`,
      'nim-results/overrides.csv': `student,item,value,comment,source\n${['ann', 'bob'].map((each) => `${each},one,back 50%,,mistake: ${id}\n`).join('')}`,
    });
    expect(await course.totals()).toEqual({ ann: 2, bob: 2 });
    expect(await course.grade('class', '--fresh')).toEqual({ ann: 2, bob: 2 });
    await course.decide((desk) => creditGroup(desk.groups[0], { percent: 100, comment: '' })(desk));
    expect(await course.totals()).toEqual({ ann: 8, bob: 2 });
    await course.decide((desk) => creditGroup(desk.groups[0])(desk));
    expect(await course.totals()).toEqual({ ann: 0, bob: 2 });
  });

  test('stays when the cases change what its mistake is known by, and is offered to later work', async () => {
    const course = await graded(parrotSpec(CASES), { ann: WORK.ann });
    await course.decide(credit('grape', 50));
    course.write({
      'spec.yaml': parrotSpec([{ ...CASES[0], name: 'first' }, CASES[1], saying('three', 'fig', 1)]),
      'class/cy/main.sh': `${WORK.ann}\n`,
    });
    expect(await course.grade()).toEqual({ ann: 5, cy: null });
    expect(await course.holds('cy')).toContain('same-mistake');
  });
});
