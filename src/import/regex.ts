// Other tools' regular expressions → RE2 patterns with the same meaning. Undefined where RE2 cannot say it.

import { RE2JS } from 're2js';
import { attempt } from '../base/attempt.ts';

/** As `new RegExp(source)` reads it, with no flags. */
export function fromJavaScript(source: string): string | undefined {
  if (/\\[1-9]|\\k</.test(source.replaceAll('\\\\', ''))) return undefined;
  const unescaped = (token: string, inClass: boolean) => {
    if (/^\\u./.test(token)) return `\\x{${token.slice(2)}}`;
    if (/^\\c./.test(token)) return `\\x{${(token.charCodeAt(2) % 32).toString(16)}}`;
    if (inClass && /^\\[bB]$/.test(token)) return token === '\\b' ? '\\x08' : 'B';
    return /^\\(?:[bBdDsSwWfnrtv0]|x..)$/.test(token) ? token : literal(token.slice(1));
  };
  const escapes = String.raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|.)`;
  const tokens = new RegExp(String.raw`${escapes}|\[(?:\\.|[^\]\\])*\]|\(\?<\w+>|\.`, 'gsu');
  const translated = source.replace(tokens, (token) => {
    if (token.startsWith('\\')) return unescaped(token, false);
    if (!token.startsWith('[')) return token === '.' ? '[^\\r\\n]' : '(';
    if (token === '[^]' || token === '[]') return token === '[]' ? '[^\\s\\S]' : '[\\s\\S]';
    const inner = new RegExp(String.raw`${escapes}|\[`, 'gsu');
    return `[${token.slice(1).replace(inner, (each) => (each === '[' ? '\\[' : unescaped(each, true)))}`;
  });
  return checked(translated);
}

const GNU_ESCAPES: Record<string, string> = { '<': '\\b', '>': '\\b', '`': '\\A', "'": '\\z' };

/** As glibc's `regcomp` reads an extended expression. There, `\d` is just `d`, and a backslash in brackets is itself. */
export function fromPosix(source: string, flags: { ignoresCase: boolean; byLine: boolean }): string | undefined {
  // RE2 has one word boundary, which is the same only beside a letter.
  if (/\\[1-9]|\\<(?!\w)|(?<!\w)\\>/.test(source.replaceAll('\\\\', ' '))) return undefined;
  const tokens = /\\.|\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\{,|(?<=[*+?}])\?|\(\?/gsu;
  let isSayable = true;
  const translated = source.replace(tokens, (token) => {
    const second = token.slice(1);
    if (token === '{,') return '{0,';
    if (token.endsWith('?') && !token.startsWith('\\')) isSayable = false;
    if (token.startsWith('\\')) {
      return /[wWsSbB]/.test(second) ? token : (GNU_ESCAPES[second] ?? literal(second));
    }
    if (/^\[.*\[[.=]/s.test(token)) isSayable = false;
    const members = token
      .replace(/^\[\^?|\]$/g, '')
      .replace(/\[:\w+:\]|[\\[\]]/g, (each) => (each[1] ? each : `\\${each}`));
    return token.startsWith('[^') ? `[^${flags.byLine ? '\\n' : ''}${members.replace(/^-/, '\\-')}]` : `[${members}]`;
  });
  const mode = `(?${flags.ignoresCase ? 'i' : ''}${flags.byLine ? 'm-s' : 's'})`;
  return isSayable ? checked(mode + translated) : undefined;
}

export function literal(text: string): string {
  return text.replace(/[\\^$.|?*+()[\]{}-]/g, '\\$&');
}

/** On one line, and with nothing in it that would end a pattern. */
function checked(source: string): string | undefined {
  const written = source.replaceAll('\n', '\\n').replaceAll('\r', '\\r').replaceAll('/}}', '/\\}}');
  return attempt(() => RE2JS.compile(written)) && written;
}
