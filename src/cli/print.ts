// Reports go to stdout; progress, warnings and errors to stderr.

import { basename } from 'node:path';
import { displayPath } from '../base/disk/paths.ts';
import { visibleLines } from '../base/text/visible.ts';
import { type Notice, noticeText } from '../notices/notice.ts';
import { type Paint, painter } from '../report/terminal/style.ts';

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return painter(stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb');
}

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  if (process.env.GITHUB_ACTIONS !== 'true' || !/^\s*::|##\[/m.test(text)) {
    stream.write(text);
    return;
  }
  // The runner would obey these. With a mark that nobody can foresee, it stops until the text is over.
  const token = crypto.randomUUID();
  stream.write(`::stop-commands::${token}\n${text}${text.endsWith('\n') ? '' : '\n'}::${token}::\n`);
}

export function printWarning(message: string): void {
  print(`${paintFor(process.stderr)('yellow', 'warning:')} ${visibleLines(message)}\n`, process.stderr);
}

/** A notice may be told as soon as it is known, and again with the results. */
export function warnOnce(): (notice: Notice) => void {
  const told = new Set<string>();
  return (notice) => {
    const message = noticeText(notice);
    if (!told.has(message)) printWarning(message);
    told.add(message);
  };
}

export function printError(message: string): void {
  print(`${paintFor(process.stderr)('red', 'error:')} ${visibleLines(message)}\n`, process.stderr);
}

/** The words that call this tool the way that it was just called. */
export function self(): string[] {
  const script = process.argv[1] ?? 'nim';
  if (script.endsWith('.js')) return ['node', displayPath(script)];
  return script.includes('node_modules/.bin') ? ['npx', basename(script)] : [basename(script)];
}
