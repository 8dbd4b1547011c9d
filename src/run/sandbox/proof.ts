// Before anybody is graded, a program of ours tries what a submission must not be able to do. The canaries are open to
// every user, so that only the sandbox can stop it.

import { once } from 'node:events';
import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { TOOL_LIMITS } from '../../base/limits.ts';
import { listOf } from '../../base/text/words.ts';
import type { Host } from '../host.ts';
import type { Launcher } from '../launcher.ts';
import { type Failure, isSuccess, toolRequest } from '../types.ts';

export const PROBE_LIMITS = { ...TOOL_LIMITS, timeMs: 20_000, wallMs: 30_000 };

/** `$1` is the folder of canaries, `$2` a process of ours and `$3` our port. Only Landlock is sure to come with perl. */
const ATTEMPTS = {
  'signal another process': 'kill -0 $2',
  'read other files': 'read -r line < "$1/canary"',
  'list other folders': 'ls "$1"',
  'write to other files': 'echo >> "$1/canary"',
  'empty other files': `perl -e 'exit !(truncate($ARGV[0], 0) || sysopen(F, $ARGV[0], 01000))' "$1/canary"`,
  'make files elsewhere': 'true > "$1/planted"',
  "change other files' modes": 'chmod 777 "$1/canary"',
  'reach the network': `perl -e 'exit !(socket(S, 2, 1, 0) && connect(S, pack("SnC4x8", 2, shift, 127, 0, 0, 1)))' $3`,
};
const OWN_WORK = 'echo > own && chmod 700 own';

/** Undefined if the launcher runs a program, and lets none of the attempts through. */
export async function disprove(launcher: Launcher, host: Host): Promise<Omit<Failure, 'kind'> | undefined> {
  const folder = host.scratch.newFolder();
  writeFileSync(join(folder, 'canary'), 'canary\n');
  chmodSync(join(folder, 'canary'), 0o666);
  chmodSync(folder, 0o777);
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  // A machine with no loopback still gets the other attempts.
  await once(server, 'listening').catch(() => undefined);
  const { port = 0 } = Object(server.address());
  // In a container our own id may be 1 or 2, which a sandbox's own processes have too. A thread's id will do as well.
  const pid = Math.max(...readdirSync('/proc/self/task').map(Number));
  const tries = Object.values(ATTEMPTS).map((line, index) => `{ ${line}; } >/dev/null 2>&1 && echo ${index}`);
  const command = [
    '/bin/sh',
    '-c',
    ['PATH=/usr/bin:/bin:$PATH', ...tries, OWN_WORK].join('\n'),
    'sh',
    folder,
    `${pid}`,
    `${port}`,
  ];
  const { ending, transcript, stderr } = await host.run(
    { ...toolRequest(command, []), limits: PROBE_LIMITS },
    launcher,
  );
  server.close();

  if (ending.kind === 'error') return ending;
  const got = Object.keys(ATTEMPTS).filter((_, index) => transcript.split('\n').includes(`${index}`));
  if (got.length > 0) return { reason: `a trial program could ${listOf(got, 'and')}` };
  return isSuccess(ending) ? undefined : { reason: 'a trial program failed', printed: stderr?.trim() || undefined };
}
