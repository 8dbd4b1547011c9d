// A program that comes with a suite may be its solution, or only what students start from. Running it tells which.

import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { type Grader, prepareGrader } from '../grade/grader.ts';
import { referenceProgram } from '../grade/reference/program.ts';
import { replayCases } from '../replay/replay-spec.ts';
import { whatWentWrong } from '../results/explain.ts';
import type { Host } from '../run/host.ts';
import type { Spec } from '../spec/types.ts';

// Classroom allows ten minutes, and a starter may loop for ever.
const LONGEST_TRY_MS = 120_000;

const WITHOUT =
  'The spec has no "solution", so `nim test` needs --submission, and nothing shows that the cases can be passed here.';

/** The first that passes every case, in the sandbox. Where none can be run, it is the first, which `nim grade` will try. */
export async function findSolution(
  candidates: readonly string[],
  specWith: (solution: string) => Spec,
  host: Host,
): Promise<{ solution?: string; note: string }> {
  const failures: string[] = [];
  for (const solution of candidates) {
    const spec = specWith(solution);
    const shown = `The program in ${displayPath(solution)}`;
    const grader = await prepareGrader(spec, host, 'auto').catch(asCause);
    if (typeof grader === 'string') {
      return {
        solution,
        note: `${shown} is taken for the solution, but could not be tried. If it is none, remove "solution". ${grader}`,
      };
    }
    const failure = await firstFailure(grader).catch((error) => `to start. ${asCause(error)}`);
    if (!failure) return { solution, note: `${shown} passes every case, and is the solution.` };
    failures.push(`${shown} fails ${failure}`);
  }
  return { note: `${failures[0] ?? 'No program came with the tests.'} ${WITHOUT}` };
}

function asCause(error: unknown): string {
  if (error instanceof UserError) return error.message.split('\n')[0] ?? '';
  throw error;
}

async function firstFailure(grader: Grader): Promise<string | undefined> {
  const { spec } = grader;
  const program = await referenceProgram(grader);
  for (const each of spec.cases) {
    const limits = {
      ...each.limits,
      timeMs: Math.min(each.limits.timeMs, LONGEST_TRY_MS),
      wallMs: Math.min(each.limits.wallMs, 2 * LONGEST_TRY_MS),
    };
    const [result] = program
      ? (await replayCases({ ...spec, cases: [{ ...each, limits, needs: undefined }] }, program)).cases
      : [];
    if (result?.verdict === 'passed') continue;
    const said = result?.verdict === 'crashed' ? result.log?.trim().split('\n').at(-1) : undefined;
    const sentences = [quote(each.name), result && whatWentWrong(result), said ? `It said ${quote(said)}` : undefined];
    return sentences.flatMap((each) => each?.replace(/(?<![.?!])$/, '.') || []).join(' ');
  }
  return undefined;
}
