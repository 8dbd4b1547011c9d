// What Gradescope tells an autograder about the submission, in submission_metadata.json.

import { readFileSync } from 'node:fs';
import { attempt } from '../base/attempt.ts';
import { EVERYONE, ITEMS } from '../results/decisions/entries.ts';
import type { LatePolicy } from '../results/types.ts';

/** `rows` has Gradescope's own deadline, where the student has an extension there or the policy has no `due`. */
export function readMetadata(path: string, policy: LatePolicy | undefined) {
  const metadata = attempt(() => JSON.parse(readFileSync(path, 'utf8')));
  const ifString = (value: unknown) => (typeof value === 'string' ? value : undefined);
  const user = metadata?.users?.[0];
  const common = ifString(metadata?.assignment?.due_date);
  const own = ifString(user?.assignment?.due_date) ?? common;
  const deadline = policy?.due === undefined || Date.parse(own ?? '') > Date.parse(common ?? '') ? own : undefined;
  return {
    student: user && { id: String(user.sid ?? ''), name: String(user.name ?? ''), aliases: [String(user.email ?? '')] },
    submittedAt: ifString(metadata?.created_at),
    rows: deadline ? [{ student: EVERYONE, item: ITEMS.due, value: deadline, amount: { deadline }, comment: '' }] : [],
  };
}
