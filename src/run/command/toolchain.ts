// The interpreters and compilers that a spec's commands need, found once for all submissions.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { execa, execaSync } from 'execa';
import { attempt } from '../../base/attempt.ts';
import type { Command } from '../../base/command.ts';
import { findProgram, findPython, findSystemProgram, missingProgram } from './find.ts';
import { programsIn } from './parse.ts';
import { isPythonName } from './python.ts';

export interface Toolchain {
  /** PATH for submissions. Version managers' shims are replaced: they are slow, and need the real home folder. */
  path: string;
  /** The programs that the commands name, and where each is. */
  programs: Record<string, string>;
  /** Every program that a run may need, with those that they are links to or are built on. */
  executables: string[];
  /** The words before a submission's command that fix its addresses, if this system allows that. */
  fixedLayout: string[];
}

// A script or a Makefile may start any of these without the spec naming it.
const INTERPRETERS = ['python3', 'python', 'node', 'java', 'ruby'];

/** `cwd` decides which version a version manager picks. */
export async function findToolchain(commands: readonly Command[], cwd: string): Promise<Toolchain> {
  const named = [...new Set(commands.flatMap(programsIn))];
  const required = named.filter((name) => isAbsolute(name) || !/[/\\]/.test(name));
  const direct =
    named.length > 0 && named.every((name) => /^(?:python[\d.]*|node|javac?|ruby|gcc|g\+\+|cc)$/.test(basename(name)));
  let folders = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const programs: Record<string, string> = {};
  const executables = new Set<string>();
  for (const name of new Set([...required, ...(direct ? [] : INTERPRETERS)])) {
    const path = folders.join(delimiter);
    const found = findProgram(name, path, cwd);
    const working = isPythonName(name) ? findPython(name, path, cwd) : found;
    const real = working && (await behindShim(working, cwd));
    if (!found || !real) {
      if (required.includes(name)) throw missingProgram(name);
      continue;
    }
    if (real !== found) {
      folders = folders.flatMap((folder) => (folder === dirname(found) ? [dirname(real), folder] : [folder]));
    }
    if (required.includes(name)) programs[name] = real;
    for (const executable of withBase(real)) executables.add(executable);
  }
  return {
    path: [...new Set(folders)].join(delimiter),
    programs,
    executables: [...executables],
    fixedLayout: fixedLayoutWords(),
  };
}

/** pyenv, rbenv, nodenv, asdf, mise and rustup all answer `which`. Undefined if the shim leads nowhere. */
async function behindShim(program: string, cwd: string): Promise<string | undefined> {
  const folder = dirname(program);
  const isRustup = existsSync(join(folder, 'rustup')) && /^(?:rustc|cargo)$/.test(basename(program));
  if (process.platform === 'win32' || (basename(folder) !== 'shims' && !isRustup)) return program;
  const name = isRustup ? 'rustup' : basename(dirname(folder)).replace(/^\./, '');
  const script = attempt(() => readFileSync(program, 'latin1').slice(0, 1000)) ?? '';
  const manager = /^exec "?([^"\s]+)"? exec /m.exec(script)?.[1] ?? name;
  const root = { [`${basename(manager).toUpperCase()}_ROOT`]: dirname(folder) };
  const path = [join(dirname(folder), 'bin'), process.env.PATH].join(delimiter);
  const answer = await execa(manager, ['which', basename(program)], {
    cwd,
    env: { ...root, PATH: path },
    stdin: 'ignore',
    reject: false,
  });
  if (answer.code === 'ENOENT') return program;
  return !answer.failed && isAbsolute(answer.stdout) ? answer.stdout : undefined;
}

/** A program may be a link into another installation, and a virtual environment borrows its Python from one. */
function withBase(program: string): string[] {
  // A program from the Microsoft Store is a link that cannot be followed.
  const both = [program, attempt(() => realpathSync(program)) ?? program];
  const bases = both.flatMap((path) => {
    const config = attempt(() => readFileSync(join(path, '../../pyvenv.cfg'), 'utf8')) ?? '';
    const [, home] = /^home *= *(.+)$/m.exec(config) ?? [];
    const python = home && join(home, 'python3');
    return python && existsSync(python) ? [python, realpathSync(python)] : [];
  });
  return [...both, ...bases];
}

/**
 * A variable that was never given a value often holds part of an address. Linux picks addresses at random, so a program
 * with that mistake would pass one day and fail the next. There are no such words where the system refuses, as Docker
 * does by default. They must follow any program that gains rights or an AppArmor profile, which undoes the setting.
 */
function fixedLayoutWords(): string[] {
  const setarch = process.platform === 'linux' ? findSystemProgram('setarch') : undefined;
  if (!setarch) return [];
  const { failed } = execaSync(setarch, ['-R', '/bin/sh', '-c', ':'], { stdio: 'ignore', reject: false });
  return failed ? [] : [setarch, '-R'];
}
