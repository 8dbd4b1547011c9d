// The sentences about code that interferes with its own tests. The teacher's notice and the student's case share them.

import { quote } from '../base/text/visible.ts';

/** `what` is the part of the framework that was changed, or the student's file that writes a report, if that is known. */
export type Tampering = { kind: 'framework'; what: string } | { kind: 'report'; what?: string };

export function tamperingText({ kind, what }: Tampering): string {
  if (kind === 'framework') return `the code interferes with ${quote(what)}, which the tests rely on`;
  return what ? `${quote(what)} writes a test report of its own` : 'the report is not the one that the tests wrote';
}
