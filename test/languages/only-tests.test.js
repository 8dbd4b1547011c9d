import { expect, test } from 'vitest';
import { withOnlyTests } from '../../src/languages/only-tests.ts';

// Lines that end in a bar go.
test.each([
  [
    'a.py',
    ['a.Open.test_a', 'a.test_c'],
    `"""Plans."""|
import unittest
from words import WORD|
sys.path.insert(0, ROOT)
UNUSED = 1
TABLE = []|
for n in range(3):|
    TABLE.append(n)|
class Fake:
    def read(self): pass
class Other:|
    def read(self): pass|
class Base:
    def setUp(self): self.fake = Fake()
    def check(self): pass
    def test_a(self):
        # Why.
        self.check(self.n)
    def slow(self): return Other()|
    @skip|
    def test_b(self): self.slow(TABLE, WORD)|
class Open(Base, unittest.TestCase):
    n = 1
class Closed(Open):|
    n = 99|
def test_a(): pass|
def test_c(): pass
suite.addTest(Closed())|
if __name__ == "__main__": unittest.main()`,
  ],
  [
    'LabTest.java',
    ['LabTest.open()'],
    `import org.junit.jupiter.api.*;
/** Plans. */|
class LabTest {
  static final int BIG = 99;|
  int one;
  @BeforeEach void start() { one = 1; }
  int big() { return BIG; }|
  @Test void open() { check(one); }
  @Test|
  void closed() { check(big() + one); }|
  void check(int n) {}
  @Nested class More {|
    @Test void open() {}|
  }|
}`,
  ],
])('%s is cut down to %j', async (name, tests, text) => {
  expect(await withOnlyTests(name, text.replace(/\|$/gm, ''), tests)).toBe(text.replace(/.*\|$/gm, ''));
});

test('a Python class with nothing left still parses, and a file that does not is never passed on', async () => {
  const text = 'class A(T):\n    def test_a(self): pass\nclass B(A):\n    def test_b(self): pass\n';
  expect(await withOnlyTests('a.py', text, ['B.test_b'])).toBe(text.replace('def test_a(self): pass', 'pass'));
  expect(await withOnlyTests('a.py', `${text}def (`, ['B.test_b'])).toBeUndefined();
});
