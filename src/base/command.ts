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
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`)).join(' ');
}
