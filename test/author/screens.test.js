import { expect, test } from 'vitest';
import { allNeed } from '../support/needs.js';
import { folder, ROOT, read } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

allNeed('linux', 'python3');

test('--update rewrites screens and steps, and keeps patterns and comments', async () => {
  const source = `cases:
  - name: ticks
    terminal: 40x6
    steps:
      - run: echo job $$ | tee todo.txt
        expect: |
          job {{=id}}
      - run: node ${ROOT}/examples/todo-cli/tick.js todo.txt
        input:
          - screen: | # at first
              Space ticks, Enter saves.
              > [ ] job {{=id}}
          # now tick it
          - keys: [Space]
          - screen: |
              Space ticks, Enter saves.
              > [x] job {{=id}}
          - keys: [Enter]
        expect: |
          0 left.
`;
  const cwd = folder({
    'spec.yaml': source.replaceAll('ticks, Enter', 'or').replace('[x]', '[?]').replace('0 left', 'None'),
  });
  const { exitCode, stdout } = await warmNim(['test', 'spec.yaml', '--update'], { cwd });
  expect([exitCode, read(cwd, 'spec.yaml')], stdout).toEqual([0, source]);
});
