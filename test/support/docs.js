import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { compare } from 'nim-grader';
import { expect } from 'vitest';
import { need } from './needs.js';
import { BIN, folder, ROOT, read, write } from './nim.js';

/** Pages whose examples are long searches, which only the slow tests run. */
export const SLOW_PAGES = ['docs/explore.md'];

const BLOCK = /^```(\w+)(?: file=(\S+))?\n(.*?)^```$|^<!-- before: (.*?) -->$/gms;

/**
 * Runs each `console` block of a page, after writing out the blocks marked `file=` above it. A comment of the form
 * `<!-- before: COMMAND -->` stands for what the reader does by hand.
 */
export async function expectExamplesToHold(page, context) {
  need(context, 'python3');
  const cwd = folder({ 'path/': '' });
  cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
  symlinkSync(BIN, join(cwd, 'path/nim'));
  const env = { PATH: `${cwd}/path:${process.env.PATH}`, GITHUB_ACTIONS: undefined };
  for (const [, language, file, body, before] of read(ROOT, page).matchAll(BLOCK)) {
    if (before) await execa('sh', ['-c', before], { cwd, env });
    if (file) write(cwd, { [file]: body });
    if (language !== 'console') continue;
    const [, command, shown] = /^\$ (.*)\n([\s\S]*)/.exec(body);
    const { stdout, stderr } = await execa('sh', ['-c', command], { cwd, env, reject: false });
    expect(
      compare(shown.replace(/^\.\.\.$/gm, '{{lines}}'), stdout)?.diagnosis,
      `${command}\n${stdout}\n${stderr}`,
    ).toBeUndefined();
  }
}
