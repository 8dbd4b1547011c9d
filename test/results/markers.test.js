import { expect, test } from 'vitest';
import { markerMeans } from '../../src/results/markers.ts';
import { isInSection, sectionsIn } from '../../src/results/sections.ts';
import { finalise, outcomes, RUBRIC, row } from '../support/outcomes.js';

test('a mark is the person’s who gave its first points, and only marks for one student count', () => {
  const rows = [
    ['*', '100%', 'tess'],
    ['a', '-1', 'una'],
    ['a', '-0.5', 'tess'],
    ['b', '1', 'una'],
    ['c', '2', 'vic'],
    ['d', 'excused', 'vic'],
    ['e', '1.5', undefined],
  ].map(([id, value, by]) => ({ ...row(id, 'Design', value), by }));
  const { results } = finalise(
    [...'abcdef'].map((id) => outcomes(id)),
    RUBRIC,
    rows,
  );
  const markers = [
    { by: 'una', count: 2, mean: 0.75 },
    { by: '', count: 1, mean: 1.5 },
    { by: 'vic', count: 1, mean: 2 },
  ];
  expect(markerMeans(results)).toEqual([{ check: 'Design', points: 2, markers }]);
});

test.each([
  [
    ['Lab A', 'Lab A and Lab B', 'Lab A, Lab B, and Lab C', undefined, 'Lab B'],
    ['Lab A', 'Lab B', 'Lab C'],
  ],
  [
    ['10', '2, 10', '1'],
    ['1', '2', '10'],
  ],
  [
    ['Data and Society 1', 'Data and Society 2', 'Data and Society 1 and Data and Society 2'],
    ['Data and Society 1', 'Data and Society 2'],
  ],
])('%j name the sections %j', (texts, sections) => {
  expect(sectionsIn(texts)).toEqual(sections);
  for (const name of sections) expect(texts.some((text) => isInSection(text, name))).toBe(true);
});

test('a section is matched whole, whatever its capitals', () => {
  const asked = ['lab 10', 'Lab 2', 'Lab 1', 'Lab', '2'];
  expect(asked.filter((name) => isInSection('Lab 10 and Lab 2', name))).toEqual(['lab 10', 'Lab 2']);
});
