// Students who work on Windows clear, colour and hold its console through `system`. Elsewhere the shell's complaint
// would land in the transcript of a working program.
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../../base/once.ts';
import { makeFolder, type Scratch } from '../scratch.ts';

const SCRIPTS = {
  ...Object.fromEntries(['cls', 'clear', 'pause', 'color', 'title', 'mode', 'chcp', '@echo'].map((name) => [name, ''])),
  '@cls': '',
  '@pause': '',
  // Java has no `system`, so it starts `cmd /c cls`.
  cmd: 'shift; eval "$*"',
  'cmd.exe': 'shift; eval "$*"',
};

export const standInsIn = once((scratch: Scratch) => writeStandIns(scratch.newFolder()));

/** Fills a folder for the end of PATH with commands that print nothing and read nothing. */
export function writeStandIns(folder: string): string {
  makeFolder(folder);
  for (const [name, script] of Object.entries(SCRIPTS)) {
    // Windows takes any letter case, and these are the three that people use.
    for (const spelling of [name, name.toUpperCase(), name.charAt(0).toUpperCase() + name.slice(1)]) {
      writeFileSync(join(folder, spelling), `#!/bin/sh\n${script}\n`);
      chmodSync(join(folder, spelling), 0o755);
    }
  }
  return folder;
}
