import { shellLine } from './shell.ts';

/** A list of words, or a string for the shell. */
export type Command = string | string[];

export function commandLine(command: Command): string {
  return typeof command === 'string' ? command : shellLine(command);
}

export function withArguments(command: Command, args: readonly string[]): Command {
  if (args.length === 0) return command;
  return typeof command === 'string' ? `${command.trimEnd()} ${shellLine(args)}` : [...command, ...args];
}
