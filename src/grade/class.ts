// A download → the results of the whole class: the work of `nim grade`.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/disk/paths.ts';
import { plural } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import type { Download } from '../lms/download/download.ts';
import type { Submission } from '../lms/submission/submission.ts';
import type { LayoutName } from '../lms/systems/index.ts';
import { resultsOf } from '../replay/replay-spec.ts';
import { tidyShown } from '../replay/shown-files.ts';
import { CLASS_REPORT_NAMES, classReports } from '../report/class-reports.ts';
import { newcomersTo } from '../report/credit.ts';
import { groupMistakes } from '../report/mistakes.ts';
import { finalise } from '../results/finalise.ts';
import { outcomesOf } from '../results/outcomes-of.ts';
import { chosenFiles, type OverrideRow } from '../results/overrides.ts';
import type { Outcomes, Results } from '../results/types.ts';
import { type HostOptions, withHost } from '../run/host.ts';
import type { SandboxChoice } from '../run/sandbox/setup.ts';
import { specHash } from '../spec/fingerprint.ts';
import type { Spec } from '../spec/types.ts';
import { CACHE_FILE } from '../store/cache.ts';
import { studentFinder } from '../store/find-student.ts';
import { addManualRows } from '../store/manual-rows.ts';
import { DEFAULT_OUT, OutFolder, RESULTS_FILE, statePath } from '../store/out-folder.ts';
import { outdatedRows, outdatedWarning, saveVersions } from '../store/override-versions.ts';
import { OVERRIDES_FILE } from '../store/overrides-file.ts';
import { readResults } from '../store/results-file.ts';
import { rememberGrade } from '../store/review/last-grade.ts';
import { REVIEW_WARNING, reviewWarnings, withNotes } from '../store/review/notes.ts';
import { CachedWork } from './cached-work.ts';
import { readDecisions } from './decisions.ts';
import { type Grader, prepareGrader } from './grader.ts';
import { forEachSubmission, type OnProgress, openClass } from './open-class.ts';
import { refuseUnlisted } from './reference/as-submission.ts';
import { checkReference, type ProvenReference, uncheckedCases } from './reference/check.ts';
import { proveRepeatable } from './reference/repeat.ts';
import { refuseAbsentModule, refuseAbsentScript, refuseMisnamedFile } from './sanity-checks.ts';
import { beginComparison, type Comparison } from './similarity.ts';
import { withSnapshotFiles, withSpec } from './snapshot.ts';
import { gradeSubmission } from './submission.ts';

export interface ClassOptions extends HostOptions {
  out?: string | undefined;
  sandbox?: SandboxChoice | undefined;
  layout?: LayoutName | undefined;
  /** Regrade this student, and keep the others' results as they are. */
  only?: string | undefined;
  /** Take nothing from the cache. */
  fresh?: boolean | undefined;
  /** The downloads of other years, whose source is compared with this class's. */
  earlier?: string[] | undefined;
  onProgress?: OnProgress | undefined;
  /** Told before any submission runs. The results hold these warnings too. */
  onWarning?: ((warning: string) => void) | undefined;
}

interface Graded {
  results: Results;
  reusedRuns: number;
}

export async function gradeClass(spec: Spec, path: string, options: ClassOptions): Promise<Graded> {
  const out = await OutFolder.open(options.out ?? DEFAULT_OUT);
  try {
    out.checkFree(CLASS_REPORT_NAMES);
    if (spec.cases.length === 0) throw new UserError(`${spec.label} has no cases. Add one with \`nim record\`.`);
    const graded = await withHost({ ...options, keepIn: out.path }, async (host) => {
      const grader = await prepareGrader(spec, host, options.sandbox ?? 'auto', [
        path,
        out.path,
        ...(options.earlier ?? []),
      ]);
      for (const warning of grader.warnings) options.onWarning?.(warning);
      const download = await openClass(grader, path, options.layout, [out.path]);
      return gradeDownload(grader, download, out, options).finally(download.close);
    });
    const { sandbox, layout, driver, cold, jobs } = options;
    rememberGrade(out.path, {
      cwd: process.cwd(),
      spec: spec.label,
      download: path,
      options: { sandbox, layout, driver, cold, jobs },
    });
    out.publish(classReports(graded.results, out.path));
    tidyShown(out.path, graded.results);
    return graded;
  } finally {
    out.release();
  }
}

async function gradeDownload(
  grader: Grader,
  download: Download,
  out: OutFolder,
  options: ClassOptions,
): Promise<Graded> {
  const spec = withSnapshotFiles(grader.spec, grader.host);
  const { submissions, path, layout, unassigned } = download;
  const rows = await readDecisions(out.path, grader, submissions);
  const only = options.only === undefined ? undefined : studentFinder(submissions)(options.only);
  const earlier = only === undefined ? undefined : earlierResults(out, spec);
  const last = earlier ?? attempt(() => readResults(out.path));
  const comparison = await beginComparison(spec, grader.host.scratch, last?.similarity, options);
  const reference = await checkReference(withSpec(grader, spec));
  await refuseUnlisted(grader, reference.unlisted, submissions);

  const { outcomes, reusedRuns } = await runClass(withSpec(grader, reference.spec), reference, submissions, rows, out, {
    ...options,
    only,
    comparison,
  });
  const others = (earlier?.results ?? []).filter(({ submission }) => submission?.id !== only);
  const wholeClass = inOrderOf(submissions, [...others.map((result) => outcomesOf(result, spec)), ...outcomes]);
  const lastSeen = last?.results ?? [];
  const finalised = finalise(wholeClass, spec, rows, lastSeen);

  const results = withNotes(resultsOf(spec, finalised.results, grader), out.path);
  for (const record of results.specs[0]?.cases ?? []) {
    record.shown = reference.result?.cases.find(({ name }) => name === record.name)?.shown;
  }
  results.warnings.push(...reference.warnings, ...uncheckedCases(reference));
  results.download = { path: displayPath(path), layout, unassigned };
  await comparison.addTo(results);
  // What the others were run under still holds for them.
  if (earlier?.sandbox === 'none') results.sandbox = 'none';
  const outdated = outdatedRows(out.path, rows, finalised.results);
  saveVersions(out.path, rows, finalised.results);
  results.warnings.push(...outdated.map(outdatedWarning), ...finalised.warnings);
  const manual = spec.checks.filter((check) => check.manual).map(({ name }) => name);
  results.warnings.push(...addManualRows(join(out.path, OVERRIDES_FILE), finalised.results, lastSeen, manual));
  results.warnings.push(...reviewWarnings(results, out.path), ...awaitingCredit(results));
  return { results, reusedRuns };
}

/** A credit is the teacher's to give, so those who make the mistake later are only pointed out. */
function awaitingCredit(results: Results): string[] {
  const groups = results.credits ? groupMistakes(results.results) : [];
  const { size } = new Set(groups.flatMap((group) => newcomersTo(group, results).map(({ index }) => index)));
  if (size === 0) return [];
  return [
    `${REVIEW_WARNING}${plural(size, 'more student has', 'more students have')} made a mistake that you have decided on. Run \`nim review\` to give them the same.`,
  ];
}

/** Runs everyone, or the one whose id is `only`. */
async function runClass(
  grader: Grader,
  reference: ProvenReference,
  submissions: readonly Submission[],
  rows: readonly OverrideRow[],
  out: OutFolder,
  { only, fresh = false, onProgress, comparison }: ClassOptions & { comparison: Comparison },
): Promise<{ outcomes: Outcomes[]; reusedRuns: number }> {
  const isWhole = only === undefined;
  const cached = new CachedWork(statePath(out.path, CACHE_FILE), grader, { fresh: fresh && isWhole, reuse: isWhole });
  try {
    const wanted = submissions.filter(({ id }) => isWhole || id === only);
    const chosenFor = chosenFiles(rows);
    const outcomes = await forEachSubmission(wanted, grader.host, onProgress, async (submission) => {
      const chosen = chosenFor(submission.id);
      const graded = await gradeSubmission(grader, { ...submission, chosen }, { cached, student: submission });
      await comparison.readAhead(graded.sources);
      return graded;
    });
    await proveRepeatable(reference, outcomes, cached);
    if (isWhole) {
      refuseMisnamedFile(grader.spec, submissions, outcomes);
      refuseAbsentModule(grader.spec, outcomes);
      refuseAbsentScript(grader.spec, outcomes);
      cached.cache.tidy();
    }
    return { outcomes, reusedRuns: cached.reusedRuns };
  } finally {
    cached.cache.close();
  }
}

function earlierResults(out: OutFolder, spec: Spec): Results | undefined {
  if (!existsSync(join(out.path, RESULTS_FILE))) return undefined;
  const earlier = readResults(out.path);
  if (earlier.specs[0]?.hash === specHash(spec)) return earlier;
  throw new UserError(
    'The spec has changed since the others were graded, so their results cannot be kept. Run without --only: only what changed is run again.',
  );
}

/** Those who are no longer in the download come last. */
function inOrderOf(submissions: readonly Submission[], all: Outcomes[]): Outcomes[] {
  const order = new Map(submissions.map(({ id }, index) => [id, index]));
  const place = ({ submission }: Outcomes) => order.get(submission?.id ?? '') ?? order.size;
  return all.toSorted((a, b) => place(a) - place(b));
}
