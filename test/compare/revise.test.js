import { expect, test } from 'vitest';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { revise } from '../../src/compare/revise.ts';

test.each([
  ['at {{number}} ms\nold\n', 'at 5 ms\nnew\n', 'at {{number}} ms\nnew\n'],
  ['took {{number}} ms for 3 items\n', 'took 9 ms for 4 items\n', 'took {{number}} ms for 4 items\n'],
  ['Created job {{number}}\n', 'Started task 4711\n', 'Started task {{number}}\n'],
  ['Created job {{number}}\n', 'Started 2 tasks as 4711\n', 'Started 2 tasks as {{number}}\n'],
  ['Job {{number}} created\n', 'Task #4711 is in queue 2\n', 'Task #{{number}} is in queue 2\n'],
  ['3 files in {{number}}ms\n', 'Took 0.5s for 3 items\n', 'Took {{number}}s for 3 items\n'],
  ['Created job {{number}}\n', 'No job for v1.2.3\n', 'No job for v1.2.3\n'],
  ['Created job {{=id}}\n', 'Now on to task a8f3.\n', 'Now on to task {{=id}}.\n'],
  ['Made on {{any}}\n', 'The log began 2026-01-02 10:00:01, fine\n', 'The log began {{any}}, fine\n'],
  ['Hello {{any}}, welcome\n', 'Hi there bob, come in\n', 'Hi there {{any}}, come in\n'],
  ['Hello {{any}}\n', 'Access is denied\n', 'Access is denied\n'],
  ['at {{/[0-9a-f]{7}/}} now\n', 'commit 12ab34c is out\n', 'commit {{/[0-9a-f]{7}/}} is out\n'],
  ['add {{/[a-f]+/}}\n', 'add 123\n', 'add 123\n'],
  ['Created job {{number}}\n', 'Hello\nStarted task 4711\n', 'Hello\nStarted task {{number}}\n'],
  ['took {{number}} ms\nTotal 5\n', 'Total 7\n', 'Total 7\n'],
  ['id {{/[a-f]+/}}\n', 'id 123\n', 'id 123\n'],
  ['a\n{{lines}}\nold\nz\n', 'a\n1\n2\nnew\nz\n', 'a\n{{lines}}\nnew\nz\n'],
  ['', '{{any}} {{name}}\n{{lines}}\n\n', '{{"{{"}}any}} {{"{{"}}name}}\n{{"{{"}}lines}}\n'],
])('revises %j by %j', (expected, transcript, revised) => {
  expect(revise(expected, { transcript, typed: [] }, DEFAULT_COMPARE)).toBe(revised);
});
