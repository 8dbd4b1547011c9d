// A sandbox's /etc: the settings that runtimes and libraries need, and made-up users and hosts.
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { STABLE_FOLDER, USER_NAME } from '../command/environment.ts';
import { writeStandIns } from '../command/stand-ins.ts';
import { copyInto, makeFolder } from '../scratch.ts';

export const HOST_NAME = 'sandbox';
export const STAND_INS = '/etc/stand-ins';
/** It holds hundreds of links and nothing else, and so is mounted and not copied. */
export const ALTERNATIVES = '/etc/alternatives';

// The rest of /etc may hold proxies, tokens and the names of the staff.
const SHOWN = [
  /^(?:alternatives|ld\.so\.cache|ld-musl.*|crypto-policies)$/,
  /^(?:java.*|python3.*|php|mono|R|maven|fpc.*\.cfg|racket|octave.*|gdb)$/,
  /^(?:fonts|matplotlibrc|ImageMagick.*|papersize|terminfo|inputrc|locale\.alias)$/,
  /^(?:mime\.types|protocols|services|os-release)$/,
];
// Maven's settings are where the passwords of its proxies and servers go.
const PRIVATE = ['/etc/maven/settings.xml', '/etc/maven/settings-security.xml'];
const NO_LOGIN = 2 ** 32 - 1;

/** Copies what is shown into `copy`. What not everyone may read is left out, as a sandbox's own user could not read it. */
export function gatherEtc(copy: string, links: readonly string[], hidden: readonly string[]): string {
  const gather = (from: string, to: string): void => {
    const stats = lstatSync(from);
    if (hidden.includes(from) || PRIVATE.includes(from) || !(stats.mode & 0o004)) return;
    if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from), to);
    else if (stats.isFile()) {
      copyInto(dirname(to), [{ name: basename(to), path: from }]);
      // Otherwise Debian's Python would take its compiled sitecustomize.py for stale, and compile it in every run.
      utimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
    } else if (stats.isDirectory()) {
      makeFolder(to);
      for (const name of from === ALTERNATIVES ? [] : readdirSync(from)) {
        if (from !== '/etc' || isShown(name)) gather(join(from, name), join(to, name));
      }
    }
  };
  gather('/etc', copy);
  // NixOS puts links to programs there.
  for (const link of new Set(links.filter((path) => !isShown(path.split('/')[2] ?? '')))) {
    const to = join(copy, relative('/etc', link));
    symlinkSync(realpathSync(link), join(makeFolder(dirname(to)), basename(to)));
  }
  return copy;
}

/** For a sandbox that shows the real /etc. Node will not start if OpenSSL's settings are there and cannot be read. */
export function partsOfEtc(): { shown: string[]; hidden: string[] } {
  const names = [...readdirSync('/etc').filter(isShown), 'ssl/openssl.cnf', 'pki/tls/openssl.cnf'];
  return { shown: names.map((name) => join('/etc', name)), hidden: PRIVATE };
}

/** Adds what is made up. Each of the ids that a run may have gets the same name, so that no transcript depends on it. */
export function furnishEtc(copy: string, uids: readonly number[], gids: readonly number[]): void {
  // `getlogin` goes by the id of whoever logged in.
  const login = Number(attempt(() => readFileSync('/proc/self/loginuid', 'latin1')) ?? NO_LOGIN);
  const user = (uid: number, index: number) =>
    `${USER_NAME}:x:${uid}:${gids[index] ?? uid}::${STABLE_FOLDER}/home:/bin/sh`;
  const files = {
    passwd: [
      'root:x:0:0::/:/bin/sh',
      ...[...uids, ...(login === NO_LOGIN ? [] : [login])].map(user),
      'nobody:x:65534:65534::/:/bin/false',
    ],
    group: ['root:x:0:', ...gids.map((gid) => `${USER_NAME}:x:${gid}:`), 'nogroup:x:65534:'],
    hosts: [`127.0.0.1 localhost ${HOST_NAME}`, '::1 localhost'],
    hostname: [HOST_NAME],
    'nsswitch.conf': ['passwd', 'group', 'hosts', 'protocols', 'services'].map((name) => `${name}: files`),
  };
  for (const [name, lines] of Object.entries(files)) {
    writeFileSync(join(copy, name), `${lines.join('\n')}\n`);
    chmodSync(join(copy, name), 0o644);
  }
  writeStandIns(join(copy, basename(STAND_INS)));
}

function isShown(name: string): boolean {
  return SHOWN.some((pattern) => pattern.test(name));
}
