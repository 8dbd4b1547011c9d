import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cmdWord, shellLine, windowsLine } from '../../../src/base/command.ts';
import { toWindowsArgv } from '../../../src/run/command/parse.ts';

const ENV = { HOME: 'C:\\Users\\a & b' };

test.each([
  [`python3 'my file.py' "a \\"b\\"" it\\'s`, ['python3', 'my file.py', 'a "b"', "it's"]],
  ['python sub\\main.py ..\\data\\*.txt', ['python', 'sub\\main.py', '..\\data\\*.txt']],
  [`exec ./main "$HOME/x" '$HOME' \\\n  -v`, ['./main', 'C:\\Users\\a & b/x', '$HOME', '-v']],
])('on Windows, one program needs no shell: %s', (command, argv) => {
  expect(toWindowsArgv(command, ENV)).toMatchObject({ argv, throughShell: false });
});

test('variables before a program are set for it', () => {
  expect(toWindowsArgv("Path2='a b' python3 x=1", ENV)).toMatchObject({
    argv: ['python3', 'x=1'],
    env: { PATH2: 'a b' },
  });
});

test.each([
  ["gcc -o main 'a b.c' && ./main", 'gcc -o main "a b.c" && .\\main'],
  ['cd src/app; make 2>&1 >/dev/null;', 'cd src\\app & make 2>&1 > NUL'],
  ['one <in/a.txt |\n two a^b $HOME\nthree *.c\n', 'one < in\\a.txt | two "a^b" "C:\\Users\\a & b" & three *.c'],
])('the rest is rewritten for cmd.exe: %s', (command, line) => {
  expect(toWindowsArgv(command, ENV)).toEqual({ argv: [line], throughShell: true });
});

test.each([
  'a $(b)',
  'a "`b`"',
  'a; echo $?',
  'for n in 1; do a; done',
  'export A=1; a',
  'a && A=1 b',
  'a & b',
  'cat <<END\nx\nEND',
  'a # why',
  "a | b 'two\nlines'",
])('what cmd.exe would misread is refused: %j', (command) => {
  expect(() => toWindowsArgv(command, ENV)).toThrow('needs a POSIX shell');
});

test('any arguments that we quote for a POSIX shell arrive unchanged', () => {
  const word = fc.string({ unit: fc.constantFrom(...'a \'"\\$`%&|;#*\né') });
  fc.assert(
    fc.property(fc.array(word), (words) => {
      expect(toWindowsArgv(shellLine(['program', ...words]), ENV).argv).toEqual(['program', ...words]);
    }),
    { seed: 1 },
  );
});

test.each([
  ['C:\\a\\b.py', 'C:\\a\\b.py'],
  ['', '""'],
  ['a,b=c', '"a,b=c"'],
  ['say "hi" & go', '"say ""hi"" & go"'],
  ['a\\" b\\', '"a\\\\"" b\\\\"'],
  ['%PATH%', '^%"PATH"^%'],
])('cmd.exe is given %j as %s', (word, quoted) => {
  expect(cmdWord(word)).toBe(quoted);
});

test('a printed command has the quotes of the shell in use only where the two differ', () => {
  const words = ['nim', "Ann's case", 'costs $5'];
  expect(windowsLine(words, 'cmd')).toBe(`nim "Ann's case" "costs $5"`);
  expect(windowsLine(words, 'powershell')).toBe(`nim "Ann's case" 'costs $5'`);
});
