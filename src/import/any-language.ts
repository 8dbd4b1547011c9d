// VPL and Kattis take a program under any name, and tell its language by its files' endings. So does this build.

import { extname } from 'node:path';
import { listOf } from '../base/text/words.ts';
import { javaFlags } from '../languages/java/command.ts';
import { findProgram } from '../run/command/find.ts';
import type { Written } from '../spec/keys/key.ts';
import type { Context } from './conversion.ts';

export interface Building {
  /** The file that the build leaves, which starts the submission. */
  program: string;
  memoryBytes: number;
  /** By Kattis's code for each language. */
  flags: Partial<Record<string, string>>;
  allows?(code: string): boolean;
  /** A command to run before the build. */
  before?(code: string): string | undefined;
}

interface Recipe {
  code: string;
  name: string;
  tool: string;
  endings: string[];
  glob: string;
  lines(flags: string, building: Building): string[];
}

/** The main file is the one that no other loads. */
const mainScript = (ending: string, loading: string) =>
  `for main in main.${ending} *.${ending}; do [ -f "$main" ] && ! grep -qE "${loading}\${main%.${ending}}\\b" *.${ending} && break; done`;

// Quickest first, which is the order in which a suite's programs are tried.
const RECIPES: Recipe[] = [
  {
    code: 'cpp',
    name: 'C++',
    tool: 'g++',
    endings: ['cpp', 'cc', 'cxx', 'c++'],
    glob: '*.c[pcx+]*',
    lines: (flags, { program }) => [`g++ ${flags}-o ${program} *.c[pcx+]*`],
  },
  {
    code: 'c',
    name: 'C',
    tool: 'gcc',
    endings: ['c'],
    glob: '*.c',
    lines: (flags, { program }) => [`gcc ${flags}-o ${program} *.c -lm`],
  },
  {
    code: 'java',
    name: 'Java',
    tool: 'javac',
    endings: ['java'],
    glob: '*.java',
    lines: (flags, { memoryBytes }) => [
      'javac -encoding UTF-8 -d . *.java',
      `main=$(grep -lsE 'void[[:space:]]+main[[:space:]]*\\(' Main.java *.java | head -n 1)`,
      `main=$(find * -name "\${main%.java}.class" | head -n 1 | tr / .)`,
      `start "java ${flags}${javaFlags('java', memoryBytes, false).join(' ')} \${main%.class}"`,
    ],
  },
  {
    code: 'python3',
    name: 'Python',
    tool: 'python3',
    endings: ['py'],
    glob: '*.py',
    lines: () => [mainScript('py', '^(import|from) +'), `start "python3 '$main'"`],
  },
  {
    code: 'javascript',
    name: 'JavaScript',
    tool: 'node',
    endings: ['js'],
    glob: '*.js',
    lines: () => [mainScript('js', '[.]/'), `start "node '$main'"`],
  },
];

/** Undefined for a file in a language that we do not build. */
export function languageRank(name: string): number | undefined {
  const rank = RECIPES.findIndex(({ endings }) => endings.includes(extname(name).slice(1)));
  return rank < 0 ? undefined : rank;
}

/** The keys `files` and `build` of `submission`. */
export function anyLanguage(building: Building, { note, leaveOut }: Context): Written {
  const allowed = RECIPES.filter(({ code }) => building.allows?.(code) ?? true);
  const installed = allowed.filter(({ tool }) => findProgram(tool, process.env.PATH ?? '', '.'));
  const recipes = [installed, allowed, RECIPES].find((each) => each.length > 0) ?? [];
  const names = listOf(
    recipes.map(({ name }) => name),
    'or',
  );
  if (allowed.length === 0) leaveOut('None of the languages that it allows is built. Rewrite "submission".');
  note(`A submission may be in ${names}. For another language, change "submission".`);
  const branches = recipes.flatMap(({ code, glob, lines }, index) => {
    const flags = building.flags[code];
    const body = [building.before?.(code) ?? [], lines(flags ? `${flags} ` : '', building)].flat();
    return [`${index === 0 ? 'if' : 'elif'} has ${glob}; then`, ...body.map((line) => `  ${line}`)];
  });
  const endings = recipes.flatMap(({ endings }) => endings);
  const script = [
    `false && ${recipes.map(({ tool }) => tool).join(' && ')} # Never run, but nim grades nobody if one is missing.`,
    'set -e',
    'has() { [ -f "$1" ]; }',
    `start() { printf '#!/bin/sh\\nexec %s "$@"\\n' "$1" > ${building.program}; chmod +x ${building.program}; }`,
    ...branches,
    'fi',
  ];
  return {
    files: [endings.length > 1 ? `*.{${endings.join(',')}}` : `*.${endings[0]}`],
    build: `${script.join('\n')}\n`,
  };
}
