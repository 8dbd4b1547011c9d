// The environment and words of a run, wherever it happens.

import type { Command } from '../../base/command.ts';
import { javaFlags } from '../../languages/java/command.ts';
import type { LaunchPlan } from '../process/spawn.ts';
import type { Driver } from '../terminal/driver.ts';
import { needsTerminal, type RunRequest } from '../types.ts';
import { findProgram, findSystemProgram } from './find.ts';
import { NEVER_STOP, toArgv, toWindowsArgv, withExec, withPrograms } from './parse.ts';
import { isPythonName } from './python.ts';

/** What a fresh folder is called in a sandbox, and so in every transcript. It holds `work` and `home`. */
export const STABLE_FOLDER = '/tmp';
export const WORK_FOLDER = `${STABLE_FOLDER}/work`;
/** What a submission is called where it has a user of its own. */
export const USER_NAME = 'student';
export const SCRATCH_BYTES = 256 * 2 ** 20;
/** Of processes and threads, in a sandbox. */
export const MAX_TASKS = 128;

/** Warnings are turned off because they share the terminal, and would fail a working program. */
export const BASE_ENV = {
  TERM: 'dumb',
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  TZ: 'UTC',
  PYTHONHASHSEED: '0',
  PYTHONWARNINGS: 'ignore',
  NODE_NO_WARNINGS: '1',
  ...(process.platform === 'win32' && { PYTHONUTF8: '1' }),
};

/** Programs on Windows need these to start others, to make temporary files and to find what pip has installed. */
const WINDOWS_NEEDS = ['SYSTEMROOT', 'COMSPEC', 'PATHEXT', 'TEMP', 'TMP', 'APPDATA', 'LOCALAPPDATA'];

/** By default, curses waits a second after Esc for the rest of a key. */
const EMULATED_ENV = { TERM: 'xterm-256color', ESCDELAY: '25' };

const OURS_TO_SET = /^(?:LC_\w+|LANGUAGE|COLUMNS|LINES|PWD|OLDPWD)$/;
// With these a program draws differently, or not at all, in CI and in each person's own terminal.
const CHANGE_A_SCREEN = /^(?:CI|CONTINUOUS_INTEGRATION|(?:NO|FORCE)_COLOR|CLICOLOR\w*|COLORTERM|TERM_PROGRAM\w*)$/;
const LEAD_TO_HOME = /^XDG_\w+_HOME$/;

export type Invocation = Pick<LaunchPlan, 'argv' | 'env' | 'backstop' | 'joinsStderr' | 'indirect'>;

/** `path` is the PATH of a submission, and marks the run as one. */
export function invocation(request: RunRequest, driver: Driver, home: string, path: string | undefined): Invocation {
  const own = path === undefined ? inheritedEnv(request, home) : { ...systemEnv(), PATH: path, ...homeEnv(home) };
  const noTerminal = request.input.io === 'terminal' && driver.name === 'no-terminal';
  // Programs hold their prompts back when they write to a pipe.
  const unbuffered = noTerminal && process.platform !== 'win32' && findSystemProgram('stdbuf');
  const env: Record<string, string> = {
    ...own,
    ...BASE_ENV,
    ...(noTerminal && { PYTHONUNBUFFERED: '1' }),
  };
  for (const [name, value] of Object.entries(settingsOf(request))) {
    if (value === undefined) delete env[name];
    else env[name] = value;
  }
  const fitted = fittedCommand(request, env.PATH ?? '');
  const command = needsTerminal(request.input) ? forKeys(fitted) : fitted;
  const { argv, throughShell, env: set } = process.platform === 'win32' ? toWindowsArgv(command, env) : toArgv(command);
  const backstop = { cpuSeconds: Math.ceil(request.limits.timeMs / 1000) + 5, fileBytes: SCRATCH_BYTES };
  return {
    argv: unbuffered ? [unbuffered, '-o0', ...argv] : argv,
    env: { ...env, ...set },
    backstop: path === undefined ? undefined : backstop,
    joinsStderr: noTerminal,
    indirect: throughShell,
  };
}

/** The variables that one run sets, or with undefined goes without, whatever else it has. */
export function settingsOf(request: RunRequest): Record<string, string | undefined> {
  const forScreen = isEmulated(request) ? Object.keys(process.env).filter((name) => CHANGE_A_SCREEN.test(name)) : [];
  const entries = [
    ...Object.entries(isEmulated(request) ? EMULATED_ENV : {}),
    ...[...forScreen, ...(request.unset ?? [])].map((name) => [name, undefined] as const),
    ...Object.entries(request.env),
  ];
  return Object.fromEntries(entries.map(([name, value]) => [envName(name), value]));
}

/** Gives Java its flags, and names the Python that works on `path`, which on Linux PATH itself sees to. */
export function fittedCommand({ command, limits }: RunRequest, path?: string): Command {
  return withPrograms(command, (program) => {
    if (isPythonName(program) && process.platform !== 'linux' && path !== undefined)
      return [findProgram(program, path, '.') ?? program];
    const flags = javaFlags(program, limits.memoryBytes, process.platform === 'win32');
    return flags.length > 0 ? [program, ...flags] : undefined;
  });
}

function forKeys(command: Command): Command {
  return toArgv(command).throughShell ? `${NEVER_STOP}; ${withExec(command)}` : command;
}

/** Windows takes `Path` and `PATH` for one variable, which an object does not. */
function envName(name: string): string {
  return process.platform === 'win32' ? name.toUpperCase() : name;
}

function systemEnv(): Record<string, string> {
  const names = process.platform === 'win32' ? WINDOWS_NEEDS : [];
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

export function homeEnv(home: string): Record<string, string> {
  return { HOME: home, ...(process.platform === 'win32' && { USERPROFILE: home }) };
}

/** Without the caller's own locale, window size and folder, which would win over ours. */
function inheritedEnv(request: RunRequest, home: string) {
  const { workspace } = request;
  const isDropped = (name: string) => OURS_TO_SET.test(name) || (workspace && LEAD_TO_HOME.test(name));
  const kept = Object.entries(process.env).filter(([name]) => !isDropped(name));
  return {
    ...Object.fromEntries(kept.map(([name, value]) => [envName(name), value])),
    ...(workspace && homeEnv(home)),
  };
}

function isEmulated({ input }: RunRequest): boolean {
  return input.io === 'terminal' && input.emulated !== undefined;
}
