import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { readText } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import type { Results } from '../results/types.ts';
import { RESULTS_FILE } from './out-folder.ts';

const MAX_BYTES = 500 * 2 ** 20;

/** Reads what `grade` wrote, given its folder or the file itself. */
export function readResults(path: string): Results {
  const file = resultsFile(path);
  if (!existsSync(file)) {
    throw new UserError(
      `There is no ${displayPath(file)}. Run \`nim grade\` first, or name the folder that it wrote to.`,
    );
  }
  const text = readText(file, MAX_BYTES);
  const results = attempt((): Results => JSON.parse(text));
  if (typeof results?.format === 'number' && results.format > 1) {
    throw new UserError(
      `${displayPath(file)} has format ${results.format}, from a later release. Upgrade nim to read it.`,
    );
  }
  if (results?.format !== 1 || !Array.isArray(results.results) || !Array.isArray(results.specs)) {
    throw new UserError(`${displayPath(file)} does not hold the results of \`nim grade\`. Grade again to rewrite it.`);
  }
  return results;
}

/** The output folder, given that or its results.json. */
export function resultsFolder(path: string): string {
  return dirname(resultsFile(path));
}

function resultsFile(path: string): string {
  return existsSync(path) && statSync(path).isFile() ? path : join(path, RESULTS_FILE);
}
