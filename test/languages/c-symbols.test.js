import { expect, test } from 'vitest';
import { bodiesIn } from '../../src/languages/c/names.ts';
import { nameOfSymbol, undefinedIn } from '../../src/languages/c/symbols.ts';

test.each([
  ['add', 'add', undefined],
  ['Dog::name[abi:cxx11]() const', 'name', 'Dog'],
  ['zoo::Dog::~Dog()', 'Dog', 'Dog'],
  ['vtable for Dog', 'Dog', undefined],
  ['Fixed::operator<(Fixed const&) const', 'operator', 'Fixed'],
  ['int Stack<std::pair<int, int> >::top<int>(int (*)(int))', 'top', 'Stack'],
])('the name in the symbol %s', (symbol, name, owner) => {
  expect(nameOfSymbol(symbol)).toEqual({ name, owner });
});

test("each linker's complaint gives the symbol", () => {
  const log = `/usr/bin/ld: a.o: in function \`f(int)':\n/w/a.cpp:3: undefined reference to \`A::g()'
ld.lld: error: undefined symbol: h(int)\n  "B::k()", referenced from:\n`;
  expect(undefinedIn(log).map(({ symbol }) => symbol)).toEqual(['A::g()', 'h(int)', 'B::k()']);
  expect(undefinedIn(log)[0].user.name).toBe('f');
});

test('bodies are found with their class, and not in comments or other bodies', () => {
  const source = `// int no() {}\nint a[] = {1};\nstruct A { int f() const { if (x) { g(); } } };
A::~A() { h(); }\nbool A::operator<(A b) { return 1; }\nint g(void) { return 2; }`;
  expect(bodiesIn(source).map(({ owner, name }) => `${owner ?? ''}.${name}`)).toEqual([
    'A.f',
    'A.A',
    'A.operator',
    '.g',
  ]);
});
