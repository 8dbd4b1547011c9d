import { linesOf } from '../../base/text/transcript.ts';
import type { Cause, Failure } from '../cause.ts';

const C = /\.(?:c|cc|cpp|cxx|h|hpp)$/i;

/** C++ has them too. */
export const C_CAUSES: Cause[] = [
  {
    code: 'runner-clash',
    files: C,
    source: /^/g,
    applies: ({ stopped, said }) => stopped === 'build-failed' && /\.nim\/nim_|^calls:/m.test(said),
  },
  {
    code: 'void-main',
    files: C,
    source: /\bvoid\s+main\s*\(/g,
    applies: ({ stopped, exited }) => stopped === 'build-failed' || (stopped === 'crashed' && exited),
  },
  {
    code: 'no-return',
    files: C,
    source: /\bmain\s*\((?![\s\S]*\b(?:return\s*\(?\s*(?:0|EXIT_SUCCESS|\d+\s*\)?\s*;\s*\}\s*$)|exit\s*\())/g,
    applies: ({ stopped, exited, mismatch }) => stopped === 'crashed' && exited && !mismatch,
  },
  {
    code: 'windows-only',
    files: C,
    source:
      /\b(?:conio|windows|stdafx|pch|direct|tchar|graphics)\.h\b|\b(?:\w*scanf|\w*printf|gets|fopen|str\w+)_s\b|\b(?:_?getch|clrscr|strrev|itoa)(?=\s*\()/gi,
    applies: ({ stopped, said }, found) => stopped === 'build-failed' && said.includes(found),
  },
  {
    code: 'fflush-stdin',
    files: C,
    source: /\bfflush\s*\(\s*stdin\s*\)/g,
    applies: ({ ran }) => ran,
  },
  {
    code: 'held-prompt',
    files: C,
    source: /(?<=\b(?:printf|fputs)\s*\(\s*"|<<\s*")[^"\\%]{2,80}(?=")/g,
    applies: promptCameLate,
  },
];

/** The first difference is an input alone on its line, where this prompt should stand before it and in fact follows it. */
function promptCameLate({ mismatch, typed, transcript }: Failure, prompt: string): boolean {
  const { expected, actual } = mismatch?.differences[0] ?? {};
  const early = typed.find(({ line, column }) => line === actual?.line && column === 0);
  if (!early || !(expected?.text.startsWith(prompt.trimEnd()) ?? true) || prompt.trim() === '') return false;
  return linesOf(transcript)
    .slice(early.line)
    .some((line) => line.startsWith(prompt));
}
