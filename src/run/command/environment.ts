// Readies a run: its folder, its environment and its command. sandbox.ts does the same for one that is confined.
import { join } from 'node:path';
import { killStrays } from '../process/kill.ts';
import type { Launch } from '../process/spawn.ts';
import type { Process } from '../process/tree.ts';
import type { Driver } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { findProgram, toArgv, withJavaLimits } from './parse.ts';
import type { Toolchain } from './toolchain.ts';

/** A run made ready, in a sandbox or out of one. */
export interface Setting extends Launch {
  stabilise(output: string): string;
  /** A script runs first, and prints STARTED when it is about to hand over. Output before that is its complaint. */
  announces: boolean;
  /** Where the files that the program left can be read, once it has ended. */
  leftIn(): string;
  /** The user that the program runs as, if that is not us. */
  uid?: number | undefined;
  close?(): void;
  /** The process below which all of the program's are, once that is known not to be the one launched. */
  innerRoot?(): number | undefined;
  /** Sees each sample of the processes. */
  observe?(processes: Process[]): void;
  /** Ends what `killTree` cannot reach. */
  sweep?(root: number): void;
}

export const STARTED = 6;

/** What a fresh folder is called in a sandbox, and so in every transcript. It holds `work` and `home`. */
export const STABLE_FOLDER = '/tmp';
export const SCRATCH_BYTES = 256 * 2 ** 20;

/** Warnings are turned off because they share the terminal, and would fail a working program. */
const BASE_ENV = {
  TERM: 'dumb',
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  TZ: 'UTC',
  PYTHONHASHSEED: '0',
  PYTHONWARNINGS: 'ignore',
  NODE_NO_WARNINGS: '1',
  ...(process.platform === 'win32' && {
    PYTHONUTF8: '1',
    SystemRoot: process.env.SystemRoot ?? '',
    PATHEXT: process.env.PATHEXT ?? '',
  }),
};

/** The environment and words of a run, wherever it happens. A `toolchain` marks it as a submission's. */
export function invocation(request: RunRequest, driver: Driver, home: string, toolchain: Toolchain | undefined) {
  const { argv, throughShell } = toArgv(withJavaLimits(request.command, request.limits.memoryBytes));
  const own = toolchain ? { PATH: toolchain.path, HOME: home } : inheritedEnv();
  const noTerminal = request.input.io === 'terminal' && driver.name === 'no-terminal';
  // Programs hold their prompts back when they write to a pipe.
  const unbuffered = noTerminal && findProgram('stdbuf', '/usr/bin:/bin', '/');
  const env: Record<string, string> = {
    ...own,
    ...BASE_ENV,
    ...(noTerminal && { PYTHONUNBUFFERED: '1' }),
    ...request.env,
  };
  const backstop = toolchain && { cpuSeconds: Math.ceil(request.limits.timeMs / 1000) + 5, fileBytes: SCRATCH_BYTES };
  return {
    argv: unbuffered ? [unbuffered, '-o0', ...argv] : argv,
    env,
    backstop,
    joinsStderr: noTerminal,
    indirect: throughShell,
  };
}

/** Without the caller's own locale and window size, which would win over ours. */
function inheritedEnv() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:LC_\w+|LANGUAGE|COLUMNS|LINES)$/.test(name)),
  );
}

/** `fresh` is the run's scratch folder, whether or not it runs there. */
export function openSetting(
  request: RunRequest,
  driver: Driver,
  fresh: string,
  toolchain: Toolchain | undefined,
): Setting {
  const launch = invocation(request, driver, join(fresh, 'home'), toolchain);
  const markName = toolchain && !request.env.HOME ? 'HOME' : 'NIM_RUN';
  const { env } = launch;
  env[markName] = join(fresh, 'home');
  return {
    ...launch,
    file: request.env.PATH ? undefined : toolchain?.programs[launch.argv[0] ?? ''],
    cwd: typeof request.folder === 'string' ? request.folder : join(fresh, 'work'),
    descriptors: [],
    announces: false,
    leftIn: () => join(fresh, 'work'),
    stabilise: (output) => output.replaceAll(fresh, STABLE_FOLDER),
    sweep: (root) => killStrays(root, `${markName}=${env[markName]}`),
  };
}
