import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { typedLine } from '../base/command.ts';
import { displayPath } from '../base/disk/paths.ts';
import { UserError } from '../base/user-error.ts';
import { statusesIn } from '../lms/gradebook/statuses.ts';
import { holding, noticeText } from '../notices/notice.ts';
import { studentsOf } from '../results/class.ts';
import type { Result, SpecRecord } from '../results/types.ts';
import { specHash } from '../spec/fingerprint.ts';
import { BUILTIN, loadSpec } from '../spec/load.ts';
import { lastGrade } from '../store/last-grade.ts';
import { hasReports, resultsFolder } from '../store/out-folder.ts';
import { publish } from '../store/publish.ts';
import { type Opened, Store } from '../store/store.ts';

/** What there is to hand back. `path` is the output folder, or its results.json. A `gradebook` may tell more of the work. */
export async function finalResults(path: string, gradebook?: string): Promise<Opened & { folder: string }> {
  const store = new Store(resultsFolder(path));
  const { folder } = store;
  let opened = await store.open();
  refuseChangedSpec(folder, opened.graded.spec);
  const students = studentsOf(opened.results.results).map((each) => ({ ...each, layout: each.layout ?? 'plain' }));
  const said = gradebook && statusesIn(gradebook, students);
  if (said && said.size > 0) opened = await store.note(said);
  // The pages in feedback/ must say what the export says. If they cannot be written now, the next command does that.
  const published = hasReports(folder) ? await publish(store).catch(() => undefined) : undefined;
  return { ...(published ?? opened), folder };
}

export function whyLeftOut({ notices }: Result): string {
  return ['the total awaits you.', ...holding(notices).slice(0, 1).map(noticeText)].join(' ');
}

/** Results can be exported without their spec, so one that is gone is no obstacle. */
function refuseChangedSpec(folder: string, { hash, cases }: SpecRecord): void {
  const { specPath, cwd, words } = lastGrade(folder);
  if (!specPath.startsWith(BUILTIN) && !existsSync(specPath)) return;
  const spec = attempt(() => loadSpec(specPath));
  // A case that has since been hidden changes no score, but must not be handed out.
  if (spec && specHash(spec) === hash && spec.cases.every(({ hidden }, index) => hidden === cases[index]?.hidden))
    return;
  const where = resolve(cwd) === resolve('.') ? '' : ` in ${resolve(cwd)}`;
  throw new UserError(
    `${displayPath(specPath)} has changed since the class was graded, so nothing was exported. Run this${where}, and then export: ${typedLine(['nim', ...words])}`,
  );
}
