// Readies a run that has no sandbox: its folder, its environment and its command.
import { join } from 'node:path';
import { findProgram, toArgv, withJavaLimits } from './command-words.ts';
import type { Driver } from './driver.ts';
import { killStrays } from './kill.ts';
import { EXEC } from './launch.ts';
import type { RunRequest } from './run.ts';
import type { Setting } from './running.ts';
import type { Toolchain } from './toolchain.ts';

/** What a fresh folder is called in a sandbox, and so in every transcript. It holds `work` and `home`. */
export const STEADY_FOLDER = '/tmp';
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
  // The caller's own locale and window size would win over ours.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:LC_\w+|LANGUAGE|COLUMNS|LINES)$/.test(name));
  const own = toolchain ? { PATH: toolchain.path, HOME: home } : Object.fromEntries(inherited);
  const noTerminal = request.input.io === 'terminal' && driver.name === 'no-terminal';
  // Programs hold their prompts back when they write to a pipe.
  const unbuffered = noTerminal && findProgram('stdbuf', '/usr/bin:/bin', '/');
  const env: Record<string, string> = {
    ...own,
    ...BASE_ENV,
    ...(noTerminal && { PYTHONUNBUFFERED: '1' }),
    ...request.env,
  };
  // The kernel's limits are a backstop for when we are not there to watch. ulimit counts file sizes in 512s.
  const cpuSeconds = Math.ceil(request.limits.timeMs / 1000) + 5;
  const script = [
    ...(toolchain
      ? [
          `{ ulimit -c 0; ulimit -t ${cpuSeconds + 1}; ulimit -S -t ${cpuSeconds}; ulimit -f ${SCRATCH_BYTES / 512}; } 2>/dev/null`,
        ]
      : []),
    ...(noTerminal ? ['exec 2>&1'] : []),
  ];
  return { argv: unbuffered ? [unbuffered, '-o0', ...argv] : argv, env, script, throughShell };
}

/** `fresh` is the run's scratch folder, whether or not it runs there. */
export function openSetting(
  request: RunRequest,
  driver: Driver,
  fresh: string,
  toolchain: Toolchain | undefined,
): Setting {
  const { argv, env, script, throughShell } = invocation(request, driver, join(fresh, 'home'), toolchain);
  const markName = toolchain && !request.env.HOME ? 'HOME' : 'NIM_RUN';
  env[markName] = join(fresh, 'home');
  return {
    argv:
      script.length > 0 && process.platform !== 'win32'
        ? ['/bin/sh', '-c', [...script, EXEC].join('; '), 'sh', ...argv]
        : argv,
    cwd: typeof request.folder === 'string' ? request.folder : join(fresh, 'work'),
    env,
    indirect: throughShell,
    descriptors: [],
    announces: false,
    leftIn: () => join(fresh, 'work'),
    steady: (output) => output.replaceAll(fresh, STEADY_FOLDER),
    sweep: (root) => killStrays(root, `${markName}=${env[markName]}`),
  };
}
