import { appendFileSync } from 'node:fs';
import { portablePath } from '../base/disk/paths.ts';
import { causeOf } from '../base/user-error.ts';
import { annotations, stepSummary } from '../report/ci/github.ts';
import type { Results } from '../results/types.ts';
import { printWarning } from './print.ts';

/** Annotates the failures, and adds to the step summary. */
export function tellGitHub(results: Results, stream: NodeJS.WriteStream): void {
  const { GITHUB_WORKSPACE = '.', GITHUB_STEP_SUMMARY } = process.env;
  // These are our own commands, so they do not go through `print`.
  stream.write(annotations(results, (path) => portablePath(GITHUB_WORKSPACE, path)));
  try {
    if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, stepSummary(results));
  } catch (error) {
    printWarning(`Cannot write the step summary: ${causeOf(error)}.`);
  }
}
