// Runs one command line after another for warm.js, as bin/nim.js runs one. It ends when its parent does.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { main } from '../../dist/main.js';

process.argv[1] = fileURLToPath(new URL('../../bin/nim.js', import.meta.url));
process.on('disconnect', () => process.exit());

process.on('message', async ({ args, cwd }) => {
  const printed = { stdout: '', stderr: '' };
  for (const name of Object.keys(printed)) {
    process[name].write = (text) => {
      printed[name] += text;
      return true;
    };
  }
  const showLastWords = () => writeSync(2, printed.stderr);
  process.on('exit', showLastWords);
  process.chdir(cwd);
  // A command is over when Node has nothing left to wait for, so one that would hang a real process hangs here too.
  process.channel.unref();
  const running = main(args);
  await once(process, 'beforeExit');
  const exitCode = await running;
  process.channel.ref();
  process.off('exit', showLastWords);
  process.removeAllListeners('uncaughtException');
  process.stdout.removeAllListeners('error');
  process.send({ exitCode, ...printed });
});
