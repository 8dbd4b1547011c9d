// PowerShell takes a bare `--` for its own and drops it, so `nim init -- python3 a.py` arrives without it.

import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { attempt } from '../base/attempt.ts';
import { findProgram, isWindowsProgram } from '../run/command/find.ts';
import { takesCommand } from './invocation.ts';

/** Puts `--` back before the first word that names a program, and is neither an option's value nor a file or folder. */
export function withLostDashes(argv: readonly string[], command: Command): string[] {
  if (argv.includes('--') || !takesCommand(command)) return [...argv];
  const takeValues = command.options.filter(({ required }) => required).flatMap(({ long, short }) => [long, short]);
  const start = argv.findIndex(
    (word, index) => index > 0 && !word.startsWith('-') && !takeValues.includes(argv[index - 1]) && namesProgram(word),
  );
  return start < 0 ? [...argv] : argv.toSpliced(start, 0, '--');
}

function namesProgram(word: string): boolean {
  if (attempt(() => statSync(word))) return isWindowsProgram(word);
  return findProgram(word, process.env.PATH ?? '', '.') !== undefined;
}
