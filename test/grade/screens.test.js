import { join } from 'node:path';
import { expect, test } from 'vitest';
import { caseFingerprint, specHash } from '../../src/spec/fingerprint.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { need } from '../support/needs.js';
import { folder, grade, read, verdicts } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const RIGHT = `trap 'echo; echo stopped; exit 3' INT
if [ "$1" = show ]; then cat ~/name link; exit; fi
printf '\\033[2J\\033[H\\033[7mName\\033[m? '; read name
echo "$name" > ~/name; ln -sf ~/name link
`;
const SPEC = {
  solution: 'solution/main.sh',
  submission: { files: ['main.sh'], run: 'sh main.sh' },
  cases: [
    {
      name: 'remembers',
      terminal: '30x5',
      compare: { styles: 'exact' },
      steps: [
        { input: [{ keys: ['Al'] }, { screen: '<inverse>Name</>? Al\n' }, { keys: ['Enter'] }] },
        { args: ['show'], io: 'pipe', expect: 'Al\nAl\n' },
      ],
    },
    { name: 'interrupted', input: [{ keys: ['Ctrl-C'] }], exit: 3, contains: 'stopped', absent: ['link'] },
    {
      name: 'secret',
      hidden: true,
      terminal: '30x5',
      input: [{ keys: ['Zebedee'] }, { screen: 'Name? Zebedee\n' }, ''],
    },
  ],
};
const classOf = () =>
  folder({
    'spec.yaml': SPEC,
    'solution/main.sh': RIGHT,
    'class/right/main.sh': RIGHT,
    'class/right/link': 'left over from their own runs',
    'class/wrong/main.sh': RIGHT.replace('Name', 'Nome').replace('exit 3', 'exit 4'),
  });

test.for(['bubblewrap', 'landlock'])(
  'screens and steps are graded in %s, cached, and shown unless hidden',
  async (sandbox, context) => {
    need(context, 'linux', sandbox);
    const cwd = classOf();
    const { students, stderr } = await grade(cwd, ['--sandbox', sandbox]);
    expect(verdicts(students.right), stderr).toEqual(['passed', 'passed', 'passed']);
    expect(verdicts(students.wrong)).toEqual(['wrong-output', 'crashed', 'wrong-output']);
    const feedback = read(cwd, 'nim-results/feedback/wrong.html');
    for (const text of ['Step 1 of 2', 'Expected screen 1', 'Keys so far']) expect(feedback).toContain(text);
    expect(feedback).not.toContain('Zebedee');
    expect((await grade(cwd, ['--sandbox', sandbox])).students).toEqual(students);
  },
);

test('a student kit has the same cases, and every key and screen counts toward the hashes', async () => {
  const cwd = classOf();
  await warmNim(['export', 'student', 'spec.yaml'], { cwd });
  const prints = ({ cases }) =>
    cases.map((each) =>
      caseFingerprint({
        ...each,
        endOfInput: undefined,
        steps: each.steps?.map((step) => ({ ...step, endOfInput: undefined })),
      }),
    );
  const spec = loadSpec(join(cwd, 'spec.yaml'));
  expect(prints(loadSpec(join(cwd, 'student-kit/spec.yaml')))).toEqual(prints(spec).slice(0, 2));

  for (const [from, to] of [
    ['? Al', '? Bo'],
    ['- Enter', '- Tab'],
    ['Ctrl-C', 'Ctrl-D'],
    ['? Zebedee', '?'],
    ['30x5', '30x6'],
  ]) {
    const other = folder({ 'solution/main.sh': '', 'spec.yaml': read(cwd, 'spec.yaml').replace(from, to) });
    const changed = loadSpec(join(other, 'spec.yaml'));
    expect(specHash(changed), from).not.toBe(specHash(spec));
    expect(prints(changed), from).not.toEqual(prints(spec));
  }
});
