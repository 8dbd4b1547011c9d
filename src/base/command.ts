/** A shell takes it as it stands. */
export const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

/** A list of words, or a string for the shell. */
export type Command = string | string[];

export function commandLine(command: Command): string {
  return typeof command === 'string' ? command : shellLine(command);
}

export function withArguments(command: Command, args: readonly string[]): Command {
  if (args.length === 0) return command;
  return typeof command === 'string' ? `${command.trimEnd()} ${shellLine(args)}` : [...command, ...args];
}

/** The file that an interpreter is given first, as in `python3 main.py`. Undefined for any other kind of command. */
export function scriptOf(command: Command): string | undefined {
  const [program = '', script = ''] = typeof command === 'string' ? command.trim().split(/ +/) : command;
  const isInterpreter = /(?:^|\/)(?:python[\d.]*|pypy3?|py|node|ruby|perl|php|(?:ba)?sh)$/.test(program);
  return isInterpreter && /^\w[\w./-]*\.\w+$/.test(script) ? script : undefined;
}

/** Words as a POSIX shell must be given them to read them back unchanged. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}

/** Words as the reader of a message must type them, on the system that this runs on. Pages call it in a browser too. */
export function typedLine(words: readonly string[]): string {
  const isWindows =
    typeof process === 'undefined' ? navigator.platform.startsWith('Win') : process.platform === 'win32';
  if (!isWindows) return shellLine(words);
  // Only cmd.exe sets PROMPT.
  return windowsLine(words, globalThis.process?.env.PROMPT ? 'cmd' : 'powershell');
}

/** Double quotes serve both shells, unless a word holds something that one of them reads inside those. */
export function windowsLine(words: readonly string[], shell: 'cmd' | 'powershell'): string {
  const quoted = (word: string) =>
    shell === 'powershell' && /[$`"%“”„]|\s.*\\$/.test(word) ? `'${word.replace(/['‘’‚‛]/g, '$&$&')}'` : cmdWord(word);
  return words.map(quoted).join(' ');
}

/** A word as cmd.exe must be given it, for a program to read it back unchanged. It cannot hold a line break. */
export function cmdWord(word: string): string {
  if (/^[\w+:./\\-]+$/.test(word)) return word;
  // Doubling a quote keeps cmd.exe inside the quotes. Those do not stop it reading %NAME%, but a caret does.
  const quoted = (text: string) => `"${text.replace(/(\\*)("|$)/g, '$1$1$2$2')}"`;
  if (!word.includes('%')) return quoted(word);
  const pieces = word.split('%').map((piece) => piece && quoted(piece));
  return pieces.join('^%');
}

export function isPython(program: string): boolean {
  return /(?:^|[/\\])(?:python[\d.]*|pypy[\d.]*|py)(?:\.exe)?$/.test(program);
}
