import { join } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { quote } from '../base/text/visible.ts';
import { listOf } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { partsOf } from '../results/score.ts';
import type { Results } from '../results/types.ts';
import { finaliseFolder } from '../store/finalise-folder.ts';
import { OVERRIDES_FILE } from '../store/overrides-file.ts';
import { readResults, resultsFolder } from '../store/results-file.ts';
import { reviewWarnings } from '../store/review/notes.ts';

/** The results to hand back: those that `grade` left in `folder`, under the decisions that it holds now. */
export function finalResults(folder: string): { results: Results; warnings: string[] } {
  const stored = readResults(folder);
  if (stored.results.length === 0) {
    throw new UserError(`${displayPath(folder)} holds no results. Run \`nim grade\` first.`);
  }
  const { results, toRegrade, warnings } = finaliseFolder(folder, stored);
  warnings.push(...reviewWarnings(results, resultsFolder(folder)));
  const overrides = displayPath(join(resultsFolder(folder), OVERRIDES_FILE));
  if (toRegrade.length > 0) {
    throw new UserError(
      `${overrides} has changed since the class was graded: it chooses other files for ${listOf(toRegrade.slice(0, 5).map(quote), 'and')}. Run the same \`nim grade\` again, which is quick, and then export.`,
    );
  }
  const behind = `${overrides} has changed since the class was graded. This export follows it, but the reports beside it do not until you grade again.`;
  return { results, warnings: decisionsIn(results) === decisionsIn(stored) ? warnings : [...warnings, behind] };
}

function decisionsIn({ results }: Results): string {
  const parts = results.flatMap((result) => [result, ...partsOf(result)]);
  return JSON.stringify(parts.map(({ score, override }) => [score, override?.value, override?.comment]));
}
