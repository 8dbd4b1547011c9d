// Runs the tool as it would run on other Linux machines, and for other users.
import { chmodSync, cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { BIN, program, ROOT, read, write } from './nim.js';

export const ORDINARY_USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

const DOCKERS_RIGHTS = 'chown,dac_override,fowner,fsetid,kill,setgid,setuid,setpcap,net_bind_service,sys_chroot,mknod';

/**
 * `isOrdinary`: as nobody if we are root, with a copy of the tool that nobody can read. `forbids`: `namespaces` or `landlock`,
 * and root then has only the rights that Docker gives. `abi`: the kernel seems to have no later Landlock than this.
 */
export async function commandOn(cwd, { isOrdinary, forbids = [], abi, env = {} }) {
  const user = isOrdinary ? ORDINARY_USER : {};
  let words = [process.execPath, BIN];
  if (isOrdinary) {
    for (const part of ['bin', 'dist', 'package.json', 'node_modules/koffi', 'node_modules/@koromix']) {
      cpSync(join(ROOT, part), join(cwd, 'tool', part), { recursive: true });
    }
    chmodSync(cwd, 0o777);
    // Node may lie in root's home. A copy will do then, though not for a build with a shared library.
    const { failed } = await execa(process.execPath, ['--version'], { cwd, reject: false, ...user });
    if (failed) cpSync(process.execPath, join(cwd, 'tool/node'));
    words = [failed ? join(cwd, 'tool/node') : process.execPath, join(cwd, 'tool/bin/nim.js')];
  }
  if (forbids.length > 0) {
    write(cwd, { 'tool/forbid.py': read(program('forbid.py')) });
    const rights = DOCKERS_RIGHTS.replace(/\w+/g, '+$&');
    const bounded = process.getuid() === 0 && !isOrdinary ? ['setpriv', `--bounding-set=-all,${rights}`] : [];
    words = [...bounded, '/usr/bin/python3', join(cwd, 'tool/forbid.py'), forbids.join(), ...words];
  }
  if (abi)
    write(cwd, {
      'bin/perl': `#!/bin/sh\ncase "$2" in "print syscall"*) echo ${abi};; *) exec /usr/bin/perl "$@";; esac`,
    });
  return {
    words,
    options: { cwd, env: { PATH: `${cwd}/bin:/usr/bin:/bin`, ...env }, reject: false, stdin: 'ignore', ...user },
  };
}

export async function nimOn(cwd, system, args) {
  const { words, options } = await commandOn(cwd, system);
  return execa(words[0], [...words.slice(1), ...args], options);
}

/** Grades `class` by `spec.yaml`, and gives the results by student id. */
export async function gradeOn(cwd, system, flags = []) {
  const run = await nimOn(cwd, system, ['grade', 'spec.yaml', 'class', ...flags]);
  const file = join(cwd, 'nim-results/results.json');
  const results = existsSync(file) ? JSON.parse(read(file)) : undefined;
  return {
    ...run,
    results,
    students: Object.fromEntries(results?.results.map((each) => [each.submission.id, each]) ?? []),
  };
}

/** Those on which `--sandbox auto` must come to Landlock. The versions are Ubuntu 22.04's, Debian 12's and Ubuntu 24.04's. */
export const LANDLOCKED = Object.fromEntries(
  [undefined, 1, 2, 4].flatMap((abi) =>
    [false, true].map((isOrdinary) => [
      `Landlock ${abi ?? 'of this kernel'}, for ${isOrdinary ? 'an ordinary user' : 'us'}`,
      { abi, isOrdinary, forbids: ['namespaces'] },
    ]),
  ),
);
