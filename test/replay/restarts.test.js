import { expect, test } from 'vitest';
import { gradeModule, signs } from '../support/functions.js';

const lab = (afterSaving) => `import os
def save():
    with open("out.txt", "w") as file:
        file.write("saved\\n")
    ${afterSaving}
def one():
    return 1
`;

test('a call that fails costs one part, whether it expects nothing or has written a file', async () => {
  const run = await gradeModule(
    'lab.py',
    { right: lab('return 0'), exits: lab('os._exit(0)'), raises: lab('1 / 0') },
    {
      points: 6,
      cases: [
        { name: 'set-up', calls: '>>> saved = save()\n>>> one()\n=> 1\n>>> one() + 1\n=> 2\n' },
        { name: 'file', calls: '>>> save()\n=> 0\n>>> one()\n=> 1\n', writes: { 'out.txt': 'saved\n' } },
      ],
    },
  );
  expect(signs(run)).toEqual({ right: '++ +++', exits: '+- -++', raises: '+- -++' });
  const [setUp, file] = run.students.raises.cases;
  expect([setUp.score, file.score]).toEqual([3, 4]);
  expect(setUp.parts[1].message).toContain('ZeroDivisionError');
});
