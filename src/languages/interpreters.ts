// Which words of a command are code that it runs, and which are only arguments.
import { basename } from 'pathe';
import { CLASS_PATH_FLAG } from './java/command.ts';

const anyOf = (names: string) => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);

/** Their first word that is no option or subcommand is a script. */
const INTERPRETER =
  anyOf(String.raw`python[\d.]* pypy[\d.]* py pytest node(?:js)? deno bun tsx ts-node (?:ba|da|z|k)?sh fish
  pwsh source \. ruby perl raku php lua(?:jit|[\d.]*) Rscript julia java kotlin scala groovy dotnet mono go dart swift elixir
  escript racket guile sbcl runghc runhaskell ocaml swipl tclsh expect octave`);
/** They start the command that follows their own options. */
const WRAPPER = anyOf(
  'env exec command time timeout nice nohup stdbuf setsid valgrind npx uv poetry pipenv pdm bundle',
);
const COMPILER = anyOf(String.raw`(?:gcc|cc|clang|[gc]\+\+|clang\+\+)(?:-[\d.]+)? javac rustc ghc`);
const SOURCE = /\.(?:c|cc|cpp|cxx|java|rs|hs)$/;
const SUBCOMMAND = anyOf('run exec');
/** After these there is no script, and the other words are arguments. */
const INLINE_FLAG = anyOf('-[a-zA-Z]*c -m -[lnpa]*[eE] -p --eval --print');
const SHELL = anyOf('(?:ba|da|z|k)?sh');
/** Their value is more code, and the script is still to come. */
const CODE_FLAG = anyOf('-r -I --require --import --loader --experimental-loader');
const VALUE_FLAG = anyOf('-W -X -[a-z]*o --conditions --env-file');

/** The places among one program's `words`. With `isBuild`, it is a compiler whose result the command goes on to run. */
export function codeAmong(words: readonly string[], isBuild: boolean): { programs: number[]; scripts: number[] } {
  const nameAt = (index: number) => basename(words[index] ?? '', '.exe');
  const isOwnWord = (word: string) => /^(?:-|\w+=|[\d.]+[smh]?$)/.test(word) || SUBCOMMAND.test(word);
  const programs = [0];
  let at = 0;
  while (at >= 0 && WRAPPER.test(nameAt(at))) {
    const isRunner = nameAt(at) === 'uv';
    at = words.findIndex((word, index) => index > at && !isOwnWord(word));
    if (isRunner && words[at]?.endsWith('.py')) return { programs, scripts: [at] };
    programs.push(at);
  }
  const name = nameAt(at);
  const after = [...words.entries()].slice(at + 1);
  const where = (test: (word: string, index: number) => boolean) =>
    after.flatMap(([index, word]) => (test(word, index) ? index : []));
  if (COMPILER.test(name)) return { programs, scripts: where((word) => isBuild && SOURCE.test(word)) };
  if (/^[gm]?awk$/.test(name)) return { programs, scripts: where((_, index) => words[index - 1] === '-f') };
  const scripts: number[] = [];
  for (const [index, word] of INTERPRETER.test(name) ? after : []) {
    const previous = words[index - 1] ?? '';
    const isCode = [CODE_FLAG, CLASS_PATH_FLAG].some((flag) => flag.test(previous)) && !name.startsWith('py');
    if (SHELL.test(name) ? /^-[a-z]*[cs]$/.test(word) : INLINE_FLAG.test(word)) break;
    if (word.startsWith('-') || VALUE_FLAG.test(previous) || SUBCOMMAND.test(word)) continue;
    scripts.push(index);
    if (!isCode) break;
  }
  return { programs, scripts };
}
