// Root's way to keep a program from its files where there can be no sandbox, as on Gradescope.
import { chmodSync, chownSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { USER_NAME } from '../command/environment.ts';
import type { Toolchain } from '../command/toolchain.ts';
import type { Launcher } from '../launcher.ts';
import { directLauncher } from '../process/direct.ts';

// Just below systemd's range of dynamic users, so nobody's. Strays are known by it, so two graders must not share one.
const UID = 61_183 - (process.pid % 600);

/** The arguments with which setpriv drops all of root's rights. */
export function becoming(uid: number): string[] {
  return [`--reuid=${uid}`, `--regid=${uid}`, '--clear-groups', '--inh-caps=-all', '--no-new-privs'];
}

export function otherUserLauncher(toolchain: Toolchain): Launcher {
  return directLauncher(toolchain, (plan, fresh, isUsed) => {
    chmodSync(dirname(fresh), 0o711);
    // A used folder is theirs already, and may hold links to what must never be.
    for (const name of isUsed ? [] : ['', ...readdirSync(fresh, { recursive: true, encoding: 'utf8' })]) {
      chownSync(join(fresh, name), UID, UID);
    }
    const argv = ['/usr/bin/setpriv', ...becoming(UID), ...plan.argv];
    // No passwd names this user, and libraries look here first.
    const env = { USER: USER_NAME, LOGNAME: USER_NAME, ...plan.env };
    return { ...plan, env, argv, uid: UID, strayMark: { uid: UID } };
  });
}
