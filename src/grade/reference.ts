import { shellLine } from '../base/shell.ts';
import { UserError } from '../base/user-error.ts';
import { visibleLines } from '../base/visible.ts';
import type { Grader } from './grader.ts';
import { type Program, specProgram } from './program.ts';
import { replayCases, solutionProgram } from './test-spec.ts';

/** A `solution` runs just as the students' work will, sandbox and all. Undefined if the spec has no reference. */
export async function referenceProgram(grader: Grader): Promise<Program | undefined> {
  const { spec, host } = grader;
  if (spec.solution) return solutionProgram(grader, spec.solution);
  return spec.program === undefined ? undefined : specProgram(spec, host);
}

/** A case that the reference fails is the spec's fault, and would cost the whole class its points. */
export async function checkReference(grader: Grader): Promise<void> {
  const { spec } = grader;
  const program = await referenceProgram(grader);
  if (!program) return;
  // A case with its own `run` is about a student's files, which a `program` does not stand for.
  const cases = spec.cases.filter(({ run }) => spec.solution || !run);
  const failed = (await replayCases({ ...spec, cases }, program)).cases.filter(({ verdict }) => verdict !== 'passed');
  if (failed.length === 0) return;
  const lines = failed.slice(0, 10).map(({ name, verdict, mismatch, message, expectedAt }) => {
    const place = expectedAt ? ` (${expectedAt.file}:${expectedAt.line})` : '';
    return `  ${name}: ${verdict}${place}. ${[mismatch?.diagnosis, message].filter(Boolean).join(' ')}`;
  });
  throw new UserError(
    visibleLines(
      [
        'Nobody was graded, because the reference fails its own cases:',
        ...lines,
        `Mend the spec or the reference. For the details: ${shellLine(['nim', 'test', spec.label])}`,
      ].join('\n'),
    ),
  );
}
