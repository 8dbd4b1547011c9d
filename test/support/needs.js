import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';
import { beforeEach } from 'vitest';

const PROBES = {
  bubblewrap: ['bwrap', '--unshare-all', '--ro-bind', '/', '/', '--tmpfs', '/tmp', 'true'],
  'bubblewrap 0.7': ['bwrap', '--ro-bind', '/', '/', '--size', '4096', '--tmpfs', '/tmp', 'true'],
  landlock: ['/usr/bin/perl', '-e', 'exit(syscall(444, 0, 0, 1) < 1)'],
  none: ['true'],
  cram: ['cram3', '--version'],
  matplotlib: ['/usr/bin/python3', '-c', 'import matplotlib'],
  pandas: ['/usr/bin/python3', '-c', 'import pandas'],
  pytest: ['/usr/bin/python3', '-c', 'import pytest'],
  junit: ['test', '-e', '/usr/share/java/junit-platform-console-standalone.jar'],
  'prompt-libraries': ['test', '-d', fileURLToPath(new URL('../programs/screens/node_modules/ink', import.meta.url))],
  linux: ['test', '-e', '/proc/self/syscall'],
};
const found = new Map();

/** Skips a test, with the reason, on a machine that lacks a tool. In CI that is a failure instead. */
export function need(context, ...tools) {
  for (const tool of tools) {
    const [file, ...args] = PROBES[tool] ?? ['sh', '-c', 'command -v "$0"', tool];
    if (!found.has(tool)) found.set(tool, !execaSync(file, args, { reject: false }).failed);
    if (found.get(tool)) continue;
    if (process.env.CI) throw new Error(`This test needs ${tool}, and in CI nothing may skip.`);
    context.skip(`needs ${tool}`);
  }
}

/** As `need`, for every test of a file or group. */
export function allNeed(...tools) {
  beforeEach((context) => need(context, ...tools));
}
