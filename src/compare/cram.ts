// Output as cram writes it. A line that has no newline ends in " (no-eol)", and one with any byte but printable ASCII is
// escaped and ends in " (esc)". An expected line may also end in " (re)" or " (glob)", and is held against the line so written.

import { attempt } from '../base/attempt.ts';
import { fromVerbatim } from '../base/text/verbatim.ts';
import { hunksOf } from './align.ts';

const SHORT_ESCAPES: Record<string, string> = { '\\': '\\\\', '\r': '\\r', '\t': '\\t' };
const ESCAPED: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** `verbatim` is all that a command printed. */
export function cramLines(verbatim: string, status: number): string[] {
  // Python, in which cram is written, ends a line at a lone carriage return too.
  const lines = (verbatim.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? []).map((line) =>
    escaped(bytesOf(line.endsWith('\n') ? line.slice(0, -1) : `${line} (no-eol)`)),
  );
  return status === 0 ? lines : [...lines, `[${status}]`];
}

/** Each actual line that an expected one stands for is given as that, so that only true differences are left. */
export function fittedTo(expected: string[], actual: string[]): string[] {
  const tests = expected.map((text) => ({ text, fits: testOf(text) }));
  if (tests.length === actual.length && actual.every((line, index) => tests[index]?.fits(line))) return expected;
  const hunks = hunksOf(tests, actual, ({ fits }, line) => fits(line));
  return hunks?.flatMap(({ extra, agreed }) => [...extra, ...agreed.map(({ text }) => text)]) ?? actual;
}

function testOf(expected: string): (actual: string) => boolean {
  const [, text = '', kind] = /^(.*) \((re|glob|esc)\)$/s.exec(expected) ?? [];
  const bytes = kind === 'esc' ? unescaped(bytesOf(text)) : bytesOf(expected);
  const source = kind === 're' ? fromPython(bytesOf(text)) : fromGlob(bytesOf(text));
  // As in cram, one that does not compile matches only itself.
  const regex = kind === 're' || kind === 'glob' ? attempt(() => new RegExp(...source)) : undefined;
  return (actual) => {
    if (regex) regex.lastIndex = 0;
    const printed = actual.endsWith(' (esc)') ? unescaped(actual.slice(0, -' (esc)'.length)) : actual;
    return [expected, bytes].includes(actual) || printed === bytes || (regex?.test(actual) ?? false);
  };
}

/** One character for each byte. */
function bytesOf(verbatim: string): string {
  if (!/[^\0-\x7f]/.test(verbatim)) return verbatim;
  return Array.from(fromVerbatim(verbatim), (byte) => String.fromCharCode(byte)).join('');
}

function escaped(bytes: string): string {
  if (!/[^ -~]/.test(bytes)) return bytes;
  const spelt = (byte: string) => SHORT_ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `${bytes.replace(/[^ -~]|\\/g, spelt)} (esc)`;
}

function unescaped(text: string): string {
  return text.replace(/\\(?:x([\da-fA-F]{2})|([0-7]{1,3})|([abfnrtv\\'"]))/g, (_, hex, octal, letter) =>
    letter ? (ESCAPED[letter] ?? letter) : String.fromCharCode(Number.parseInt(hex ?? octal, hex ? 16 : 8) & 0xff),
  );
}

function fromGlob(glob: string): [source: string, flags: string] {
  const wildcards: Record<string, string> = { '*': '.*', '?': '.' };
  return [`${glob.replace(/\\[*?\\]|\W/g, (each) => wildcards[each] ?? `\\${each.at(-1)}`)}$`, 'y'];
}

/** cram ties the end of the line to the last alternative only, and so do we. */
function fromPython(pattern: string): [source: string, flags: string] {
  const [, flags = '', rest = ''] = /^(?:\(\?([aiLms]+)\))?(.*)$/s.exec(pattern) ?? [];
  const same: Record<string, string> = { '\\A': '^', '\\Z': '$', '(?P<': '(?<', '[]': '[\\]', '[^]': '[^\\]' };
  const source = rest.replace(/\\.|\(\?P<|\(\?P=(\w+)\)|\[\^?\]|\{,(\d+)\}/gs, (each, name, most) => {
    if (name) return `\\k<${name}>`;
    return most ? `{0,${most}}` : (same[each] ?? each);
  });
  return [`${source}$`, flags.includes('i') ? 'iy' : 'y'];
}
