// A download → the results of the whole class: the work of `nim grade`.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { displayPath } from '../base/files.ts';
import { hashValue } from '../base/hash.ts';
import { UserError } from '../base/user-error.ts';
import { quote } from '../base/visible.ts';
import { type Download, openDownload, type Submission } from '../lms/download.ts';
import type { LayoutName } from '../lms/layouts.ts';
import type { SandboxChoice } from '../run/confine.ts';
import type { Host } from '../run/host.ts';
import type { Spec } from '../spec/spec.ts';
import { type Grader, prepareGrader } from './grader.ts';
import { Journal } from './kept.ts';
import { type OutFolder, RESULTS_FILE } from './out-folder.ts';
import { applyOverrides, overMaximum } from './overrides.ts';
import { EMPTY_OVERRIDES, findStudent, OVERRIDES_FILE, type OverrideRow, readOverrides } from './overrides-file.ts';
import { checkReference } from './reference.ts';
import type { Result, Results } from './result.ts';
import { readResults } from './stored-results.ts';
import { gradeSubmission } from './submission.ts';
import { resultsOf } from './test-spec.ts';

export interface ClassOptions {
  sandbox?: SandboxChoice | undefined;
  layout?: LayoutName | undefined;
  /** Regrade this student, and keep the others' results as they are. */
  only?: string | undefined;
  /** Reuse no kept work. */
  fresh?: boolean | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
  /** Told before any submission runs. The results hold these warnings too. */
  onWarning?: ((warning: string) => void) | undefined;
}

export async function gradeClass(
  spec: Spec,
  path: string,
  out: OutFolder,
  host: Host,
  options: ClassOptions,
): Promise<{ results: Results; reusedRuns: number }> {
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
      only === undefined ? [] : keptResults(spec, out, results).filter(({ submission }) => submission?.id !== only);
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
          const chosen = rowsOf(submission.id)
            .filter(({ target }) => target.kind === 'file')
            .map(({ value }) => value);
          return gradeSubmission(grader, submission, { chosen, keeper: journal, author: submission });
        },
      );
      if (only === undefined) journal.tidy();
      const order = new Map(submissions.map(({ id }, index) => [id, index]));
      const place = ({ submission }: Result) => order.get(submission?.id ?? '') ?? order.size;
      results.results = [...others, ...graded]
        .sort((a, b) => place(a) - place(b))
        .map((result) => applyOverrides(result, rowsOf(result.submission?.id)));
      results.warnings.push(
        ...passedByNobody(spec, results.results),
        ...outdatedRows(out, rows, results.results),
        ...results.results.flatMap((result) => overMaximum(result, rowsOf(result.submission?.id))),
      );
      attempt(() => writeFileSync(join(out.path, OVERRIDES_FILE), EMPTY_OVERRIDES, { flag: 'wx' }));
      return { results, reusedRuns: journal.reusedRuns };
    } finally {
      journal.close();
    }
  } finally {
    download.close();
  }
}

/** Throws if nobody's work is there. */
export async function openClass(
  { rules, host }: Grader,
  path: string,
  layout: LayoutName | undefined,
  skipped: string[],
): Promise<Download> {
  const download = await openDownload(path, {
    layout,
    required: rules.files,
    skipped,
    spare: () => join(host.scratch.newFolder(), 'file'),
  });
  const { submissions, unassigned } = download;
  const [first] = submissions;
  const isOneStudent =
    first?.naming === 'file' && submissions.some(({ entries }) => rules.files.includes(entries[0]?.name ?? ''));
  if (first && !(isOneStudent && submissions.length <= rules.files.length)) return download;
  download.close();
  if (first)
    throw new UserError(
      `${displayPath(path)} looks like one student's work, not a class. Name the folder above it, or use \`nim test --submission\`.`,
    );
  const there =
    unassigned.length > 0
      ? `It holds ${unassigned.slice(0, 5).map(quote).join(', ')}${unassigned.length > 5 ? ' and more' : ''}.`
      : 'It is empty.';
  throw new UserError(
    `There are no submissions in ${displayPath(path)}, read as the ${download.layout} layout. ${there} Name the LMS's download, or a folder with a subfolder for each student.`,
  );
}

/** Keeps only as many submissions open as can be run at once. After a failure, no more are begun. */
export async function forEachSubmission<Value>(
  submissions: readonly Submission[],
  host: Host,
  onProgress: ClassOptions['onProgress'],
  work: (submission: Submission) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  const waiting = [...submissions.entries()].reverse();
  let done = 0;
  onProgress?.(0, submissions.length);
  const workers = Array.from({ length: host.jobs }, async () => {
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      values[next[0]] = await work(next[1]).catch((error) => {
        waiting.length = 0;
        throw error;
      });
      onProgress?.(++done, submissions.length);
    }
  });
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return values;
}

function keptResults(spec: Spec, out: OutFolder, current: Results): Result[] {
  if (!existsSync(join(out.path, RESULTS_FILE))) return [];
  const earlier = readResults(out.path);
  const essence = ({ specs }: Results) =>
    hashValue(specs[0]?.cases.map(({ name, points, input, expected }) => [name, points, input, expected]));
  const checksOf = (checks: { name: string }[] = spec.checks) => hashValue(checks.map(({ name }) => name));
  if (essence(earlier) !== essence(current) || checksOf(earlier.results[0]?.checks) !== checksOf()) {
    throw new UserError(
      'The spec has changed since the others were graded, so their results cannot be kept. Run without --only: only what changed is run again.',
    );
  }
  // What the others were run under still holds for them.
  if (earlier.sandbox === 'none') current.sandbox = 'none';
  return earlier.results.map((result) => ({ ...result, specFile: current.specs[0]?.file ?? result.specFile }));
}

function passedByNobody(spec: Spec, results: readonly Result[]): string[] {
  const cases = spec.cases.filter((_, index) => results.every((result) => result.cases[index]?.verdict !== 'passed'));
  const checks = spec.checks.filter(
    ({ run }, index) => run && results.every((result) => result.checks[index]?.findings.length),
  );
  return results.length < 2
    ? []
    : [...cases, ...checks].map(
        ({ name }) => `Nobody passes ${quote(name)}. Make sure that it is right before you hand back grades.`,
      );
}

/** A row is tied to the version of the submission that the teacher had before them: the one last graded. */
function outdatedRows(out: OutFolder, rows: readonly OverrideRow[], results: readonly Result[]): string[] {
  const current = new Map(results.map(({ submission }) => [submission?.id ?? '', submission?.hash ?? '']));
  const lastGraded = new Map(Object.entries(out.readState('versions.json')));
  const known = out.readState('override-versions.json');
  const versions: Record<string, string> = {};
  const warnings = rows.flatMap(({ place, id, target, value, comment }) => {
    const key = hashValue([id, target, value, comment]);
    const version = known[key] || lastGraded.get(id) || current.get(id) || '';
    versions[key] = version;
    return target.kind !== 'file' && version && current.get(id) && version !== current.get(id)
      ? [
          `${place}: This row was made for an earlier version of the submission of ${quote(id)}. It still applies: remove it, or edit it to confirm it.`,
        ]
      : [];
  });
  out.writeState('override-versions.json', versions);
  out.writeState('versions.json', Object.fromEntries(current));
  return warnings;
}
