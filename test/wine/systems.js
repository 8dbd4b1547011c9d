// Starts programs on Linux and under Wine alike.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, folder, read } from '../support/nim.js';

const LONGEST_MS = 600_000;

export const onLinux = (args, options) => start('node', [BIN, ...args], options).ended;
export const onWindows = (args, options) => startNim(args, options).ended;
export const startNim = (args, options) => wine(['node', windowsPath(BIN), ...args], options);
export const wine = (words, options) => start('wine', words, options);
export const windowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`;

/** Its streams are files, since Node cannot use a Linux pipe from under Wine. */
function start(program, args, { cwd, env, input = '' } = {}) {
  const streams = folder({ input });
  const stdio = [openSync(join(streams, 'input'), 'r'), openSync(join(streams, 'output'), 'a')];
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, GITHUB_ACTIONS: undefined, ...env },
    stdio: [...stdio, stdio[1]],
    timeout: LONGEST_MS,
  });
  stdio.forEach(closeSync);
  const output = () => read(streams, 'output');
  const ended = once(child, 'exit').then(([status]) => ({ status, output: output() }));
  return {
    ended,
    stop: () => child.kill('SIGKILL') && ended,
    async printed(pattern) {
      while (!pattern.test(output())) {
        if (child.exitCode !== null || child.signalCode !== null) {
          throw new Error(`It ended without printing ${pattern}:\n${output()}`);
        }
        await sleep(50);
      }
      return pattern.exec(output())[0];
    },
  };
}
