// AddressSanitizer and UBSan: how any build is made to use them, and what they report.

import { type Command, commandLine, shellLine } from '../../base/command.ts';
import { framesIn, shortLines, type Trace } from '../traces.ts';

export const SANITIZE = '-fsanitize=address,undefined';

const COMPILERS = ['cc', 'gcc', 'clang', 'c++', 'g++', 'clang++'];
// They come last, to outweigh the build's own.
const FLAGS = `${SANITIZE} -g -O0 -w -U_FORTIFY_SOURCE`;
const ASAN = /==\d+== ?ERROR: (?:Address|Leak)Sanitizer: (?:attempting |detected )?(memory leaks|[\w-]+)/;
const UBSAN = /([\w./+-]{1,200}):(\d+):\d+: runtime error: (.+)/;
const MAX_REPORT_LINES = 80;

/** Puts scripts that add our flags before the compilers on PATH, which reaches those that `make` or a script starts too. */
export function withSanitizers(command: Command, named: readonly string[]): string {
  const script = String.raw`#!/bin/sh\nPATH="%s" exec %s "$@" ${FLAGS}\n`;
  return [
    `mkdir .nim-compilers 2>/dev/null && for name in ${shellLine([...new Set([...COMPILERS, ...named])])}; do`,
    '  command -v "$name" >/dev/null || continue',
    `  printf '${script}' "$PATH" "$name" >".nim-compilers/$name" && chmod +x ".nim-compilers/$name"`,
    'done',
    'PATH="$PWD/.nim-compilers:$PATH"',
    commandLine(command),
  ].join('\n');
}

/** The first error ends the run. A leak counts only if the failed run `printed` one: then the spec's own build looks for them. */
export function sanitizerEnv(printed: string): Record<string, string> {
  const leaks = Number(sanitizerErrorIn(printed)?.kind === 'memory leaks');
  return {
    ASAN_OPTIONS: `detect_leaks=${leaks}:color=never:print_legend=0:handle_abort=1:handle_sigill=1:detect_stack_use_after_return=1:allocator_may_return_null=1:verify_asan_link_order=0`,
    UBSAN_OPTIONS: 'halt_on_error=1:print_stacktrace=1:color=never',
  };
}

/** The index of the line at which a report begins, or -1. It may follow a prompt. */
export function reportStart(lines: readonly string[]): number {
  return lines.findIndex((line) => ASAN.test(line) || /:\d+: runtime error: /.test(line));
}

/** The first report in what a program printed. */
export function sanitizerErrorIn(text: string): Trace | undefined {
  if (!/Sanitizer|runtime error/.test(text)) return undefined;
  const lines = shortLines(text);
  const start = reportStart(lines);
  if (start < 0) return undefined;
  const [first = '', ...rest] = lines.slice(start, start + MAX_REPORT_LINES);
  const report = rest.join('\n');
  // Later stacks say where the memory came from.
  const [stack = ''] = /(?:^ *#\d+ .*\n?)+/m.exec(report) ?? [];
  const frames = framesIn(stack.split('\n'));
  const [, kind] = ASAN.exec(first) ?? [];
  if (kind) return { kind, said: [kind, ...detailsIn(report)].join(', '), frames };
  const [, path = '', line, said = ''] = UBSAN.exec(first) ?? [];
  return { kind: kindOf(said), said, frames: [...frames, { path, line: Number(line) }] };
}

function detailsIn(report: string): string[] {
  const access = /^(READ|WRITE) of size|caused by a (READ|WRITE)/m.exec(report)?.slice(1).find(Boolean);
  const variable = /'(\w+)'(?: \(line \d+\))? <== |of global variable '(\w+)'/.exec(report)?.slice(1).find(Boolean);
  const isNull = report.includes('points to the zero page');
  return [access?.toLowerCase(), variable && `variable '${variable}'`, isNull && 'null pointer'].flatMap(
    (each) => each || [],
  );
}

/** UBSan names no kind, so its words stand for one, without the values and types. */
function kindOf(said: string): string {
  const [words = ''] = said.split(/:| (?:for|of|in) type| '/);
  return words.replace(/ ?(?:0x\w+|-?\d[\d.e+]*)/g, '').trim();
}
