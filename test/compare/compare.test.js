import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findValues } from '../../src/compare/contains/contains.ts';
import { TooCostly } from '../../src/compare/match.ts';
import { DEFAULT_COMPARE } from '../../src/compare/options.ts';
import { escapeLine } from '../../src/compare/pattern.ts';
import { check, dialogue } from '../support/dialogues.js';

test.each([
  ['a\n', 'a', {}, true],
  ['a', 'a  \n\n\n', {}, true],
  ['a', 'a ', { spaces: 'exact' }, false],
  ['a', ' a', {}, false],
  ['a b', ' a \t b ', { spaces: 'collapse' }, true],
  ['a b', 'ab', { spaces: 'collapse' }, false],
  ['a b', 'ab', { spaces: 'ignore' }, true],
  ['a\nb', 'a\n\nb', {}, false],
  ['a\nb', '\na\n \nb', { blankLines: 'ignore' }, true],
  ['Été', 'éTÉ', { letterCase: 'ignore' }, true],
  ['é', 'e\u0301', {}, true],
  ['a', 'extra\na', {}, false],
  ['a', 'a\nextra', {}, false],
  ['a', '', {}, false],
  ['[a] (b) * ~ ... {{name}} {{/', '[a] (b) * ~ ... {{name}} {{/', {}, true],
  ['a...', 'abcd', {}, false],
  ['{{name}}', 'x', {}, false],
  ['{{"{{"}}any}}', '{{any}}', {}, true],
  ['{{"{{"}}any}}', 'x', {}, false],
  ['a {{any}} z', 'a b c z', {}, true],
  ['a{{any}}z', 'a\nz', {}, false],
  ['note: {{any}}', 'note:', {}, true],
  ['note: {{any}}', 'note:x', {}, false],
  ['(*) {{number}} s', '(*) -1.5e3 s', {}, true],
  ['{{number}} s', 'many s', {}, false],
  ['id {{/[a-f]{3}|x/}}!', 'id abc!', {}, true],
  ['id {{/[a-f]{3}|x/}}!', 'x!', {}, false],
  ['ID = {{/[a-f]+/}}', 'id=abc', { spaces: 'ignore', letterCase: 'ignore' }, true],
  ['ID = {{/[a-f]+/}}', 'id=ABC', { spaces: 'ignore', letterCase: 'ignore' }, false],
  ['a {{number}} b', '  a   1\tb', { spaces: 'collapse' }, true],
  ['a\n{{lines}}\nz', 'a\nz', {}, true],
  ['a\n{{lines}}\nb\nz', 'a\nb\nc\nb\nz', {}, true],
  ['a\n{{lines}}\nz', 'a\nz\nmore', {}, false],
  ['a {{lines}}', 'a b', {}, false],
  ['Bad.\nz', 'Nope!\nz', { anyWording: ['Bad.'] }, true],
  ['Bad.\nz', 'z', { anyWording: ['Bad.'] }, false],
  ['Bad.\nz', '\nz', { anyWording: ['Bad.'] }, false],
  ['Bad.\nz', 'No\nway\nz', { anyWording: ['Bad.'] }, false],
  ['Age: 5\nok', 'How old? «5»\nok', { prompts: 'ignore' }, true],
  ['Age: 5\nok', 'How old?\n«5»\nok', { prompts: 'ignore' }, true],
  ['Age: 5\nok', 'extra\nHow old? «5»\nok', { prompts: 'ignore' }, false],
  ['Age: 5\nok', 'How old? «5»\nno', { prompts: 'ignore' }, false],
  ['Age: 5\nok', 'How old? 5\nok', { prompts: 'ignore' }, false],
  ['Hello\nAge: 5', 'Age: «5»\nHello', { prompts: 'ignore' }, false],
  ['Enter n:\n3\nok', 'Number? «3»\nok', { prompts: 'ignore' }, true],
  ['Enter n:\n3\nok', 'Number?\n> «3»\nok', { prompts: 'ignore' }, true],
  ['n? 3\nok', 'Number?\n> «3»\nok', { prompts: 'ignore' }, true],
  ['Result: 9\n3', 'Result: 8\n«3»', { prompts: 'ignore' }, false],
  ['3\nResult: 9', '«3»\nResult: 8\n…', { prompts: 'ignore' }, false],
  ['3\nResult: 9', 'n? «3»\nn? …', { prompts: 'ignore' }, false],
  ['n? 3\nResult: 9\nn? ', '«3»\nResult: 9\n…', { prompts: 'ignore' }, true],
  ['n? 3\nResult: 9\nn?', 'Go «3»\nResult: 9\nGo …', { prompts: 'ignore' }, true],
  ['{{any}} 5 of {{any}}', 'a 3 of b 5 of c', { tolerance: 0.01 }, true],
  ['at 10:05', 'at 10:5', { tolerance: 0.01 }, false],
  ['1,005.00', '1,5.00', { tolerance: 0.01 }, false],
  ['1,005.00', '1,004.999', { tolerance: 0.01 }, true],
  ['pi 3.14 e 2.72', 'pi 3.1416 e 2.718', { tolerance: 0.01 }, true],
  ['0.30', '0.31', { tolerance: 0.01 }, true],
  ['51.0', '51.', { tolerance: 0.01 }, true],
  ['a 510', 'a\n51.e1', { as: 'tokens', tolerance: 0.01 }, true],
  ['51', '51.', { tolerance: 0.01, types: 'printed' }, false],
  ['51.5', '51.5.', { tolerance: 0.01 }, false],
  ['It is 51', 'It is 51.', { tolerance: 0.01 }, false],
  ['51', '51.', {}, false],
  ['[51.0 2.5 3.0]', '[51. 2.5 3.]', { tolerance: 0.01 }, true],
  ['[51.0 2.5 3.0]', '[51. 2.5 4.]', { tolerance: 0.01 }, false],
  ['51 3', '51. 3.', { tolerance: 0.01 }, true],
  ['x = 1.0e3 m', 'x = 1.e+03 m', { tolerance: 0.01 }, true],
  ['It is 51.0.', 'It is 51.', { tolerance: 0.01 }, true],
  ['a = [1. 2.5]', 'a = [1.001 2.5]', { tolerance: 0.01 }, true],
  ['a = [1. 2.]', 'a = [1. 2.001]', { tolerance: 0.01 }, true],
  ['a = [1. 2.5]', 'a = [1.1 2.5]', { tolerance: 0.01 }, false],
  [' 3. 1.e+03', ' 3.001 1000.0', { tolerance: 0.01 }, true],
  ['It is 51.', 'It is 51.0', { tolerance: 0.01 }, false],
  ['It is 51.', 'It is 51.0.', { tolerance: 0.01 }, true],
  ['{{any}} 51.0 {{any}}', 'step 1. total 51.001 m', { tolerance: 0.01 }, true],
  ['x = 51.0', 'x = 51.', {}, false],
  ['0.30', '0.311', { tolerance: 0.01 }, false],
  ['x 1', 'x -1', { tolerance: 0.01 }, false],
  ['x 1', 'y 1', { tolerance: 0.01 }, false],
  ['12345678901234567890', '12345678901234567891', { tolerance: 0.01 }, false],
  ['{{any}}: 3.14', 'pi: 3.141', { tolerance: 0.01 }, true],
  ['{{any}}: 3.14', 'pi: 13.14', { tolerance: 0.01 }, false],
])('%j against %j with %j passes: %s', (expected, actual, options, passes) => {
  expect(check(expected, actual, options) === undefined).toBe(passes);
});

test.each([
  ['Player wins!', 'Computer wins!', 'The program printed "Computer" where "Player" was expected.'],
  ['Total: 12.5 kg', 'Total: 12.7 kg', 'The program printed "12.7" where "12.5" was expected.'],
  ['Hello, you', 'Hello you', '"," is missing from this line.'],
  ['a b', 'a  b', 'The spacing differs after "a": there should be 1 space, but the program printed 2 spaces.'],
  ['a b', 'a\tb', 'The spacing differs after "a": there should be 1 space, but the program printed 1 tab.'],
  [
    'a b',
    'a\u00a0b',
    'The spacing differs after "a": there should be 1 space, but the program printed 1 no-break space.',
  ],
  [
    'a',
    ' a',
    'The spacing differs at the start of the line: there should be no space, but the program printed 1 space.',
  ],
  ["I'm", 'I’m', "The program printed a curly quote (’) where there should be a straight quote (')."],
  ['ab', 'a\u200bb', 'The program printed an invisible character (zero-width space) where there should be "b".'],
  ['Pile 1', 'pile 1', 'Capital and small letters differ: "pile" should be "Pile".'],
  ['a\nb\nc', 'a\nc', 'The line "b" is missing.'],
  ['a\nb', 'a', 'The output stops before the line "b".'],
  ['a', '', 'The program printed nothing, but should have printed "a".'],
  ['a\nc', 'a\nb\nc', 'The program printed "b", a line that should not be there.'],
  ['a\nc', 'a\n\nc', 'There is a blank line here that should not be there.'],
  ['a\nb', 'a\na', 'The program printed "a" again, where "b" should come next.'],
  ['{{lines}}\nDone', 'a\nb', 'The line "Done" never appears where it should.'],
  ['{{number}} s', 'x s', 'This line does not fit the pattern "{{number}} s".'],
])('explains %j against %j', (expected, actual, diagnosis) => {
  expect(check(expected, actual).diagnosis).toBe(diagnosis);
});

test('blames the line that passed only because any wording does', () => {
  expect(check('Bad.\nCount:', 'Took 3\nLeft: -1', { anyWording: ['Bad.'] }).diagnosis).toBe(
    'The program should print a message such as "Bad." and then "Count:", but printed "Took 3" and then "Left: -1".',
  );
});

test('shows a long line around its difference, with an elision that is not like output', () => {
  const line = (word) => `${'a '.repeat(500)}${word}${' z'.repeat(500)}`;
  const [{ expected, actual }] = check(line('left'), line('right')).differences;
  expect(expected.text).toMatch(/^⟨970 more characters⟩(a ){15}left[ z]+⟨\d+ more characters⟩$/);
  expect(actual.text).toContain('a right z');
});

test('gives up, rather than hang or guess, on a search without end', () => {
  expect(() => check(`{{lines}}\n${'a{{any}}\n'.repeat(300)}b`, `${'a'.repeat(200)}\n`.repeat(5000))).toThrow(
    TooCostly,
  );
});

describe('for any text', () => {
  const line = fc
    .array(fc.constantFrom('{{', '}}', '{', 'any', 'lines', 'number', '/', '"', '"{{"', 'a', ' ', '1', '('), {
      maxLength: 8,
    })
    .map((parts) => parts.join(''));

  test('escaping makes it match itself and nothing else', () => {
    fc.assert(
      fc.property(line, line, (one, other) => {
        const passes = (actual) => !check(`${escapeLine(one)}\nend`, `${actual}\nend`, { spaces: 'exact' });
        return passes(one) && passes(other) === (one === other);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('{{lines}} agrees with a regular expression', () => {
    const lines = (...choices) => fc.array(fc.constantFrom(...choices), { maxLength: 7 });
    fc.assert(
      fc.property(lines('a', 'b', '{{lines}}'), lines('a', 'b'), (expected, actual) => {
        const oracle = new RegExp(`^${expected.join('').replaceAll('{{lines}}', '.*')}$`);
        const mismatch = check(expected.join('\n'), actual.join('\n'));
        return oracle.test(actual.join('')) ? !mismatch : mismatch.differences.length > 0;
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

test.each([
  [['253'], 'The sum is 253.', {}, true],
  [['253'], 'sum=253cm', {}, true],
  [['253'], '1253 2530 -253 253.5 0.253 1,253 x253', {}, false],
  [['253'], 'Number: «253»\nno', {}, false],
  [['-4'], 'It is -4', {}, true],
  [['1', '2', '3'], '1,2,3', {}, true],
  [['100', '200', '300'], '100,200,300', {}, true],
  [['1253'], 'It is 1,253.', {}, true],
  [['2', '1'], '1 2', {}, false],
  [['1', '1'], '1', {}, false],
  [['not prime'], 'It is not   prime!', {}, true],
  [['prime'], 'primes', {}, false],
  [['yes'], 'YES', { letterCase: 'ignore' }, true],
  [['3.14'], 'about 3.1416', { tolerance: 0.01 }, true],
])('contains %j in %j with %j: %s', (values, actual, options, found) => {
  expect(findValues(values, dialogue(actual), { ...DEFAULT_COMPARE, ...options }) === undefined).toBe(found);
});
