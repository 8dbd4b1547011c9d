import { visibleLines } from '../../base/text/visible.ts';
import { withHost } from '../../run/host.ts';
import { examine } from '../examine.ts';
import type { Define } from '../invocation.ts';
import { paintFor, print } from '../print.ts';
import { addShared, type RunOptions } from '../run-options.ts';

export const define: Define = (nim, invocation) => {
  const doctor = nim
    .command('doctor')
    .summary('say what works on this machine')
    .description(
      'Check that the terminal, the detection of waiting and the sandbox work on this machine, and say how to fix what does not. With a spec, also check its interpreters and its reference.',
    )
    .argument('[spec]', 'a spec file, or builtin:nim')
    .addHelpText('after', '\nExit status: 0 the job can be done, if only by a fallback; 2 it cannot.')
    .action(async (spec: string | undefined, options: RunOptions) => {
      const diagnoses = await withHost(options, (host) => examine(host, spec));
      const paint = paintFor(process.stdout);
      const signs = { works: paint('green', '✓'), limited: paint('yellow', '!'), broken: paint('red', '✗') };
      for (const [subject, [state, detail]] of diagnoses) {
        print(`${signs[state]} ${visibleLines(`${subject.padEnd(11)} ${detail}`)}\n`);
        if (state === 'broken') invocation.status = 2;
      }
    });
  addShared(doctor, 'driver');
};
