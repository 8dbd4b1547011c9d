import { describe, expect, test } from 'vitest';
import { standsFor } from '../../src/languages/unit-tests.ts';
import { scoreCase } from '../../src/results/score.ts';
import { partIdentities, specHash } from '../../src/spec/fingerprint.ts';
import { loadSpec } from '../../src/spec/load.ts';
import { folder } from '../support/nim.js';

const load = (keys, top) =>
  loadSpec(
    `${folder({ 'spec.yaml': { ...top, cases: [{ name: 'x', unittest: 't.py', ...keys }] }, 't.py': 'import unittest\n' })}/spec.yaml`,
  );

describe('the points of a case', () => {
  test.each([
    [{}, { points: 3, credit: 'whole' }, [10, 'parts', { a: 1, b: 9 }]],
    [{ points: 5 }, {}, [5, 'parts', { a: 0.5, b: 4.5 }]],
    [{ points: 0, credit: 'whole' }, {}, [0, 'whole', { a: 0, b: 0 }]],
  ])('with %j, and %j at the top', (keys, top, expected) => {
    const [{ points, credit, partPoints }] = load({ tests: { a: 1, b: 9 }, ...keys }, top).cases;
    expect([points, credit, partPoints]).toEqual(expected);
  });

  test.each([
    [{ tests: { a: -1 } }, 'Write a number that is 0 or more'],
    [{ tests: {} }, 'This is empty. Name a test'],
    [{ tests: { a: 0 }, points: 2 }, 'Every test here is worth 0'],
  ])('%j is a mistake', (keys, message) => expect(() => load(keys)).toThrow(message));

  test('other points change the scores, and leave the runs and the decisions on them', () => {
    const specs = [load({ tests: { a: 1, b: 9 } }), load({ tests: { a: 9, b: 1 } })];
    expect(partIdentities(specs[0])).toEqual(partIdentities(specs[1]));
    expect(specHash(specs[0])).not.toBe(specHash(specs[1]));
  });
});

test.each([
  ['test_a', 'T.test_a', true],
  ['tests/test_lab.py::T::test_a', 'T::test_a[1.5]', true],
  ['test_lab.T.test_a', 'T.test_a', true],
  ['adds', 'LabTest.adds()', true],
  ['test_a[1]', 'T::test_a[1]', true],
  ['test_a[1]', 'test_a[2]', false],
  ['U.test_a', 'T.test_a', false],
  ['test_a', 'test_ab', false],
])('%s stands for %s: %s', (listed, reported, expected) => expect(standsFor(listed, reported)).toBe(expected));

test('each test that passes earns its own points', () => {
  const [worth] = load({ tests: { a: 1, b: 9 } }).cases;
  const parts = [
    { name: 'a', passed: false },
    { name: 'b', passed: true },
  ];
  expect(scoreCase({ name: 'x', verdict: 'wrong-output', parts }, worth)).toMatchObject({
    score: 9,
    maxScore: 10,
    parts: [
      { score: 0, maxScore: 1 },
      { score: 9, maxScore: 9 },
    ],
  });
});
