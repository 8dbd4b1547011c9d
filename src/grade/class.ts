// A download → the results of the whole class: the work of `nim grade`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath } from '../base/files.ts';
import { UserError } from '../base/user-error.ts';
import type { LayoutName } from '../lms/systems/index.ts';
import { resultsOf } from '../replay/replay-spec.ts';
import { applyOverrides, chosenFiles, overMaximum } from '../results/overrides.ts';
import type { Result, Results } from '../results/types.ts';
import { type Host, type HostOptions, withHost } from '../run/host.ts';
import type { SandboxChoice } from '../run/sandbox/setup.ts';
import type { Spec } from '../spec/types.ts';
import { Journal } from '../store/cache.ts';
import { DEFAULT_OUT, OutFolder, RESULTS_FILE, type ReportFile } from '../store/out-folder.ts';
import { outdatedRows } from '../store/override-versions.ts';
import { findStudent, OVERRIDES_FILE, readOverrides, startOverrides } from '../store/overrides-file.ts';
import { readResults } from '../store/results-file.ts';
import { prepareGrader } from './grader.ts';
import { forEachSubmission, type OnProgress, openClass } from './open-class.ts';
import { checkReference } from './reference.ts';
import { passedByNobody, refuseAbsentScript, refuseMisnamedFile, withoutBrokenCommands } from './sanity-checks.ts';
import { gradeSubmission } from './submission.ts';

export interface ClassOptions extends HostOptions {
  out?: string | undefined;
  sandbox?: SandboxChoice | undefined;
  layout?: LayoutName | undefined;
  /** Regrade this student, and keep the others' results as they are. */
  only?: string | undefined;
  /** Reuse no kept work. */
  fresh?: boolean | undefined;
  onProgress?: OnProgress | undefined;
  /** Told before any submission runs. The results hold these warnings too. */
  onWarning?: ((warning: string) => void) | undefined;
}

/** What is left in the output folder. It is handed in because reports are drawn from results, and not the reverse. */
export interface ClassReports {
  /** Those that do not depend on who is in the class. */
  names: readonly string[];
  draw(results: Results): ReportFile[];
}

interface Graded {
  results: Results;
  reusedRuns: number;
}

export async function gradeClass(
  spec: Spec,
  path: string,
  reports: ClassReports,
  options: ClassOptions,
): Promise<Graded> {
  const out = await OutFolder.open(options.out ?? DEFAULT_OUT);
  try {
    out.checkFree(reports.names);
    const graded = await withHost(options, (host) => gradeDownload(spec, path, out, host, options));
    out.publish(reports.draw(graded.results));
    return graded;
  } finally {
    out.release();
  }
}

async function gradeDownload(
  spec: Spec,
  path: string,
  out: OutFolder,
  host: Host,
  options: ClassOptions,
): Promise<Graded> {
  if (spec.cases.length === 0) throw new UserError(`${spec.label} has no cases. Add one with \`nim record\`.`);
  const grader = await prepareGrader(spec, host, options.sandbox ?? 'auto', [path, out.path]);
  for (const warning of grader.warnings) options.onWarning?.(warning);
  const download = await openClass(grader, path, options.layout, [out.path]);
  try {
    const { submissions, layout, unassigned } = download;
    const rows = readOverrides(
      join(out.path, OVERRIDES_FILE),
      submissions,
      [...spec.cases, ...spec.checks].map(({ name }) => name),
    );
    const only = options.only === undefined ? undefined : findStudent(options.only, submissions);
    const results = { ...resultsOf(spec, [], grader), download: { path: displayPath(path), layout, unassigned } };
    const others =
      only === undefined ? [] : keptResults(out, results).filter(({ submission }) => submission?.id !== only);
    await checkReference(grader);

    const journal = new Journal(out.statePath('kept'), grader, {
      fresh: !!options.fresh && only === undefined,
      reuse: only === undefined,
    });
    try {
      const rowsOf = (id: string | undefined) => rows.filter((row) => row.id === id);
      const graded = await forEachSubmission(
        submissions.filter(({ id }) => only === undefined || id === only),
        host,
        options.onProgress,
        (submission) => {
          const chosen = chosenFiles(rowsOf(submission.id));
          return gradeSubmission(grader, submission, { chosen, keeper: journal, student: submission });
        },
      );
      if (only === undefined) {
        refuseMisnamedFile(spec, submissions, graded);
        refuseAbsentScript(spec, graded);
        journal.tidy();
      }
      const order = new Map(submissions.map(({ id }, index) => [id, index]));
      const place = ({ submission }: Result) => order.get(submission?.id ?? '') ?? order.size;
      results.results = [...others, ...withoutBrokenCommands(spec, graded)]
        .sort((a, b) => place(a) - place(b))
        .map((result) => applyOverrides(result, rowsOf(result.submission?.id)));
      results.warnings.push(
        ...passedByNobody(spec, results.results),
        ...outdatedRows(out, rows, results.results),
        ...results.results.flatMap((result) => overMaximum(result, rowsOf(result.submission?.id))),
      );
      startOverrides(join(out.path, OVERRIDES_FILE), submissions, spec.checks);
      return { results, reusedRuns: journal.reusedRuns };
    } finally {
      journal.close();
    }
  } finally {
    download.close();
  }
}

function keptResults(out: OutFolder, current: Results): Result[] {
  if (!existsSync(join(out.path, RESULTS_FILE))) return [];
  const earlier = readResults(out.path);
  if (earlier.specs[0]?.hash !== current.specs[0]?.hash) {
    throw new UserError(
      'The spec has changed since the others were graded, so their results cannot be kept. Run without --only: only what changed is run again.',
    );
  }
  // What the others were run under still holds for them.
  if (earlier.sandbox === 'none') current.sandbox = 'none';
  return earlier.results.map((result) => ({ ...result, specFile: current.specs[0]?.file ?? result.specFile }));
}
