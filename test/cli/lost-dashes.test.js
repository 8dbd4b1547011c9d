import { Command } from 'commander';
import { expect, test } from 'vitest';
import { define as defineGrade } from '../../src/cli/commands/grade.ts';
import { define as defineInit } from '../../src/cli/commands/init.ts';
import { define as defineTest } from '../../src/cli/commands/test.ts';
import { withLostDashes } from '../../src/cli/lost-dashes.ts';

test.each([
  ['init node a.js', 'init -- node a.js'],
  ['init lab.yaml node --no-warnings a.js', 'init lab.yaml -- node --no-warnings a.js'],
  ['test --case sort --update node a.js', 'test --case sort --update -- node a.js'],
  ['test lab.yaml -- node sort'],
  ['test lab.yaml no-such-spec'],
  ['grade lab.yaml sort'],
])('the `--` that PowerShell drops is put back: %s', (line, expected = line) => {
  const nim = new Command();
  for (const define of [defineGrade, defineInit, defineTest]) {
    define(nim, {});
  }
  const argv = line.split(' ');
  const command = nim.commands.find((each) => each.name() === argv[0]);
  expect(withLostDashes(argv, command).join(' ')).toBe(expected);
});
