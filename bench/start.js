import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { BIN, ENV, median, report, seconds } from './support.js';

export async function start() {
  const toFirstOutput = async (args) => {
    let child;
    const taken = await seconds(() => {
      child = spawn(process.execPath, args, { env: ENV });
      return once(child.stdout, 'data');
    });
    child.stdin.end();
    await once(child, 'close');
    return 1000 * taken;
  };
  const extras = [];
  for (let round = 0; round < 31; round++) {
    extras.push((await toFirstOutput([BIN, 'play'])) - (await toFirstOutput(['-e', 'process.stdout.write("?")'])));
  }
  report(
    'nim play to its first prompt',
    `${median(extras).toFixed(0)} ms over bare node`,
    '50 ms',
    median(extras) <= 50,
  );
}
