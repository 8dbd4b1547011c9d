// What Gradescope tells an autograder about the submission, in submission_metadata.json.

import { readFileSync } from 'node:fs';
import { attempt } from '../base/attempt.ts';
import { EVERYONE, ITEMS } from '../results/decisions/entries.ts';
import { delayAfter } from '../results/how-late.ts';
import type { LatePolicy } from '../results/types.ts';

/** `rows` has Gradescope's own deadline, where that is the one that counts. */
export function readMetadata(path: string, policy: LatePolicy | undefined) {
  const metadata = attempt(() => JSON.parse(readFileSync(path, 'utf8')));
  const users: { assignment?: { due_date?: unknown } }[] = Array.isArray(metadata?.users) ? metadata.users : [];
  const user = metadata?.users?.[0];
  const own = users.flatMap((each) => deadlineIn(each?.assignment?.due_date) ?? []);
  const deadline = policy && latestDeadline(deadlineIn(metadata?.assignment?.due_date), own, policy);
  return {
    student: user && { id: String(user.sid ?? ''), name: String(user.name ?? ''), aliases: [String(user.email ?? '')] },
    submittedAt: typeof metadata?.created_at === 'string' ? metadata.created_at : undefined,
    rows: deadline ? [{ student: EVERYONE, item: ITEMS.due, value: deadline, amount: { deadline }, comment: '' }] : [],
  };
}

/** A team has the latest of its members' deadlines. The spec's `due` stands in for the common one, and yields to a later extension. */
function latestDeadline(common: string | undefined, own: readonly string[], policy: LatePolicy): string | undefined {
  const [latest] = [...(common ? [common] : []), ...own].sort((a, b) => Date.parse(b) - Date.parse(a));
  if (!latest || policy.due === undefined) return latest;
  const isLater = delayAfter(policy.due, latest, { ...policy, graceMs: 0 })?.most;
  return latest !== common && isLater ? latest : undefined;
}

/** A teacher sets it to the minute, so its seconds say nothing. */
function deadlineIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value.replace(/(?<=T\d\d:\d\d):00(?:\.0+)?/, '') : undefined;
}
