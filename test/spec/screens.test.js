import { expect, test } from 'vitest';
import { parseSpec } from '../../src/spec/load.ts';

const load = (lines) => () => parseSpec(`cases:\n  - name: a\n${lines.replace(/^/gm, '    ')}\n`, 'spec.yaml');

test.each([
  [
    'terminal: 9x9\nexit: 0\ninput:\n  - keys: [a, Ctrl-Dwon]',
    '6:19: There is no key "Ctrl-Dwon". Did you mean "Ctrl-Down"?',
  ],
  ['terminal: 9x1\ninput:\n  - screen: |\n      a\n      b', '5:9: This screen has 2 rows, but the terminal is 9x1.'],
  ['terminal: 3x9\ninput:\n  - screen: |\n      a\n      漢字', '7:1: This row of the screen takes 4 columns'],
  ['exit: 0\ninput: [{ keys: [Down] }]', '4:22: Only Ctrl-C and Ctrl-D work here'],
  ['input: [{ screen: a }]', '3:15: A screen needs an emulated terminal.'],
  ['exit: 0\ncompare: { styles: exact }', '4:16: Only an emulated terminal has styles.'],
  ['exit: 0\nterminal: 80x24\nio: pipe', '4:5: A pipe has no screen.'],
  ['exit: 0\nterminal: 9000x24', '4:15: Write columns and rows'],
  ['exit: 0\nsignal: SIGINT', '4:5: This case has "exit" too.'],
  ['expect: a\nsteps: [{ run: ls }]', '3:5: "expect" does not go with "steps". Move it into a step.'],
  ['steps: []', '3:12: This is empty.'],
  ['steps:\n  - stderr: a', '4:9: On a terminal, stderr is part of the transcript.'],
])('%j is a mistake with its line', (lines, message) => {
  expect(load(lines)).toThrow(`has 1 mistake:\nspec.yaml:${message}`);
});

test('patterns and styles take no room on a screen', () => {
  expect(load('terminal: 3x1\ninput:\n  - screen: |\n      {{lines}}\n      <bold>abc</>{{any}}')).not.toThrow();
});
