// What the files of a run allow, by a look at their text. Each shortcut has its own guards too, in the fork.
import { readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { once } from '../../base/once.ts';
import { HARNESS_FOLDER } from '../../languages/call-adapter.ts';
import { NAMES_PROC } from './light.ts';

// None of these reads the terminal or a clock, starts a thread, or watches the program.
const SIMPLE_MODULES = new Set(
  `__future__ abc bisect cmath collections copy csv dataclasses decimal enum fractions functools heapq itertools json math
  operator os pathlib random re statistics string sys textwrap typing`.split(/\s+/),
);
const IMPORT = /^[ \t]*from[ \t]+([\w.]+)|(?:^|[;:])[ \t]*import[ \t]+([\w., \t]+)/gm;
const NOT_SIMPLE =
  /\b(?:stdin|set_blocking|scandir|metaclass|settrace|setprofile|monitoring|addaudithook|breakpoint)\b|\b(?:system|popen)\(/;
// The order in which finalisers run, and files that were left open are written, depends on the collector's count. A fork
// cannot match that.
const FINALISES = /\bdef\s+__del__\b/;
const MAY_BE_LEFT_OPEN = /(?<!\bwith )\bopen\([^\n]{0,200}?["'][wax][bt+]*["']/g;
// What a compiled program links to that would end its light run. A compiler may split the name of /proc after four bytes.
const NOT_SMALL = /\0(?:(?:f|fre|p)?open|creat|fork|system|pthread_create|getp|__asan_init)|fstream|\/pro/;
// One that is larger would take longer to read than a light run saves.
const MOST_BYTES = 2 ** 19;

const factsOf = once(({ path }: NamedFile) => {
  const text = attempt(() => readFileSync(path, 'latin1')) ?? '';
  const named = [...text.matchAll(IMPORT)].flatMap(([, from, all = '']) => from ?? all.split(','));
  const imports = named.map((name) => name.trim().split(/[. \t]/)[0] ?? '');
  return {
    imports,
    isSimple: !NOT_SIMPLE.test(text) && !NAMES_PROC.test(text),
    finalises: FINALISES.test(text) || (text.match(MAY_BE_LEFT_OPEN)?.length ?? 0) > 1,
  };
});

/** `simple`: its run may be light, and it may take its own lines and be spared Python's shutdown. */
export function quickestStart(folder: readonly NamedFile[]): 'simple' | 'warm' | 'cold' {
  const files = folder.filter(({ name }) => name.endsWith('.py'));
  const theirs = files.filter(({ name }) => !name.startsWith(`${HARNESS_FOLDER}/`));
  if (theirs.some((file) => factsOf(file).finalises)) return 'cold';
  const own = new Set(['', ...files.flatMap(({ name }) => name.slice(0, -'.py'.length).split(posix.sep))]);
  const isSimple = (file: NamedFile) =>
    factsOf(file).isSimple && factsOf(file).imports.every((name) => SIMPLE_MODULES.has(name) || own.has(name));
  return theirs.length === files.length && files.every(isSimple) ? 'simple' : 'warm';
}

/** Whether `program` is a small compiled one of the run's own, whose run may be light. */
export function isSmallProgram(program: string, folder: readonly NamedFile[]): boolean {
  const name = posix.normalize(program);
  const file = folder.find((each) => each.name === name);
  return file !== undefined && isSmall(file);
}

const isSmall = once(({ path }: NamedFile) => {
  const text = attempt(() => statSync(path).size <= MOST_BYTES && readFileSync(path, 'latin1')) || '';
  return text.startsWith('\x7fELF') && !NOT_SMALL.test(text);
});
