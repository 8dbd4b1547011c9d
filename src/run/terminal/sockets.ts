import { readdirSync, readFileSync, statSync } from 'node:fs';

/**
 * Whether anything can come through one of a process's sockets from elsewhere. An event loop such as Python's keeps a
 * pair with which to wake itself, and the kernel numbers the two ends of a pair one after the other.
 */
export function leadsElsewhere(pid: number, inode: number): boolean {
  const holdsOtherEnd = readdirSync(`/proc/${pid}/fd`).some((descriptor) => {
    const stats = statSync(`/proc/${pid}/fd/${descriptor}`, { throwIfNoEntry: false });
    return stats?.isSocket() && Math.abs(stats.ino - inode) === 1;
  });
  return !holdsOtherEnd || !readFileSync(`/proc/${pid}/net/unix`, 'latin1').includes(` ${inode}\n`);
}
