import { commandLine } from '../base/command.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { pageKindOf } from './pages/page.ts';
import { runsOf, type Spec } from './types.ts';

/** Throws for what only `nim test` can do. A case that is not run could neither give its points nor withhold them. */
export function refuseUngradable({ label, file, cases }: Spec): void {
  if (pageKindOf(file)) throw new UserError(`${label} is a page, which only \`nim test\` runs. Name a YAML spec here.`);
  const found = cases.find(({ skip, skipUnless }) => skip !== undefined || skipUnless !== undefined);
  if (found) {
    throw new UserError(
      `${label}:${found.line}: The case ${quote(found.name)} has "${found.skip ? 'skip' : 'skip-unless'}", and a spec that is graded may skip nothing. Remove that key, or the case.`,
    );
  }
  const reaching = cases.flatMap(runsOf).find(({ run = [] }) => /\$\{?NIM_SPEC_DIR\b/.test(commandLine(run)));
  if (reaching) {
    throw new UserError(
      `${label}:${reaching.line}: A student's work runs where it cannot reach NIM_SPEC_DIR. List what the command needs in "files".`,
    );
  }
}
