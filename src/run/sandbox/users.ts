// Under root, each live run is a user of its own. The kernel then counts its processes apart, and keeps it from ours.
import { readOnce } from '../process/proc.ts';

export const UIDS_PER_GRADER = 256;

/** The first of this process's ids, which no account has. Undefined unless we are root, with ids to give away. */
export function firstUid(): number | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const ranges = [...(readOnce('/proc/self/uid_map') ?? '0 0 4294967295').matchAll(/(\d+) +\d+ +(\d+)/g)];
  // A rootless container has only 65,536.
  const choices = [1_000_000_000 + process.pid * UIDS_PER_GRADER, 30_000 + (process.pid % 100) * UIDS_PER_GRADER];
  return choices.find((uid) =>
    ranges.some(([, from, count]) => uid >= Number(from) && uid + UIDS_PER_GRADER <= Number(from) + Number(count)),
  );
}
