// Root's way to keep a program from its files where there can be no sandbox, as on Gradescope.
import { chmodSync, chownSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Setting } from '../command/environment.ts';
import { killStrays } from '../process/kill.ts';

// Just below systemd's range of dynamic users, so nobody's.
const UID = 61_183;

/** The arguments with which setpriv drops all of root's rights. */
export function becoming(uid: number): string[] {
  return [`--reuid=${uid}`, `--regid=${uid}`, '--clear-groups', '--inh-caps=-all', '--no-new-privs'];
}

export function asOtherUser(setting: Setting, fresh: string, scratchRoot: string): Setting {
  chmodSync(scratchRoot, 0o711);
  for (const name of ['', ...readdirSync(fresh, { recursive: true, encoding: 'utf8' })]) {
    chownSync(join(fresh, name), UID, UID);
  }
  return {
    ...setting,
    file: undefined,
    argv: ['/usr/bin/setpriv', ...becoming(UID), ...setting.argv],
    uid: UID,
    sweep: (root) => killStrays(root, { uid: UID }),
  };
}
