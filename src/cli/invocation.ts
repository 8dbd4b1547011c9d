import { InvalidArgumentError } from 'commander';
import { UserError } from '../base/user-error.ts';

/** What a command gets beyond its own arguments, and what it gives back. */
export interface Invocation {
  /** The words after `--`. */
  command: string[] | undefined;
  status: 0 | 1 | 2 | 130;
}

export function refuseCommand(invocation: Invocation, name: string): void {
  if (invocation.command) throw new UserError(`\`nim ${name}\` takes no command after \`--\`. Remove it.`);
}

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^-?\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Write a whole number from ${least} to ${most}.`);
  };
}
