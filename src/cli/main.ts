import { Command, CommanderError } from 'commander';
import { packageVersion } from '../base/package.ts';
import { codeOf, UserError } from '../base/user-error.ts';
import { type Define, type Invocation, takesCommand } from './invocation.ts';
import { printError } from './print.ts';

// Each is loaded only when it is called, which keeps `nim play` quick to start.
const COMMANDS: Record<string, () => Promise<{ define: Define }>> = {
  play: () => import('./commands/play.ts'),
  test: () => import('./commands/test.ts'),
  grade: () => import('./commands/grade.ts'),
  review: () => import('./commands/review.ts'),
  merge: () => import('./commands/merge.ts'),
  similar: () => import('./commands/similar.ts'),
  explore: () => import('./commands/explore.ts'),
  init: () => import('./commands/init.ts'),
  record: () => import('./commands/record.ts'),
  import: () => import('./commands/import.ts'),
  export: () => import('./commands/export.ts'),
  autograde: () => import('./commands/autograde.ts'),
  doctor: () => import('./commands/doctor.ts'),
};

const LONG_COMMAND_MS = 2000;

/** Runs a command line, and gives its exit status. */
export async function main(argv: string[]): Promise<number> {
  const invocation: Invocation = { command: undefined, status: 0 };
  process.on('uncaughtException', (error) => process.exit(fail(error)));
  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error) => codeOf(error) === 'EPIPE' || process.exit(fail(error)));
  setTimeout(boundHeapGrowth, LONG_COMMAND_MS).unref();
  try {
    const nim = await defineCommands(invocation, argv[0]);
    const command = nim.commands.find((each) => each.name() === argv[0]);
    const mayLackDashes = command && process.platform === 'win32';
    const words = mayLackDashes ? (await import('./lost-dashes.ts')).withLostDashes(argv, command) : argv;
    // Commander drops `--`, so what follows it is split off first.
    const split = words.includes('--') ? words.indexOf('--') : words.length;
    invocation.command = split < words.length ? words.slice(split + 1) : undefined;
    if (invocation.command?.length === 0) throw new UserError('Nothing follows `--`. Put the command to run there.');
    command?.hook('preAction', () => {
      if (!invocation.command || takesCommand(command)) return;
      throw new UserError(`\`nim ${command.name()}\` takes no command after \`--\`. Remove it.`);
    });
    const run = (...more: string[]) => nim.parseAsync([...words.slice(0, split), ...more], { from: 'user' });
    await run().catch(async (error) => {
      await (await import('./consent.ts')).askToGoWithout(error);
      await run('--sandbox', 'none');
    });
    return invocation.status;
  } catch (error) {
    return fail(error);
  }
}

/** Defines the one command that is wanted, or else all of them. The manual's tables are made from this too. */
export async function defineCommands(invocation: Invocation, wanted?: string): Promise<Command> {
  const nim = new Command('nim')
    .description(
      'Grades programming assignments, and tests interactive command lines. It types input when the program waits for it, and compares the output with what is expected.',
    )
    .version(packageVersion())
    // Or else `--arg --version` would be taken for our own --version.
    .enablePositionalOptions()
    .exitOverride()
    .showHelpAfterError('Add --help to see how the command is used.');
  const named = Object.entries(COMMANDS).filter(([name]) => name === wanted);
  for (const [, load] of named.length > 0 ? named : Object.entries(COMMANDS)) (await load()).define(nim, invocation);
  return nim;
}

/**
 * V8 lets the heap grow to four times what is in use before it collects, and a class's outcomes are in use to the end.
 * A quick command is spared this, since any new flag voids the compiled code of Node's own modules.
 */
async function boundHeapGrowth(): Promise<void> {
  (await import('node:v8')).setFlagsFromString('--heap-growing-percent=50');
}

function fail(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof UserError) printError(error.message);
  else if (process.env.NIM_DEBUG) console.error(error);
  else {
    printError(
      `${String(error)}\nThis is a fault in nim or on this machine, not in the program under test. NIM_DEBUG=1 shows where it arose.`,
    );
  }
  return 2;
}
