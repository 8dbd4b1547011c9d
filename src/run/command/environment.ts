// The environment and words of a run, wherever it happens.
import type { Driver } from '../terminal/driver.ts';
import type { RunRequest } from '../types.ts';
import { findProgram } from './find.ts';
import { toArgv, withJavaLimits } from './parse.ts';

/** What a fresh folder is called in a sandbox, and so in every transcript. It holds `work` and `home`. */
export const STABLE_FOLDER = '/tmp';
/** What a submission is called where it has a user of its own. */
export const USER_NAME = 'student';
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

/** By default, curses waits a second after Esc for the rest of a key. */
const EMULATED_ENV = { TERM: 'xterm-256color', ESCDELAY: '25' };

const OURS_TO_SET = /^(?:LC_\w+|LANGUAGE|COLUMNS|LINES|PWD|OLDPWD)$/;
// With these a program draws differently, or not at all, in CI and in each person's own terminal.
const CHANGE_A_SCREEN = /^(?:CI|CONTINUOUS_INTEGRATION|(?:NO|FORCE)_COLOR|CLICOLOR\w*|COLORTERM|TERM_PROGRAM\w*)$/;
const LEAD_TO_HOME = /^XDG_\w+_HOME$/;

/** `path` is the PATH of a submission, and marks the run as one. */
export function invocation(request: RunRequest, driver: Driver, home: string, path: string | undefined) {
  const { argv, throughShell } = toArgv(withJavaLimits(request.command, request.limits.memoryBytes));
  const own = path === undefined ? inheritedEnv(request, home) : { PATH: path, HOME: home };
  const noTerminal = request.input.io === 'terminal' && driver.name === 'no-terminal';
  // Programs hold their prompts back when they write to a pipe.
  const unbuffered = noTerminal && findProgram('stdbuf', '/usr/bin:/bin', '/');
  const env: Record<string, string> = {
    ...own,
    ...BASE_ENV,
    ...(noTerminal && { PYTHONUNBUFFERED: '1' }),
    ...(isEmulated(request) && EMULATED_ENV),
  };
  for (const name of request.unset ?? []) delete env[name];
  Object.assign(env, request.env);
  const backstop =
    path === undefined
      ? undefined
      : { cpuSeconds: Math.ceil(request.limits.timeMs / 1000) + 5, fileBytes: SCRATCH_BYTES };
  return {
    argv: unbuffered ? [unbuffered, '-o0', ...argv] : argv,
    env,
    backstop,
    joinsStderr: noTerminal,
    indirect: throughShell,
  };
}

/** Without the caller's own locale, window size and folder, which would win over ours. */
function inheritedEnv(request: RunRequest, home: string) {
  const { workspace } = request;
  const dropped = [
    OURS_TO_SET,
    ...(isEmulated(request) ? [CHANGE_A_SCREEN] : []),
    ...(workspace ? [LEAD_TO_HOME] : []),
  ];
  const kept = Object.entries(process.env).filter(([name]) => !dropped.some((names) => names.test(name)));
  return { ...Object.fromEntries(kept), ...(workspace && { HOME: home }) };
}

function isEmulated({ input }: RunRequest): boolean {
  return input.io === 'terminal' && input.emulated !== undefined;
}
