import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judge } from '../../src/judge/judge.ts';
import { caseWith, runWith, specWith } from '../support/cases.js';

const outcomeOf = (keys, output, rest) => judge(caseWith(keys), runWith(output, rest));

test.each([
  ['Total: {{number}}', 'The Total : -3.5 today', true],
  ['Total: {{number}}', 'SubTotal: 3', false],
  ['Total: {{number}}', 'Total: none', false],
  ['{{number}} items', '1,234 items', true],
  ['{{number}} {{number}}', '12', false],
  ['{{number}},{{number}}', '100,200', true],
  ['ID{{number}}', 'ID42', true],
  ['Total{{any}}42', 'Total is 142, or 42', true],
  ['Total{{any}}42', 'Total is 142', false],
  ['Total{{any}}42', 'Total is -42', false],
  ['Total{{any}}42', 'Total is 42.5', false],
  ['Total {{any}} 42', 'Total\n42', false],
  ['Total {{any}} 42', 'Total 1\nTotal of 42', true],
  ['a {{any}} cat', 'a bobcat', false],
  ['a {{any}} cat', 'a bobcat cat', true],
  ['file{{any}}.txt', 'saved file12.txt', true],
  ['start\n{{lines}}\nend', 'start\n1\n2\nend', true],
  ['start\n{{lines}}\nend', 'end\nstart', false],
  ['{{/ell/}}', 'Hello', true],
  ['{{/hello/}}', 'Hello', false],
  ['{{/(?i)hello/}}', 'Hello', true],
  ['{{/a.b/}}', 'a\nb', false],
  ['{{/(?s)a.*b/}}', 'a\n\nb', true],
  ['{{/a\\nb/}}', 'xa\nby', true],
  ['{{/^b$/}}', 'a\nb\nc', true],
  ['{{/^b$/}}', 'a\nb  \nc', true],
  ['{{/^b$/}}', 'a\nb  \nc', false, { spaces: 'exact' }],
  ['{{/Name: /}}', 'Name: \n', true],
  ['{{/\\Ab/}}', 'a\nb', false],
  ['{{/(?-m)^b/}}', 'a\nb', false],
  ['{{/b\\n\\z/}}', 'a\nb\n', true],
  ['3.14{{/\\d*/}}', 'pi=3.14159', true],
  ['{{/x|y/}} 5', 'x 55', false],
  ['TOTAL {{number}}', 'total 3', true, { 'letter-case': 'ignore' }],
  ['mean {{any}} 2.5', 'mean of 7 is 2.51', true, { tolerance: 0.1 }],
  ['mean {{any}} 2.5', 'mean of 7 is 2.7', false, { tolerance: 0.1 }],
  ['{{=a}} is {{=a}}', 'x is y, z is z', true],
  ['{{=a}} is {{=a}}', 'xz is z', false],
  ['Dear {{name}}', 'Dear {{name}},', true],
  ['{{#if a}}{{/if}}', '{{#if a}}{{/if}}', true],
  ['{{1, 2}, {3}}', '{{1,2},{3}}', true],
  ['{{"{{"}}any}}', '{{any}}', true],
  ['{{"{{"}}any}}', 'other', false],
])('%j in %j: %s', (value, output, isThere, compare) => {
  expect(outcomeOf({ contains: [value], compare }, output).verdict === 'passed').toBe(isThere);
  expect(outcomeOf({ lacks: [value], compare }, output).verdict === 'passed').toBe(!isThere);
});

test.each([
  [['a', '{{/\\d+/}}', 'b'], 'a 12 b', {}, true],
  [['a', '{{/\\d+/}}', 'b'], '12 a b', {}, false],
  [['a', '{{/^b/}}'], 'a b', {}, false],
  [['{{number}}', '{{number}}'], '12', {}, false],
  [['id {{=a}}', 'again {{=a}}'], 'id x7\nagain x7', {}, true],
  [['id {{=a}}', 'again {{=a}}'], 'id x7\nagain x8', {}, false],
  [['a', 'a {{number}}'], 'a 1 a', { 'line-order': 'ignore' }, true],
  [['5', '{{number}}'], '5', { 'line-order': 'ignore' }, false],
])('%j in %j, each in a place of its own', (contains, output, compare, passes) => {
  expect(outcomeOf({ contains, compare }, output).verdict === 'passed').toBe(passes);
});

test('typed input is not searched, and a failure names the line', () => {
  const typed = [{ text: '42', line: 1, column: 3 }];
  expect(outcomeOf({ input: [42], contains: '{{number}}' }, 'N? 42\n', { typed }).mismatch.diagnosis).toBe(
    `The program's output should hold something that fits "{{number}}", but does not.`,
  );
  expect(outcomeOf({ lacks: '{{/b\\nc/}}' }, 'a\nab\nc\n').mismatch.diagnosis).toMatch(/in line 2: "ab"\.$/);
  expect(outcomeOf({ lacks: 'a {{number}}' }, 'a\n1\n').verdict).toBe('passed');
});

test('a value that is missing costs only its own part', () => {
  const { parts } = outcomeOf({ credit: 'parts', contains: ['{{/^z/}}', 'a', 'b {{number}}'] }, 'a\nb 1\nz\n');
  expect(parts.map(({ passed }) => passed)).toEqual([false, true, true]);
});

test('a regular expression is found just where JavaScript finds it', () => {
  const text = (...pieces) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((all) => all.join(''));
  const testCase = caseWith({ contains: 'a', compare: { spaces: 'exact' } });
  const agrees = fc.property(
    text('a', 'b+', '.', '\\s*', '\\n', '^', '$', '(a|1)'),
    text('a', 'b', '1', ' ', '\n'),
    (source, output) => {
      const { verdict } = judge({ ...testCase, contains: [`{{/${source}/}}`] }, runWith(output));
      expect(verdict === 'passed').toBe(new RegExp(source, 'm').test(output));
    },
  );
  fc.assert(agrees, { seed: 1, numRuns: 400 });
});

test('output made to stall a search gets a verdict, or an error that costs nothing', () => {
  const output = `${'a'.repeat(20_000)}!\n`;
  expect(outcomeOf({ contains: '{{/^(a+)+$/}}' }, output).verdict).toBe('wrong-output');
  const costly = (rest) => outcomeOf({ contains: '{{/(a?){1000}b/}}' }, output.repeat(10), rest).verdict;
  expect([costly(), costly({ ending: { kind: 'too-much-output' } })]).toEqual(['error', 'too-much-output']);
});

test('a regular expression that does not compile is a mistake in the spec', () => {
  expect(() => specWith({ lacks: ['a', '{{/(?=x)/}}'] })).toThrow(
    /1 mistake:\nspec.yaml:5:\d+: .* is not a valid pattern/,
  );
});

test.each([
  [['{{/a.*/}}', 'b 2'], 'a 1 b 2', true],
  [['{{/(?s)a.*1/}}', 'b', '1'], 'x a\n1 b 1', true],
  [['a {{/.+/}} {{number}}', 'b 2'], 'a x 1 b 2', true],
  [['{{/a.*/}}{{any}}b 2'], 'a 1 b 2', true],
  [['{{/a.*$/}}', 'b 2'], 'a 1 b 2', false],
  [['{{/a.*2/}}', 'b'], 'a 1 b 2', false],
  [['{{/\\d+/}}', '{{/\\d+/}}'], '123', false],
])('a regular expression leaves whole tokens for what follows: %j in %j', (contains, output, passes) => {
  expect(outcomeOf({ contains }, `${output}\n`).verdict === 'passed').toBe(passes);
});
