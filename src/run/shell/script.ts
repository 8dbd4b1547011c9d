// What is said to the shell that a case's steps share. It reads its commands from a FIFO, and writes each status to another.
// Its descriptors 5 to 9 are the terminal, the pipes of stdin, stdout and stderr, and that FIFO. A step sees none of them.

import { type Command, commandLine, shellLine } from '../../base/command.ts';
import { NEVER_STOP, toArgv, withExec } from '../command/parse.ts';

export const FIFOS = ['in', 'out', 'errors', 'status', 'commands'] as const;

/** Variables to set, or with undefined to unset. */
export type Settings = ReadonlyMap<string, string | undefined>;

export interface StepScript {
  command: Command;
  streams: keyof typeof STREAMS;
  settings: Settings;
  /** Those of the step before. */
  earlier: Settings;
  /** What `$?` is as it begins. */
  lastStatus: number;
  hasHook: boolean;
  mayGetKeys: boolean;
  /** An earlier step took the terminal, as a shell with job control does, and ended without giving it back. */
  isTerminalLost: boolean;
  /** How many lines the shell is to think that it has read, for its messages. */
  linesBefore: number;
}

export interface Report {
  status: number;
  /** Zero until something has been started in the background. */
  lastJob: number;
  folder: string;
}

const STREAMS = { terminal: '<&5 >&5 2>&5', pipes: '<&6 >&7 2>&8', joined: '<&6 >&7 2>&7' };
const NAME = /^[A-Za-z_]\w*$/;
const REPORT = `\\command printf '%s %s %s\\0' "$nim_status" "\${!:-0}" "$PWD" >&9\n`;
// Only an interactive shell can do this by itself.
const TAKE_TERMINAL = `\\command -p perl -t -MPOSIX -e '$SIG{TTOU} = "IGNORE"; tcsetpgrp(0, getpgrp)' <&5 || :`;

/** The signal by which the shell is told to give up the rest of a step. */
export const GIVE_UP = 'SIGUSR1';

/** The FIFOs' names begin with `prefix`. */
export function startingScript(prefix: string): string {
  const paths = FIFOS.map((name) => prefix + name);
  const [input, out, errors, status, commands] = paths;
  return [
    `command -p mkfifo -m 600 ${paths.join(' ')} || exit`,
    // To open a FIFO for reading waits for a writer, so for a moment the shell is its own.
    `exec 5<&0 3<>${input} 6<${input} 3>&- 7>${out} 8>${errors} 9>${status} <${commands} >/dev/null 2>&1`,
    'exec /bin/sh -s',
  ].join('\n');
}

export const FIRST_LINE = `nim_hook=\${NIM_HOOK-} nim_status=0; unset NIM_HOOK; nim_return() { return "$1"; }; trap 'nim_status=138; break 99' USR1; ${REPORT}`;

/** `command eval` keeps a syntax error from ending the shell, and an open quote from taking in our own lines. */
export function stepScript(step: StepScript): string {
  const { command, streams, settings, earlier, lastStatus, mayGetKeys, isTerminalLost, linesBefore } = step;
  const text = '\n'.repeat(linesBefore) + stepText(step);
  // Ctrl-C reaches the shell too. It leaves a lone program to decide, and ends anything longer.
  const isLone = typeof command !== 'string' || !toArgv(command).throughShell || withExec(command) !== command;
  return [
    ...transitions(earlier, settings),
    ...(mayGetKeys ? [`\\trap '${isLone ? ':' : 'nim_status=130; break 99'}' INT QUIT`, NEVER_STOP] : []),
    ...(isTerminalLost ? [TAKE_TERMINAL] : []),
    // A step that leaves the loop early has not succeeded.
    'for nim_status in 1',
    `do nim_return ${lastStatus} && :`,
    `\\command eval ${shellLine([text])} ${STREAMS[streams]} 5<&- 6<&- 7>&- 8>&- 9>&-`,
    'nim_status=$?',
    'done',
    REPORT,
  ].join('; ');
}

export function reportIn(said: string): Report | undefined {
  const [, status, lastJob, folder] = /^(\d+) (\d+) (.*)\0$/s.exec(said) ?? [];
  return folder === undefined ? undefined : { status: Number(status), lastJob: Number(lastJob), folder };
}

/** A shell's messages should read as if it had been given the step directly. */
export function withoutEval(output: string): string {
  return output.includes(': eval: ') ? output.replace(/^(\/bin\/sh: (?:\d+: )?)eval: /gm, '$1') : output;
}

function stepText({ command, settings, hasHook }: StepScript): string {
  const hook = hasHook ? `PYTHONPATH="$nim_hook\${PYTHONPATH:+:$PYTHONPATH}" ` : '';
  const unspellable = [...settings].flatMap(([name, value]) => (NAME.test(name) || !value ? [] : `${name}=${value}`));
  const { argv } = toArgv(command);
  if (unspellable.length > 0) return hook + shellLine(['/usr/bin/env', '--', ...unspellable, ...argv]);
  if (typeof command === 'string') return hook + command;
  // With no PATH, only a function, an alias or a built-in is found. A program is run where the shell cannot remark on its death.
  const line = commandLine(command);
  const isShells = command[0]?.includes('/') ? 'false' : `PATH=/dev/null \\command -v ${shellLine(argv.slice(0, 1))}`;
  return `if ${isShells} >/dev/null; then ${hook}${line}; else { :; (${hook}exec ${line} 2>&9 9>&-); } 9>&2 2>/dev/null; fi`;
}

/** A variable that two steps give alike is left as the first has made it. One that only the first gives is put back. */
function transitions(earlier: Settings, settings: Settings): string[] {
  const names = [...new Set([...earlier.keys(), ...settings.keys()])].filter((name) => NAME.test(name));
  return names.flatMap((name) => {
    const [saved, value] = [`nim_was_${name}`, settings.get(name)];
    if (!settings.has(name)) return `case $${saved} in x*) export ${name}="\${${saved}#x}";; *) unset ${name};; esac`;
    if (earlier.has(name) && earlier.get(name) === value) return [];
    const save = earlier.has(name) ? [] : [`${saved}=\${${name}+x}\${${name}-}`];
    return [...save, value === undefined ? `unset ${name}` : `export ${name}=${shellLine([value])}`];
  });
}
