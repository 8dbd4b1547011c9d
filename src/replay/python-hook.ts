import { delimiter } from 'node:path';
import { type Command, isPython } from '../base/command.ts';
import { programsIn, wordsOf } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import { hookIn } from '../run/terminal/hook.ts';
import { needsTerminal, type RunRequest } from '../run/types.ts';

// With these Python runs no hook, or goes on to read in a way of its own.
const DEAFENING_FLAG = /^-[a-zA-VYZ]*[IESi]/;
const SHELL_SYNTAX = /[;&|<>()`$\n]|^\s*\w+=/;

/**
 * Where the kernel does not say when a program waits, has Python say so itself. `inherits` is for the user's own
 * command. Only a Python that is the whole command is sure to have our input and output.
 */
export function withPythonHook<Left>(
  request: RunRequest<Left>,
  { driver, scratch }: Host,
  inherits: boolean,
): typeof request {
  const { command, input, env, unset } = request;
  if (driver.name === 'exact' || input.io !== 'terminal' || needsTerminal(input)) return request;
  if (!isPython(programsIn(command)[0] ?? '') || !startsScript(wordsOf(command).slice(1))) return request;
  if (typeof command === 'string' && SHELL_SYNTAX.test(command.replace(/'[^']*'|"[^"$`]*"/g, ''))) return request;
  const hook = hookIn(scratch);
  // A shared shell knows its own PYTHONPATH, and adds the hook to that.
  if (request.workspace && process.platform !== 'win32') return { ...request, hook };
  const inherited = inherits && !unset?.includes('PYTHONPATH') ? process.env.PYTHONPATH : undefined;
  const PYTHONPATH = [hook, env.PYTHONPATH ?? inherited].filter(Boolean).join(delimiter);
  return { ...request, hook, env: { ...env, PYTHONPATH } };
}

/** The scripts that a command gives to a Python that is told to run no hook. */
export function scriptsWithoutHook(command: Command): string[] {
  const words = wordsOf(command);
  return words.flatMap((word, index) => {
    const args = isPython(word) ? words.slice(index + 1) : [];
    return (!startsScript(args) && args.find((each) => !each.startsWith('-'))) || [];
  });
}

/** With no script, Python reads commands from its input. */
function startsScript(args: readonly string[]): boolean {
  const script = args.findIndex((word) => !word.startsWith('-'));
  return script >= 0 && !args.slice(0, script).some((flag) => DEAFENING_FLAG.test(flag));
}
