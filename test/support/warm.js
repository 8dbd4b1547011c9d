import { fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const LOOKS = 150;
const idle = [];
let started = 0;

/**
 * Runs the built command line in a process that has loaded it already, which costs a fraction of starting one.
 * For a test of the environment, stdin, signals or start-up, use `nim`.
 */
export async function warmNim(args, { cwd = process.cwd() } = {}) {
  // To start another costs more than most commands, so it is only for one that lasts, or that waits for this one.
  for (let look = 0; look < LOOKS && started > 0 && idle.length === 0; look++) await sleep(20);
  const child = idle.pop() ?? start();
  const result = await new Promise((resolve, reject) => {
    const died = (status, signal) => reject(new Error(`nim ${args.join(' ')} died with ${signal ?? status}.`));
    child.once('exit', died).once('message', (message) => {
      child.off('exit', died);
      resolve(message);
    });
    child.send({ args, cwd });
  });
  idle.push(child);
  return result;
}

function start() {
  started++;
  return fork(new URL('warm-process.js', import.meta.url), {
    execArgv: [],
    env: { ...process.env, GITHUB_ACTIONS: undefined, GITHUB_STEP_SUMMARY: undefined },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}
