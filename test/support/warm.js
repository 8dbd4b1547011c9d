import { fork } from 'node:child_process';

const idle = [];

/**
 * Runs the built command line in a process that has loaded it already, which costs a fraction of starting one.
 * For a test of the environment, stdin, signals or start-up, use `nim`.
 */
export async function warmNim(args, { cwd = process.cwd() } = {}) {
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
  return fork(new URL('warm-process.js', import.meta.url), {
    execArgv: [],
    env: { ...process.env, GITHUB_ACTIONS: undefined, GITHUB_STEP_SUMMARY: undefined },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}
