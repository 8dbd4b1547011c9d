import { expect, test } from 'vitest';
import { bytesOf, KEY_NAMES, pressesIn, pressesOf } from '../../../src/base/terminal/keys.ts';
import { styled, withoutStyles } from '../../../src/base/terminal/styles.ts';

test.each([
  ['Down', '\x1b[B'],
  ['Ctrl-Right', '\x1b[1;5C'],
  ['Shift-Tab', '\x1b[Z'],
  ['Ctrl-c', '\x03'],
  ['Ctrl-Space', '\0'],
  ['Alt-Enter', '\x1b\r'],
  ['Alt--', '\x1b-'],
  ['Ctrl-Alt-X', '\x1b\x18'],
  ['F1', '\x1bOP'],
  ['F12', '\x1b[24~'],
  ['Shift-Delete', '\x1b[3;2~'],
  ['Ctrl-Dwon', undefined],
  ['Ctrl-', undefined],
  ['Ctrl-é', undefined],
  ['Alt-constructor', undefined],
])('%s sends %j', (key, bytes) => {
  expect(bytesOf(key)).toBe(bytes);
});

test('every named key is known again by its bytes, in either mode', () => {
  for (const mode of [false, true]) {
    for (const name of KEY_NAMES) expect(pressesIn(bytesOf(name, mode))).toEqual([name]);
  }
  expect(pressesIn('a😀\x1b[<0;1;1M\x1bOB\x03\n')).toEqual(['a', '😀', 'Down', 'Ctrl-C', 'Ctrl-J']);
});

test('text is typed a character at a time', () => {
  expect(pressesOf('down')).toEqual(['d', 'o', 'w', 'n']);
});

test('a program cannot print a style as text', () => {
  const text = '<inverse>a</> <lt> <b>';
  expect(styled(text, '')).toBe('<lt>inverse>a<lt>/> <lt>lt> <b>');
  expect(withoutStyles(styled(text, 'bold on-colour-200'))).toBe(text);
});
