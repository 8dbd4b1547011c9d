// A spec's commands are written for a POSIX shell, and mean the same on Windows, so that one spec serves a whole class.
// One program with its arguments needs no shell. Pipes, redirections and lists are rewritten for cmd.exe. The rest of
// the shell's language is refused, since cmd.exe would take it for something else and fail a correct program.
import { cmdWord } from '../../base/command.ts';

/** On Windows, all of `argv` is one line for cmd.exe if it is `throughShell`. `env` is what the command itself sets. */
export type Argv = { argv: string[]; throughShell: boolean; env?: Record<string, string> };

const OPERATOR = /^(?:\d?[<>]|[;&|()\n])/;
const POSIX_ONLY = /^(?:then|do|esac|export|unset|source|eval|trap|test|true|false|ulimit|umask|[.:[{!]|\[\[)$/;
// A backslash before a letter, a digit or a dot is that of a Windows path.
const PIECE = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\([^\w.\\*])|(\$\{\w+\}|\$\w+|.)/gs;
const IN_DOUBLE_QUOTES = /\\([$`"\\])|(\$\{\w+\}|\$\w+|.)/gs;

/** `tokens` are the command's words and operators, as written. Undefined if only a POSIX shell can run it. */
export function forWindows(tokens: readonly string[], env: Record<string, string>): Argv | undefined {
  const words = tokens.map((token) => (OPERATOR.test(token) ? token : unquote(token, env)));
  if (!words.every((word) => word !== undefined)) return undefined;
  const isSimple = !tokens.some((token) => OPERATOR.test(token));
  return isSimple ? oneProgram(words) : cmdLine(tokens, words);
}

/** What a shell makes of one word. Undefined if that takes more than `env`. */
export function unquote(token: string, env?: Record<string, string>): string | undefined {
  let isKnown = true;
  const expand = (text: string) => {
    const name = /^\$\{?([A-Za-z_]\w*)\}?$/.exec(text)?.[1];
    if (name && env) return env[name.toUpperCase()] ?? '';
    isKnown &&= !/^[$`]/.test(text);
    return text;
  };
  const word = token.replace(
    PIECE,
    (_, single?: string, double?: string, escaped?: string, bare = '') =>
      single ??
      double?.replace(IN_DOUBLE_QUOTES, (_, kept?: string, text = '') => kept ?? expand(text)) ??
      escaped ??
      expand(bare),
  );
  return isKnown ? word : undefined;
}

/** A program and its arguments, as cmd.exe must be given them. */
export function cmdCall([program = '', ...args]: readonly string[]): string {
  return [withBackslashes(program), ...args].map(cmdWord).join(' ');
}

function oneProgram(all: readonly string[]): Argv | undefined {
  const start = all.findIndex((word) => !/^(?:\w+=|exec$)/.test(word));
  if (start < 0 || POSIX_ONLY.test(all[start] ?? '')) return undefined;
  const settings = all.slice(0, start).flatMap((word) => {
    const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(word) ?? [];
    return name ? [[name.toUpperCase(), value]] : [];
  });
  return { argv: all.slice(start), throughShell: false, env: Object.fromEntries(settings) };
}

function cmdLine(tokens: readonly string[], words: readonly string[]): Argv | undefined {
  const parts: string[] = [];
  for (const [index, token] of tokens.entries()) {
    const word = words[index] ?? '';
    const previous = tokens[index - 1] ?? ';';
    const isProgram = /^[;&|(\n]/.test(previous);
    if (OPERATOR.test(token)) {
      // A lone & is the background to one shell, and a sequence to the other.
      if (token === '&' || token.includes('<<')) return undefined;
      const isBreak = /^[;\n]+$/.test(token);
      if (!isBreak) parts.push(token.replaceAll('\n', ''));
      else if (!isProgram && index < tokens.length - 1) parts.push('&');
    } else if (word.includes('\n') || (isProgram && (POSIX_ONLY.test(word) || /^\w+=/.test(word)))) {
      return undefined;
    } else if (/[<>]&$/.test(previous)) {
      parts.push(`${parts.pop()}${word}`);
    } else if (isProgram || previous === 'cd' || /^\d?[<>]/.test(previous)) {
      parts.push(word === '/dev/null' ? 'NUL' : cmdWord(withBackslashes(word)));
    } else {
      parts.push(word === token && !word.includes('^') ? token : cmdWord(word));
    }
  }
  return { argv: [parts.join(' ')], throughShell: true };
}

/** cmd.exe takes a slash for the start of an option. */
function withBackslashes(path: string): string {
  return path.replaceAll('/', '\\');
}
