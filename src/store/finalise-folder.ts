// An output folder's results under the decisions that it holds now. It needs no spec and no download, and writes nothing.
import { join } from 'node:path';
import type { Table } from '../base/csv/read.ts';
import { idOf, studentsOf } from '../results/class.ts';
import { finalise, finaliseChanged } from '../results/finalise.ts';
import { LATE_WARNING } from '../results/late.ts';
import { outcomesOf } from '../results/outcomes-of.ts';
import { chosenFiles, type OverrideRow } from '../results/overrides.ts';
import { rubricOf, rubricRecord } from '../results/rubric.ts';
import { partNames } from '../results/score.ts';
import type { Results } from '../results/types.ts';
import { outdatedRows, outdatedWarning } from './override-versions.ts';
import { OVERRIDES_FILE, readOverrides } from './overrides-file.ts';
import { readResults, resultsFolder } from './results-file.ts';
import type { Entry } from './review/entries.ts';
import { REVIEW_WARNING, withNotes } from './review/notes.ts';

export interface FinalisedFolder {
  results: Results;
  /** Those of `results.warnings` that are about decisions and the late policy. */
  warnings: string[];
  rows: OverrideRow[];
  /** Those of the rows that were made for work that has since been replaced. */
  outdated: OverrideRow[];
  /** The ids of those whose file has been chosen since they were run. Their results are still of the earlier choice. */
  toRegrade: string[];
}

/**
 * `path` is the folder, or its results.json. A caller that decides many times passes its last answer as `before`, and
 * that one's `results` as `stored`. Then only the students whose rows differ are worked out again. If it holds the
 * files of decisions as they are now, it passes them as `files`.
 */
export function finaliseFolder(
  path: string,
  stored: Results = readResults(path),
  before?: FinalisedFolder,
  files?: { overrides: Table | undefined; entries: readonly Entry[] },
): FinalisedFolder {
  const folder = resultsFolder(path);
  const rubric = rubricOf(stored);
  const students = studentsOf(stored.results);
  const parts = partNames(rubric);
  const rows = readOverrides(join(folder, OVERRIDES_FILE), students, parts, files?.overrides);

  const finalised = before
    ? finaliseChanged(stored.results, rubric, before.rows, rows)
    : finalise(
        stored.results.map((result) => outcomesOf(result, rubric)),
        rubric,
        rows,
        stored.results,
      );
  // Looking a row up costs a hash. A student who had no outdated row can gain one only by a change to their rows.
  const changed = finalised.results.filter((result, index) => result !== stored.results[index]);
  const suspects = new Set([...changed.map(idOf), ...(before?.outdated ?? []).map(({ id }) => id)]);
  const suspectRows = rows.filter(({ id }) => suspects.has(id));
  const outdated = outdatedRows(folder, suspectRows, finalised.results);
  const fresh = [...outdated.map(outdatedWarning), ...finalised.warnings];
  const standing = stored.warnings.filter(
    (warning) => !isAboutDecisions(warning) && !warning.startsWith(REVIEW_WARNING),
  );
  const specs = stored.specs.map((spec) => ({ ...spec, rubric: spec.rubric ?? rubricRecord(rubric) }));

  const chosenFor = chosenFiles(rows);
  const toRegrade = students.filter(({ id, chosen = [] }) => chosenFor(id).join('\n') !== chosen.join('\n'));
  const results = { ...stored, specs, warnings: [...new Set([...standing, ...fresh])], results: finalised.results };
  return {
    results: withNotes(results, folder, files?.entries),
    warnings: fresh.filter(isAboutDecisions),
    rows,
    outdated,
    toRegrade: toRegrade.map(({ id }) => id),
  };
}

function isAboutDecisions(warning: string): boolean {
  return /overrides\.csv:\d+: /.test(warning) || warning.startsWith(LATE_WARNING);
}
