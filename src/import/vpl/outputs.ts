// One `Output` of a VPL case → what a spec expects in its place.

import { escapeText } from '../../compare/pattern.ts';
import type { Written } from '../../spec/keys/key.ts';
import { fromPosix, literal } from '../regex.ts';

/** One right output, as a spec says it; and as a regex, for a case whose outputs are of different kinds. */
interface Right {
  compare: Written;
  /** Empty if it cannot be said. */
  texts: string[];
  regex: string | undefined;
}

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$/;
const WHOLE = /^[-+]?\d+$/;
const AS_TEXT = { as: 'text', spaces: 'exact' };
const UNSAYABLE: Right = { compare: AS_TEXT, texts: [], regex: undefined };

/** The kinds are tried in VPL's order. */
export function rightOf(output: string): Right {
  const trimmed = output.replace(/^[ \t-\r]+|(?<![ \t-\r])[ \t-\r]+$/g, '');
  const [, star, exact] = /^(\*(?=".+"))?"(.*)"$/s.exec(trimmed) ?? [];
  if (exact !== undefined) {
    const text = `${star ? '{{any}}' : ''}${escapeText(exact)}`;
    return {
      compare: AS_TEXT,
      texts: exact === '' || exact.endsWith('\n') ? [text] : [text, `${text}\n`],
      regex: undefined,
    };
  }
  const [, source, flags = ''] = (trimmed.length > 2 && /^\/(.*)\/([^/]*)$/s.exec(trimmed)) || [];
  if (source !== undefined) {
    const regex = fromPosix(source, { ignoresCase: flags.includes('i'), byLine: flags.includes('m') });
    return regex !== undefined && /^[im ]*$/.test(flags) ? anywhere(regex) : UNSAYABLE;
  }
  // VPL reads a lone sign as a number. As words, it would pass any output.
  if (/^[-+]$/.test(trimmed)) return { compare: { as: 'tokens' }, texts: [trimmed], regex: `^\\s*\\${trimmed}\\s*$` };
  const numbers = trimmed.split(/[\s*]+/).filter((each) => each !== '');
  if (numbers.every((each) => NUMBER.test(each))) {
    const isEnding = trimmed.startsWith('*');
    const areWhole = numbers.every((each) => WHOLE.test(each));
    const each = numbers.map((number) => number.replace(/^\+?(-?)0*(?=\d)/, (_, sign) => `${sign || '\\+?'}0*`));
    return {
      compare: { as: 'numerals', types: 'printed', ...(!areWhole && { tolerance: toleranceOf(numbers) }) },
      texts: [
        `${isEnding ? '{{any}} ' : ''}${trimmed
          .replaceAll('*', ' ')
          .replace(/\.(?!\d)/g, '.0')
          .trim()}`,
      ],
      regex: areWhole
        ? `${isEnding ? '(?:^|[^-\\d.])' : '^(?:\\D*[^-\\d.])?'}${each.join('\\D*[^-\\d.]')}(?:[^\\d.]\\D*)?$`
        : undefined,
    };
  }
  const gap = '[^0-9A-Za-z\\x{80}-\\x{10FFFF}]';
  const words = trimmed.match(/[0-9A-Za-z\u{80}-\u{10FFFF}]+/gu) ?? [];
  return {
    // VPL compares only the last words of the output.
    compare: { as: 'alphanumerics', 'letter-case': 'ignore' },
    texts: [`{{any}} ${escapeText(trimmed)}`],
    regex: `(?i)(?:^|${gap})${words.map(literal).join(`${gap}+`)}${gap}*$`,
  };
}

export function anywhere(regex: string): Right {
  return { compare: AS_TEXT, texts: [`{{any}}{{/${regex}/}}{{any}}`], regex };
}

/** A share of 0.0 would be nothing, so there VPL allows an amount. That is no more than the share of a number from 1 up. */
function toleranceOf(numbers: string[]): unknown {
  const sizes = numbers.filter((each) => !WHOLE.test(each)).map((each) => Math.abs(Number(each)));
  return sizes.includes(0) && sizes.every((size) => size === 0 || size >= 1) ? [0.0001, '0.01%'] : '0.01%';
}
