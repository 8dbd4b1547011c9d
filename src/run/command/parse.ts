// What can be told about a command without running it. Shell strings are looked into only as far as is safe.
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { type Command, shellLine } from '../../base/command.ts';

const SHELL_WORDS = new Set(
  `. : [ [[ ! { } ( ) alias break case cd command continue do done echo elif else esac eval exec exit export false fi for
  if kill printf pwd read return set shift source test then time trap true type ulimit umask unset until wait while`.split(
    /\s+/,
  ),
);
const SHELL_TOKEN = /(?:[^\s'"\\;&|()<>]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|\d?[<>]+&?|[;&|()\n]+/gs;
const PLAIN = /^[\w@%+=:,./-]+$/;

/** The words to execute. A string with nothing for a shell to do is spared one, which keeps its signals exact. */
export function toArgv(command: Command): { argv: string[]; throughShell: boolean } {
  if (typeof command !== 'string') return { argv: command, throughShell: false };
  const words = command.trim().split(/ +/);
  const [first = ''] = words;
  if (words.every((word) => PLAIN.test(word)) && !SHELL_WORDS.has(first) && !first.includes('=')) {
    return { argv: words, throughShell: false };
  }
  const shell = process.platform === 'win32' ? [process.env.ComSpec ?? 'cmd.exe', '/d', '/s', '/c'] : ['/bin/sh', '-c'];
  return { argv: [...shell, command], throughShell: true };
}

/** The programs that a command is sure to start. What follows `||`, a shell keyword or a new PATH may never run. */
export function programsIn(command: Command): string[] {
  if (typeof command !== 'string') return command.slice(0, 1);
  const [sure = ''] = command.split(/<<|\$\(|`|#|\(\)|PATH=|\b(?:if|case|for|while|until|source)\b|(?:^|[;&\n]) *\. /);
  const programs: string[] = [];
  mapWords(sure.includes('||') ? '' : sure, (word, isProgram) => {
    if (isProgram && !SHELL_WORDS.has(word)) programs.push(word);
    return word;
  });
  return programs;
}

/** Makes absolute the words that name something in `home`, so that the command can run in another folder. */
export function withAbsolutePaths(command: Command, home: string, localNames: readonly string[]): Command {
  const local = new Set(localNames.flatMap((name) => [resolve(home, name), resolve(home, name.split('/')[0] ?? '')]));
  let previous = '';
  return mapWords(command, (word, isProgram) => {
    const isClassPath = previous === '-cp' || previous === '-classpath';
    previous = word;
    const path = resolve(home, word);
    const stats = attempt(() => statSync(path));
    if (!stats || word === '' || local.has(path) || (isProgram && !word.includes('/'))) return word;
    // A bare word that happens to name a folder is more often a subcommand, as in `make test`.
    return stats.isFile() || word.includes('/') || isClassPath ? path : word;
  });
}

/** A JVM sizes its heap and its thread pools by the machine, and would pass the limits of a run while doing no wrong. */
export function withJavaLimits(command: Command, memoryBytes: number): Command {
  if (!String(command).includes('java')) return command;
  const flags = [`-XX:MaxRAM=${Math.round(memoryBytes)}`, '-XX:MaxRAMPercentage=60', '-XX:ActiveProcessorCount=2'];
  return mapWords(command, (word, isProgram) => (isProgram && basename(word) === 'java' ? [word, ...flags] : word));
}

/** Passes each word that needs no expansion through `change`. The files that output is sent to are left alone. */
function mapWords(command: Command, change: (word: string, isProgram: boolean) => string | string[]): Command {
  if (typeof command !== 'string') return command.flatMap((word, index) => change(word, index === 0));
  let place: 'program' | 'argument' | 'target' = 'program';
  return command.replace(SHELL_TOKEN, (token) => {
    const was = place;
    if (/^[;&|(\n]/.test(token)) place = 'program';
    else if (/^\d?>/.test(token)) place = 'target';
    else if (was !== 'program' || !/^(?:\w+=|exec$)/.test(token)) place = 'argument';
    const word = PLAIN.test(token) ? token : /^(['"])([^'"$`\\]*)\1$/.exec(token)?.[2];
    if (word === undefined || was === 'target' || place !== 'argument') return token;
    const changed = change(word, was === 'program');
    return changed === word ? token : shellLine([changed].flat());
  });
}
