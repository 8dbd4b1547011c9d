import { expect } from 'vitest';
import { folder, grade } from './nim.js';

/**
 * For a spec that says all that is expected. A reference runs twenty more times for each case that a student fails, which
 * costs more than a small class does.
 */
export const NO_REFERENCE = { solution: undefined };

/** Grades students (id → their file, or name → text) against one module, with the first as the solution. */
export async function gradeModule(module, students, keys, { files = {}, flags = [] } = {}) {
  const filesOf = (id, work) =>
    Object.entries(typeof work === 'string' ? { [module]: work } : work).map(([name, text]) => [
      `class/${id}/${name}`,
      text,
    ]);
  const spec = {
    submission: { files: [module] },
    solution: `class/${Object.keys(students)[0]}`,
    credit: 'parts',
    ...keys,
  };
  const cwd = folder({
    'spec.yaml': spec,
    ...files,
    ...Object.fromEntries(Object.entries(students).flatMap(([id, work]) => filesOf(id, work))),
  });
  const run = await grade(cwd, flags);
  expect(run.students, run.stderr).toBeDefined();
  return { ...run, cwd };
}

/** Id → a sign for each part of each case. */
export function signs({ students }) {
  const signsOf = ({ parts, verdict }) => parts?.map(({ passed }) => (passed ? '+' : '-')).join('') ?? verdict;
  return Object.fromEntries(Object.entries(students).map(([id, { cases }]) => [id, cases.map(signsOf).join(' ')]));
}

export function messages({ cases }) {
  return cases.flatMap(({ parts = [] }) => parts.flatMap(({ message }) => message ?? [])).join('\n');
}
