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
