import type { Command } from 'commander';
import { visibleLines } from '../../base/text/visible.ts';
import { withHost } from '../../run/host.ts';
import { examine } from '../examine.ts';
import { type Invocation, refuseCommand } from '../invocation.ts';
import { paintFor, print } from '../print.ts';
import { driverOption, type RunOptions } from '../run-options.ts';

export function define(nim: Command, invocation: Invocation): void {
  nim
    .command('doctor')
    .summary('say what works on this machine')
    .description(
      'Check that the terminal, the detection of waiting and the sandbox work on this machine, and say how to fix what does not. With a spec, also check its interpreters and its reference.',
    )
    .argument('[spec]', 'a spec file, or builtin:nim')
    .addOption(driverOption())
    .addHelpText('after', '\nExit status: 0 the job can be done, if only by a fallback; 2 it cannot.')
    .action(async (spec: string | undefined, options: RunOptions) => {
      refuseCommand(invocation, 'doctor');
      const diagnoses = await withHost(options, (host) => examine(host, spec));
      const paint = paintFor(process.stdout);
      const signs = { works: paint('green', '✓'), limited: paint('yellow', '!'), broken: paint('red', '✗') };
      for (const { state, subject, detail } of diagnoses) {
        print(`${signs[state]} ${visibleLines(`${subject.padEnd(11)} ${detail}`)}\n`);
      }
      invocation.status = diagnoses.some(({ state }) => state === 'broken') ? 2 : 0;
    });
}
