// The text of a series of calls, in which both the expected and the actual ones are written.
//
//   >>> code            starts a call
//   ... more code       continues it
//   anything else       what it prints
//   {{nothing}}         that it prints nothing
//   => value            what it returns, or
//   => {{nothing}}      that it returns no value, which earns nothing by itself, or
//   !! Type: message    what it raises; the message may be left out
import { linesOf } from '../base/text/transcript.ts';
import type { Example } from './doctest.ts';
import { isBlank } from './options.ts';
import { escapeText } from './pattern.ts';
import { isBalanced } from './values/literal.ts';

export interface Call {
  code: string;
  /** Lines of the text, counted from 1. `lastLine` is the last that is not blank. */
  line: number;
  lastLine: number;
  /** Undefined where none are given. */
  printed?: { text: string; line: number };
  result?: { line: number } & ({ value: string } | { exception: string; message: string | undefined });
  /** Set where it is a doctest's. That decides, and `printed` and `result` only say where it is written. */
  example?: Example & { docstring: string };
}

export const NOTHING = '{{nothing}}';

const MARKER = /^(>>>|\.\.\.|=>|!!)(?: (.*)|)$/;

export function parseCalls(text: string) {
  const calls: Call[] = [];
  const mistakes: { line: number; message: string }[] = [];
  const lines = linesOf(text);
  for (const [index, written] of lines.entries()) {
    const line = index + 1;
    const [, marker, rest = ''] = MARKER.exec(written) ?? [];
    const call = calls.at(-1);
    if (isBlank(written)) continue;
    if (marker === '>>>') {
      calls.push({ code: rest, line, lastLine: line });
      if (isBlank(rest)) mistakes.push({ line, message: 'No code follows ">>>". Write the call there.' });
      continue;
    }
    const message = mistakeIn(written, marker, rest, call);
    if (message) mistakes.push({ line, message });
    if (!call || message) continue;
    const codeEnd = call.line + linesOf(`${call.code}\n`).length - 1;
    if (marker === '...' && line === codeEnd + 1) call.code += `\n${rest}`;
    else if (marker === '=>') call.result = { line, value: rest.trim() };
    else if (marker === '!!') call.result = { line, ...exceptionIn(rest) };
    else if (written.trimEnd() === NOTHING) call.printed = { text: '', line };
    else call.printed = { text: `${lines.slice(codeEnd, line).join('\n')}\n`, line: codeEnd + 1 };
    call.lastLine = line;
  }
  if (calls.length + mistakes.length === 0) {
    mistakes.push({ line: 1, message: 'There is no call here. Start each with ">>> ".' });
  }
  return { calls, mistakes };
}

/** A call that is not checked is there for the others, as when it makes a variable. */
export function isChecked({ printed, result }: Call): boolean {
  return printed !== undefined || (result !== undefined && !('value' in result && result.value === NOTHING));
}

export function codeLines(code: string): string[] {
  return code.split('\n').map((line, index) => `${index === 0 ? '>>>' : '...'} ${line}`.trimEnd());
}

/** A printed line as expected text. One that begins like a marker gets a pattern for its first character. */
export function escapePrinted(line: string): string {
  if (line.trimEnd() === NOTHING) return escapeText(line);
  return /^(?:\s*>>>|\.\.\.(?: |$)|=>|!!(?: |$))/.test(line) ? `{{/[${line[0]}]/}}${line.slice(1)}` : line;
}

function exceptionIn(text: string): { exception: string; message: string | undefined } {
  const [, exception = '', message] = /^\s*(\S+?)\s*(?::(?: (.*)|))?$/.exec(text) ?? [];
  return { exception, message: message?.trim() };
}

function mistakeIn(written: string, marker: string | undefined, rest: string, call?: Call): string | undefined {
  if (/^\s+>>> /.test(written)) return 'This call is indented further than the first line. Line them up.';
  if (!marker && /^(?:>>>|=>)/.test(written)) return `Put a space after "${written.startsWith('=') ? '=>' : '>>>'}".`;
  if (!call) return 'This line comes before any call. Start a call with ">>> ".';
  if (call.result) {
    return `The call above has its result already. Put what it prints before that, or start a new call with ">>> ".`;
  }
  if (
    call.printed &&
    (call.printed.text === '' || written.trimEnd() === NOTHING) &&
    !/^(?:=>|!!)$/.test(marker ?? '')
  ) {
    return `A call cannot print both ${NOTHING} and other lines. Remove one or the other.`;
  }
  if (marker === '=>' && isBlank(rest)) {
    return 'No value follows "=>". Write it, or remove the line and run `nim test --update`.';
  }
  if (marker === '=>' && !isBalanced(rest.trim())) {
    return 'A quote or bracket in this value is not closed. Write the whole value on one line.';
  }
  if (marker === '!!' && !/^\s*(?:[\w$]+(?:(?:\.|::)[\w$]+)*|\{\{any\}\})\s*(?::(?: .*)?)?$/.test(rest)) {
    return 'Write the type of exception after "!!", as in "!! ValueError" or "!! ValueError: its message".';
  }
  return undefined;
}
