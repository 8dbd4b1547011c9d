import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { listOf } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { BEFORE_HANDING_BACK } from '../results/class-warnings.ts';
import { partsOf } from '../results/score.ts';
import type { Results } from '../results/types.ts';
import { specHash } from '../spec/fingerprint.ts';
import { loadSpec } from '../spec/load.ts';
import { finaliseFolder } from '../store/finalise-folder.ts';
import { OVERRIDES_FILE } from '../store/overrides-file.ts';
import { readResults, resultsFolder } from '../store/results-file.ts';
import { lastSpec } from '../store/review/last-grade.ts';
import { reviewWarnings } from '../store/review/notes.ts';

/** The results to hand back: those that `grade` left in `folder`, under the decisions that it holds now. */
export function finalResults(folder: string): { results: Results; warnings: string[] } {
  const stored = readResults(folder);
  if (stored.results.length === 0) {
    throw new UserError(`${displayPath(folder)} holds no results. Run \`nim grade\` first.`);
  }
  const { results, toRegrade, warnings } = finaliseFolder(folder, stored);
  warnings.push(...results.warnings.filter((warning) => warning.endsWith(BEFORE_HANDING_BACK)));
  warnings.push(...reviewWarnings(results, resultsFolder(folder)), ...specWarnings(stored, resultsFolder(folder)));
  const overrides = displayPath(join(resultsFolder(folder), OVERRIDES_FILE));
  if (toRegrade.length > 0) {
    throw new UserError(
      `${overrides} has changed since the class was graded: it chooses other files for ${listOf(toRegrade.slice(0, 5).map(quote), 'and')}. Run the same \`nim grade\` again, which is quick, and then export.`,
    );
  }
  const behind = `${overrides} has changed since the class was graded. This export follows it, but the reports beside it do not until you grade again.`;
  return { results, warnings: decisionsIn(results) === decisionsIn(stored) ? warnings : [...warnings, behind] };
}

/** Results can be exported without their spec, so one that is gone or does not load is no obstacle. */
function specWarnings(results: Results, folder: string): string[] {
  const label = lastSpec(folder, results);
  const hash = attempt(() => specHash(loadSpec(label)));
  if (hash === undefined || hash === results.specs[0]?.hash) return [];
  return [
    `${displayPath(label)} has changed since the class was graded, and this export has the grades from before. To apply the change, run the same \`nim grade\` again, and then export.`,
  ];
}

function decisionsIn({ results }: Results): string {
  const parts = results.flatMap((result) => [result, ...partsOf(result)]);
  return JSON.stringify(parts.map(({ score, override }) => [score, override?.value, override?.comment]));
}
