// A Kattis output validator as a `judge`. It is given three paths and its flags, and the output on stdin.

import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { shellLine } from '../../base/command.ts';
import { filesBelow } from '../../spec/given-files.ts';
import type { Context } from '../conversion.ts';

/** Lines of shell that make it ready, and the command that starts it. */
interface Validator {
  ready: string[];
  command: string;
}

/** Undefined if one of them is in a language that we do not build. All must accept an output. */
export function judgeOf(paths: readonly string[], { fromSpec }: Context): ((flags: string[]) => string) | undefined {
  const validators = paths.flatMap((path) => validatorAt(path, fromSpec(path)) ?? []);
  if (validators.length < paths.length) return undefined;
  return (flags) => {
    const lines = validators.flatMap(({ ready, command }) => [
      ...ready,
      `${command} "$NIM_INPUT" "$NIM_EXPECTED" "$notes/" ${shellLine(flags)}`.trimEnd() +
        ' < "$NIM_ACTUAL" > "$notes/log" 2>&1',
      'case $? in',
      '  42) ;;',
      `  43) grep -s . "$notes/teammessage.txt" || echo 'The output is wrong.'; exit 1 ;;`,
      '  *) cat "$notes/log"; exit 2 ;;',
      'esac',
    ]);
    return `${['notes=$(mktemp -d "$PWD/XXXXXX") || exit 2', ...lines].join('\n')}\n`;
  };
}

function validatorAt(path: string, written: string): Validator | undefined {
  const isFolder = statSync(path).isDirectory();
  const names = filesBelow({ name: isFolder ? '' : basename(path), path }).map(({ name }) => name);
  const ending = (pattern: RegExp) => names.filter((name) => pattern.test(name));
  const [cpp, c, java, python] = [
    ending(/\.(?:cc|cpp|cxx|c\+\+|C)$/),
    ending(/\.c$/),
    ending(/\.java$/),
    ending(/\.py$/),
  ];
  const mainOf = (files: string[]) => (files.length === 1 ? files[0] : files.find((name) => /^_*main_*\./i.test(name)));
  // Each run of a judge has a fresh folder, so what is built is kept outside it, under a checksum of its source.
  const built = (build: string, command = '"$built/run"'): Validator => ({
    ready: [
      `source=${shellLine([isFolder ? `${written}/.` : written])} kept=/tmp/nim-validators-$(id -u)`,
      `built=$kept/$(find "$source" -type f -exec cksum {} + | sort | cksum | tr ' ' -)`,
      'mkdir -p -m 700 "$kept" && [ -O "$kept" ] || exit 2',
      '[ -d "$built" ] || {',
      '  draft=$(mktemp -d "$kept/XXXXXX") && cp -R "$source" "$draft" &&',
      `  (cd "$draft" && ${build}) >&2 && ln -s "$draft" "$built"`,
      '} || exit 2',
    ],
    command,
  });
  if (names.includes('build')) return built('sh ./build && chmod +x run');
  if (names.includes('run')) return built('chmod +x run');
  if (cpp.length > 0) return built(`c++ -O2 -o run ${shellLine(cpp)}`);
  if (c.length > 0) return built(`cc -O2 -o run ${shellLine(c)} -lm`);
  const [main, script] = [mainOf(java), mainOf(python)];
  if (main) return built(`javac -d . ${shellLine(java)}`, `java -cp "$built" ${shellLine([basename(main, '.java')])}`);
  return script
    ? { ready: [], command: `python3 ${shellLine([isFolder ? `${written}/${script}` : written])}` }
    : undefined;
}
