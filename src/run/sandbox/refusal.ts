// What a teacher is told where no sandbox works: the cause, the best fix on this system, and the flag.

import { UserError } from '../../base/user-error.ts';
import { readOnce } from '../process/proc.ts';

export interface Unavailable {
  sandbox: 'bubblewrap' | 'landlock';
  cause: string;
  /** A program that it needs is not installed. */
  isMissing: boolean;
}

/** At a terminal, the teacher is then asked. */
export class NoSandbox extends UserError {
  /** Two lines: the cause and the fix. */
  readonly problem: string;

  constructor(failures: readonly Unavailable[], platform = process.platform) {
    const causes = failures.map(({ sandbox, cause }) => `${sandbox}: ${cause.replace(/\s+/g, ' ')}`);
    const cause = platform === 'linux' ? causes.join('; ') : 'only Linux has one';
    const problem = `There is no sandbox to run submissions in (${cause}).\n${fixFor(failures, platform)}`;
    super(`${problem}\nOr pass --sandbox none, which lets them read and change all your files and use the network.`);
    this.problem = problem;
  }
}

function fixFor(failures: readonly Unavailable[], platform: string): string {
  if (platform === 'win32') return 'Run `wsl --install`, and grade in its Ubuntu.';
  if (platform !== 'linux')
    return 'Grade in Linux: a virtual machine will do, and so will Docker with the image node:22.';
  const isMissing = (name: string) => failures.some((each) => each.sandbox === name && each.isMissing);
  if (isMissing('landlock')) return 'Install perl, as with `sudo apt install perl-base` or `apk add perl`.';
  if (isMissing('bubblewrap')) return 'Install bubblewrap, as with `sudo apt install bubblewrap util-linux`.';
  if (failures.every(({ sandbox }) => sandbox === 'landlock')) return 'Leave out --sandbox, to use bubblewrap.';
  if (Number(readOnce('/proc/sys/kernel/apparmor_restrict_unprivileged_userns'))) {
    return 'Let bubblewrap work, with `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`.';
  }
  return 'Grade where bubblewrap 0.6 or later may make namespaces, or on Linux 5.13 or later with Landlock turned on.';
}
