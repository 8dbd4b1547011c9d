// The warnings of gcc and clang that can explain a wrong run. Those about style or unused names cannot.

import { shortLines, type Trace } from '../traces.ts';

// Most variables with no value are found only by the optimiser.
export const WARNING_FLAGS = ['-O1', '-Wall', '-Wextra', '-fdiagnostics-color=never', '-S', '-o', '/dev/null'];

/** The surest first, each with those of its messages that are harmless. */
const TELLING: [option: RegExp, harmless?: RegExp][] = [
  [/^(?:sometimes-)?uninitialized$/],
  // `&name` for an array is the same address, and an int's sign or a size's width seldom shows.
  [
    /^format(?:-insufficient-args)?$/,
    /\(\*\)\[|ISO C|flag|'%\w*[dixXo]'.*type '(?:unsigned |size_t|long unsigned)|'%\w*[uxXo]'.*has type 'int'/,
  ],
  [/^return-(?:local-addr|stack-address)$|^dangling-pointer$|^use-after-free$|^free-nonheap-object$/],
  [/^parentheses$/, /'&&' within|arithmetic|inside/],
  [/^(?:array-bounds|stringop-over\w+|format-overflow|aggressive-loop-optimizations|div-by-zero|division-by-zero)$/],
  [/^(?:int-conversion|sizeof-(?:array-argument|pointer-\w+)|address|string-compare|multichar|pointer-compare)$/],
  [
    /^(?:overflow|constant-conversion|type-limits|bool-compare|tautological-[\w-]+|switch-outside-range|absolute-value)$/,
  ],
  [/^(?:empty-body|misleading-indentation|unused-(?:value|comparison)|sequence-point|unsequenced|infinite-recursion)$/],
  [/^return-type$/, /defaults to|with a value/],
  [/^(?:maybe-uninitialized|implicit-fallthrough|dangling-else|format-extra-args)$/],
];
const WARNING = /^(.+?):(\d+):\d+: warning: (.+?)(?: \[-W([\w+-]+)[^\]]*\])?$/;
// gcc has no option for this one.
const POINTER_AND_INTEGER = 'comparison between pointer and integer';

export function warningsIn(log: string): Trace[] {
  let within: string | undefined;
  const ranked = shortLines(log.replace(/[‘’]/g, "'")).flatMap((text) => {
    within = /: In (?:member )?function '(?:[^'(]*[ :*&])?(\w+)/.exec(text)?.[1] ?? within;
    const [, path = '', line, said = '', option = ''] = WARNING.exec(text) ?? [];
    const kind = said.startsWith(POINTER_AND_INTEGER) ? 'pointer-compare' : option;
    const rank = TELLING.findIndex(([name, harmless]) => name.test(kind) && !harmless?.test(said));
    // What main returns shows only in the exit status, which has a notice of its own.
    if (rank < 0 || (kind === 'return-type' && within === 'main')) return [];
    return { rank, warning: { kind, said, frames: [{ path, line: Number(line), within }] } };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ warning }) => warning);
}
