import type { Command } from 'commander';

/** What a command gets beyond its own arguments, and what it gives back. */
export interface Invocation {
  /** The words after `--`. */
  command: string[] | undefined;
  status: 0 | 1 | 2 | 130;
}

/** What each file of commands/ exports. */
export type Define = (nim: Command, invocation: Invocation) => void;

/** Whether it accepts words after `--`, as its usage says. */
export function takesCommand(command: Command): boolean {
  return command.usage().includes('-- COMMAND');
}
