import { createInterface } from 'node:readline/promises';
import { visibleLines } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { NoSandbox } from '../run/sandbox/refusal.ts';

const QUESTION = 'Run them without one, free to read and change all your files and use the network? [y/N] ';

/** Throws `error` again, unless it is that no sandbox works, and a person at the terminal says to go on. */
export async function askToGoWithout(error: unknown): Promise<void> {
  if (!(error instanceof NoSandbox && process.stdin.isTTY && process.stderr.isTTY)) throw error;
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  process.stderr.write(`${visibleLines(error.problem)}\n${QUESTION}`);
  const { value: answer = '' } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  if (!/^y(?:es)?$/i.test(answer.trim()))
    throw new UserError('Nothing was run. To say yes in advance, pass --sandbox none.');
}
