import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { withHost } from '../../../src/run/host.ts';
import { confine } from '../../../src/run/sandbox/setup.ts';
import { typistOf } from '../../../src/run/types.ts';
import { allNeed, need } from '../../support/needs.js';
import { folder } from '../../support/nim.js';

allNeed('gcc', 'setarch');

// It leaves a file, so that each run gets a new folder and their count passes from one digit to two.
const SOURCE = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
extern char **environ;
int main(void) {
  size_t length = 0;
  for (char **each = environ; *each; each++) length += strlen(*each);
  fopen("left", "w");
  printf("%p %p %p %p %zu\\n", (void *)&length, malloc(1), (void *)main, (void *)stdout, length);
}`;
const INPUTS = [
  { io: 'pipe', text: '' },
  { io: 'terminal', typist: typistOf([]), end: 'exit' },
];

const cwd = folder({ 'main.c': SOURCE });
beforeAll(() => execa('gcc', ['main.c'], { cwd, reject: false }));

test.for([
  ['none', 'auto'],
  ['none', 'no-terminal'],
  ['bubblewrap', 'auto'],
  ['bubblewrap', 'no-terminal'],
  ['landlock', 'auto'],
  ['landlock', 'no-terminal'],
])('a submission has the same addresses on every run: sandbox %s, driver %s', async ([sandbox, driver], context) => {
  need(context, sandbox);
  await withHost({ driver }, async (host) => {
    const { confinement } = await confine(host, { sandbox, commands: [['gcc']], cwd, secrets: [] });
    if (confinement.toolchain.fixedLayout.length === 0) context.skip('this system forbids fixed addresses');
    const files = [{ name: 'a.out', path: join(cwd, 'a.out') }];
    for (const input of INPUTS) {
      const request = { command: './a.out', env: {}, input, limits: DEFAULT_LIMITS, folder: files };
      const runs = await Promise.all(Array.from({ length: 12 }, () => host.run(request, confinement.launcher)));
      expect([...new Set(runs.map((run) => run.transcript))]).toEqual([expect.stringMatching(/^(0x\w+ ){4}\d+\n$/)]);
    }
  });
});
