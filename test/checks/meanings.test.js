import { expect, test } from 'vitest';
import { lines, marked } from '../support/checks.js';

const CASES = [
  [
    'a.py',
    ['math.sqrt', 'sorted'],
    `import math
getattr(math, "sq" + "rt")(2) #??
print("the list is sorted now")`,
  ],
  [
    'a.py',
    ['sorted', 'sum'],
    `name = "sorted"
eval(name)([]) #??
print("the sum is", getattr(name, "upper")())`,
  ],
  [
    'a.cpp',
    ['max'],
    `using namespace std;
struct Point { int x; };
Point max(Point a, Point b) { return a; }
int main() { Point p, q; int n = 1;
  max(p, q);
  max(n, 2); //!
}`,
  ],
  [
    'a.py',
    ['math.sqrt', 'sorted', 'sum', 'max'],
    `import math
m = math
m.sqrt(2) #!
n = k = m
n.sqrt(2) #!
getattr(math, "sqrt")(2) #!
__import__("math").sqrt(2) #!
table = {"root": math.sqrt} #!
def pick(order=sorted): #!
    return [sum] #!
class A:
    def __init__(self):
        self.tools = math
    def root(self):
        return self.tools.sqrt(2) #!
def apply(module):
    return module.sqrt(2) #?
def mean(items, max):
    sum = 0
    print(sum, max(items), items.sum, [sorted for sorted in items])
    with open("a") as sorted:
        print(sorted)
def other(items):
    return map(sum, items) #!
max = max(1, 2) #!
print(max)`,
  ],
  [
    'a.py',
    ['sorted'],
    `theirs = sorted #!
def sorted(items):
    return theirs(items) #!
sorted([])`,
  ],
  [
    'a.py',
    ['sort', 'append'],
    `class Bag:
    def __init__(self):
        self.items = []
    def sort(self):
        self.items.sort() #!
    def tidy(self):
        self.sort()
        add = self.items.append #!
class Row(list):
    def tidy(self):
        self.sort() #!
bag = Bag()
bag.sort()
Bag().sort()
def tidy(anything, known: Bag):
    anything.sort() #?
    known.sort()
    anything.append(1) #!`,
  ],
  [
    'a.py',
    ['list.sort', 'str.split', 'list.pop'],
    `import re
def f(items, text):
    items.sort() #!
    text.split() #!
    re.split("a", text)
    items.pop() #?
    seen = {}
    seen.pop(1)`,
  ],
  [
    'a.js',
    ['Math.max', 'fs.readFileSync', 'eval', 'Array.prototype.sort'],
    `const { max } = Math;
max(1, 2); //!
const { max: most, min } = Math;
items.map(most); //!
min(1, 2);
Math.max.apply(null, a); //!
Math.max.call(null, 1); //!
Math['max'](1); //!
const M = globalThis.Math;
M.max(1); //!
Reflect.apply(Math.max, null, a); //!
require('fs').readFileSync('a'); //!
(0, eval)('1'); //!
[].sort.call(a); //!
Array.prototype.sort.call(a); //!
function f(max, items) {
  items.sort(); //!
  return max(items.max);
}`,
  ],
  [
    'a.js',
    ['sort', 'max'],
    `class Bag { sort() {} }
function Old() {}
Old.prototype.sort = function () {};
const tools = { sort() {}, max: 3 };
new Bag().sort();
new Old().sort();
tools.sort(tools.max);
const { max } = tools;
[3, 1].sort(); //!`,
  ],
  [
    'A.java',
    ['Arrays.sort', 'Math.sqrt', 'Scanner.nextLine', 'List.sort', 'max'],
    `import static java.util.Arrays.sort;
import static java.lang.Math.*;
import java.util.*;
class Bag { void sort(int[] a) { sort(a); } int max() { return 0; } }
class A { Scanner in; Bag bag;
  void f(int[] a, ArrayList<Integer> b) {
    sort(a); //!
    double sqrt = sqrt(2); //!
    Math m = null;
    m.sqrt(2); //!
    in.nextLine(); //!
    var other = new Scanner(System.in);
    other.nextLine(); //!
    b.sort(null); //!
    bag.sort(a); this.bag.max(); new Bag().max();
    Collections.max(b); //!
    f(java.util.Arrays::sort); //!
} }`,
  ],
  [
    'a.cpp',
    ['std::sort', 'std::max', 'vector::push_back'],
    `using namespace std;
namespace s = std;
#define ORDER(v) std::sort(v.begin(), v.end()) //!
namespace mine { int max(int a, int b, int c) { return a; } }
void sort(vector<int> &v) {
  std::sort(v.begin(), v.end()); //!
  sort(v.begin(), v.end()); //!
  s::sort(v.begin(), v.end()); //!
  std::ranges::sort(v); //!
  v.push_back(1); //!
}
void sort(int a[], int n) {
  sort(a, a + n); //!
  sort(a + 1, n - 1);
}
int main() { vector<int> v; int a[3]; sort(v); sort(a, 3); mine::max(1, 2, 3);
  vector<int> row(size);
  row.push_back(1); //!
  auto pick = &std::max<int>; //!
}`,
  ],
  [
    'a.cpp',
    ['sort'],
    `class Bag { public: void sort(bool down = false); void tidy(); std::list<int> items; };
void Bag::sort(bool down) {
  items.sort(); //!
}
void Bag::tidy() { sort(); this->sort(true); }
int main() { Bag bag; bag.sort(); std::unique_ptr<Bag> p; p->sort();
  sort(a, b); //!
}`,
  ],
  [
    'a.c',
    ['strlen', 'pow', 'abs', 'index'],
    `#define LENGTH strlen //!
#define SQUARE(x) pow(x, 2) //!
#define NOTE "pow(2)" /* strlen(a) */
#define abs(x) ((x) < 0 ? -(x) : (x))
double pow(double, double);
struct row { int index; };
int f(struct row r, int index) { return abs(index) + g(r.index, index); }
int main(void) {
  size_t (*measure)(const char *) = &strlen; //!
  __builtin_strlen("a"); //!
  (pow)(1, 2); //!
}`,
  ],
];

test.each(CASES)('in %s, a ban on %j finds the marked lines', (name, calls, source) => {
  expect([...new Set(lines({ 'forbid-calls': calls }, `${source}\n`, { name }))]).toEqual(marked(source));
});

test.each([
  [
    'A.java',
    `class Tree { Tree left; java.util.List<Tree> all;
  int size() { return left.size(); } //!
  boolean isEmpty() { return all.isEmpty(); } }`,
  ],
  [
    'a.py',
    `class Tree:
    def __init__(self):
        self.items = []
        self.left = None
    def append(self, item):
        self.items.append(item)
        self.left = Tree()
    def size(self):
        return self.left.size() #!
def count(n):
    again = count #?
    return again(n - 1) #!`,
  ],
  ['a.cpp', 'void sort(std::vector<int> &v) { sort(v.begin(), v.end()); }'],
])('in %s, the class of an object shows whether a call is recursion', (name, source) => {
  expect([...new Set(lines({ forbid: 'recursion' }, `${source}\n`, { name }))]).toEqual(marked(source));
});

test('asking whether something is a list makes none, and a list that a call gives is flagged', () => {
  const source = 'isinstance(a, (list, str))\ntype(a) is list\nb: list[int]\na.split()\n';
  expect(lines({ forbid: 'list' }, source)).toEqual(['4?']);
  expect(lines({ require: 'list' }, source)).toEqual(['4??']);
});

test('a ban is found through any chain of other names, and never through names that lead elsewhere', () => {
  let seed = 7;
  const pick = (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
  for (let round = 0; round < 40; round++) {
    const origins = new Map(['math', 'cmath'].map((name) => [name, name]));
    const source = ['import math, cmath'];
    for (let step = 0; step < 8; step++) {
      const from = pick([...origins.keys()]);
      origins.set(`n${step}`, origins.get(from));
      source.push(pick([`n${step} = ${from}`, `n${step} = (${from})`, `print(n${step} := ${from})`]));
    }
    const last = pick([...origins.keys()]);
    source.push(pick([`${last}.sqrt(2)`, `getattr(${last}, "sqrt")`, `f(key=${last}.sqrt)`]));
    expect(lines({ 'forbid-calls': 'math.sqrt' }, source.join('\n'))).toEqual(origins.get(last) === 'math' ? [10] : []);
  }
});
