// What can be told about a command without running it. Shell strings are looked into only as far as is safe.
import { type Command, PLAIN_WORD, shellLine } from '../../base/command.ts';
import { quote } from '../../base/text/visible.ts';
import { type Argv, forWindows, unquote } from './windows.ts';

const SHELL_WORDS = new Set(
  `. : [ [[ ! { } ( ) alias bg break case cd command continue do done echo elif else esac eval exec exit export false fg fi for
  getopts hash if jobs kill local printf pwd read readonly return set shift source test then time times trap true type ulimit umask unalias unset until wait while`.split(
    /\s+/,
  ),
);
const SHELL_TOKEN = /\d?[<>]+[&|]?|(?:\$\{[^}]*\}|[^\s'"\\;&|()<>]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|[;&|()\n]+/gs;
const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;
// From the start of such a word on, a command is more than a list of programs with their arguments.
const UNSURE =
  /<<|(?<![^\s;&|(])(?:#|PATH=|(?:if|case|for|while|until|source|eval|alias|function)\s|[^\s;&|()]*(?:\$\(|`| *\( *\)))|(?:^|[;&\n]) *\. /;

/** The words to execute. A string with nothing for a shell to do is spared one, which keeps its signals exact. */
export function toArgv(command: Command): Argv {
  if (typeof command !== 'string') return { argv: command, throughShell: false };
  const words = command.trim().split(/ +/);
  const [first = ''] = words;
  if (words.every((word) => PLAIN_WORD.test(word)) && !SHELL_WORDS.has(first) && !first.includes('=')) {
    return { argv: words, throughShell: false };
  }
  return { argv: ['/bin/sh', '-c', command], throughShell: true };
}

/** A list, if that means the same. Then no argument that is added to it can bring a shell in, by needing quotes. */
export function withoutShell(command: Command): Command {
  const { argv, throughShell } = toArgv(command);
  return throughShell ? command : argv;
}

/** For a shell of ours that shares a terminal with the program: Ctrl-Z is meant for the program alone. */
export const NEVER_STOP = '\\trap : TSTP';

/** Has the shell give way to a lone program. dash would stay, and die of a Ctrl-C that the program catches. */
export function withExec(command: Command): Command {
  if (typeof command !== 'string' || !toArgv(command).throughShell) return command;
  const [first = '', ...rest] = command.trim().match(SHELL_TOKEN) ?? [];
  const isLone = ![first, ...rest].some((token) => /^[;&|()\n]/.test(token));
  return isLone && !SHELL_WORDS.has(first) && !first.includes('=') ? `exec ${command.trim()}` : command;
}

/** The same as `toArgv` for Windows. Throws if only a POSIX shell will do. */
export function toWindowsArgv(command: Command, env: Record<string, string>): Argv {
  if (typeof command !== 'string') return { argv: command, throughShell: false };
  const joined = command.replace(QUOTED, (text) => (text === '\\\n' ? '' : text));
  const tokens: string[] = joined.trim().match(SHELL_TOKEN) ?? [];
  const rewritten = tokens.some((token) => token.startsWith('#')) ? undefined : forWindows(tokens, env);
  if (rewritten) return rewritten;
  throw new Error(
    `${quote(command)} needs a POSIX shell, which Windows lacks. Use WSL, or move it into a Python script`,
  );
}

/** Puts other words in place of the programs that `wordsFor` has some for. */
export function withPrograms(command: Command, wordsFor: (program: string) => string[] | undefined): Command {
  return mapWords(command, (word, isProgram) => (isProgram && wordsFor(word)) || word);
}

/** The programs that a command is sure to start. What follows `||`, a shell keyword or a new PATH may never run. */
export function programsIn(command: Command): string[] {
  if (typeof command !== 'string') return command.slice(0, 1);
  // Quoted text means nothing to the shell, unless a command stands inside it.
  const bare = command.replace(QUOTED, (text) => (/^".*(?:\$\(|`)/s.test(text) ? '`' : '_').repeat(text.length));
  const end = UNSURE.exec(bare)?.index;
  const sure = placedWords(bare.slice(0, end).includes('||') ? '' : command.slice(0, end));
  return sure.flatMap(({ word, isProgram }) => (isProgram && word !== '' && !SHELL_WORDS.has(word) ? word : []));
}

/** Passes each word that needs no expansion through `change`, with all the `words` of its program and its `index` among them. */
export function mapPlacedWords(
  command: Command,
  change: (word: string, words: string[], index: number) => string,
): Command {
  const places = placedWords(command);
  return mapWords(command, (word) => {
    const { words = [], index = 0 } = places.shift() ?? {};
    return word === '' ? word : change(word, words, index);
  });
}

/** Passes each word through `change`. One that needs expansion is passed as '', and stays. So do the files that output is sent to. */
function mapWords(command: Command, change: (word: string, isProgram: boolean) => string | string[]): Command {
  if (typeof command !== 'string') return command.flatMap((word, index) => change(word, index === 0));
  let place: 'program' | 'argument' | 'target' = 'program';
  return command.replace(SHELL_TOKEN, (token) => {
    const was = place;
    if (/^[;&|(\n]/.test(token)) place = 'program';
    else if (/^\d?>/.test(token)) place = 'target';
    else if (was !== 'program' || !/^(?:\w+=|exec$)/.test(token)) place = 'argument';
    const word = literalWord(token);
    if (was === 'target' || place !== 'argument' || /^\d?</.test(token)) return token;
    const changed = change(word ?? '', was === 'program');
    return word === undefined || changed === word ? token : shellLine([changed].flat());
  });
}

function literalWord(token: string): string | undefined {
  if (process.platform === 'win32' && token.includes('\\')) return unquote(token);
  return PLAIN_WORD.test(token) ? token : /^(['"])([^'"$`\\]*)\1$/.exec(token)?.[2];
}

/** The words of a command that need no expansion. */
export function wordsOf(command: Command): string[] {
  return placedWords(command).map(({ word }) => word);
}

/** Each word, with all the `words` of its program and its `index` among them. */
export function placedWords(command: Command) {
  const placed: { word: string; isProgram: boolean; words: string[]; index: number }[] = [];
  mapWords(command, (word, isProgram) => {
    const words = isProgram ? [] : (placed.at(-1)?.words ?? []);
    placed.push({ word, isProgram, words, index: words.length });
    words.push(word);
    return word;
  });
  return placed;
}
