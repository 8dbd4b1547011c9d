import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import type { Spec } from './types.ts';

/** A case that is not run could neither give its points nor withhold them. */
export function refuseSkips({ label, cases }: Spec): void {
  const found = cases.find(({ skip, skipUnless }) => skip !== undefined || skipUnless !== undefined);
  if (!found) return;
  throw new UserError(
    `${label}:${found.line}: The case ${quote(found.name)} has "${found.skip ? 'skip' : 'skip-unless'}", and a spec that is graded may skip nothing. Remove that key, or the case.`,
  );
}
