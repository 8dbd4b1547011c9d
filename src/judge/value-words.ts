// How a returned value differs from the expected one, in words that a beginner knows.

import { shorten } from '../base/text/visible.ts';
import type { CompareOptions } from '../compare/options.ts';
import { type ValueDifference, valueDifference } from '../compare/values/difference.ts';
import { type Notation, parseValue, type Value } from '../compare/values/literal.ts';
import { hasWrongType } from '../compare/values/numbers.ts';

const TYPE_NAMES = {
  whole: 'a whole number',
  decimal: 'a decimal',
  truth: 'true or false',
  character: 'a character',
  array: 'an array',
  series: 'a Series',
  table: 'a DataFrame',
  string: 'text',
  bytes: 'bytes',
  list: 'a list',
  tuple: 'a tuple',
  set: 'a set',
  map: 'a dictionary',
  object: 'an object',
  constant: '',
};

export function differenceInWords(
  { path, expected, actual, detail }: ValueDifference,
  notation: Notation,
  options: CompareOptions,
): string[] {
  const subject = path === '' ? 'It' : `At ${path}, it`;
  if (detail) return [`${subject} ${detail}.`];
  const sentences =
    path === '' ? [] : [`${subject} has ${shorten(actual.text, 60)} where ${shorten(expected.text, 60)} should be.`];
  const areNumbers = expected.type === 'number' && actual.type === 'number';
  if (areNumbers && !hasWrongType(expected, actual, options)) return sentences;
  const [is, shouldBe] = [typeInWords(actual, areNumbers), typeInWords(expected, areNumbers)];
  const isRightText =
    actual.type === 'string' && !valueDifference(expected, parseValue(actual.content, notation), options);
  if (is && shouldBe && is !== shouldBe && expected.type !== 'object') {
    sentences.push(`That is ${is} instead of ${shouldBe}${isRightText ? ', though it reads the same' : ''}.`);
  }
  return sentences;
}

function typeInWords(value: Value, amongNumbers: boolean): string {
  if (/^(?:true|false)$/i.test(value.text)) return TYPE_NAMES.truth;
  if (value.type !== 'number') return TYPE_NAMES[value.type];
  return amongNumbers || value.kind === 'character' ? TYPE_NAMES[value.kind] : 'a number';
}
