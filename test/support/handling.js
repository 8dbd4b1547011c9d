import { inClass, scores } from './classes.js';
import { folder, grade } from './nim.js';

export const CASES = [{ name: 'a', input: ['é'], expect: 'Name? é\nHi é\n' }];

/** Grades, in the sandbox, a class whose programs must greet a name with an accent. */
export const gradeAll = async (submission, files) => {
  const cwd = folder({ 'spec.yaml': { submission, cases: CASES }, ...inClass(files) });
  const run = await grade(cwd);
  return { ...run, cwd, scores: scores(run) };
};
