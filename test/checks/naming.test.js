import { expect, test } from 'vitest';
import { lines, marked } from '../support/checks.js';

test.each([
  [
    'a.py',
    'snake_case',
    `import unittest, numpy as NP
from tkinter import mainLoop
MAX_SIZE = 3
Point = namedtuple("Point", "x y")
Grid = list[int]
totalCost = 0 #!
totalCost = 1
Total = 0 #!
_private, größe2, from_ = 1, 2, 3
def getName(): pass #!
def SHOUT(): pass #!
def f(firstName: str): #!
    for eachItem in a: pass #!
    with a as theFile: pass #!
    widget.textColor = lib.someCall(keyWord=1)
    return [anItem for anItem in a] #!
class BankAccount:
    def __init__(self):
        self.ownerName = 1 #!
    def payIn(self): pass #!
class Test(unittest.TestCase):
    def setUp(self):
        self.makeData()
    def makeData(self): pass #!
Account = BankAccount`,
  ],
  [
    'a.py',
    'camelCase',
    `MAX_SIZE = __version__ = _ = _hidden = 3
total_cost = 0 #!
class Handler(BaseHTTPRequestHandler):
    def __init__(self): pass
    def do_GET(self): pass`,
  ],
  [
    'A.java',
    'camelCase',
    `class A_b { static final int max_size = 3; static final long serialVersionUID = 1L;
  enum Colour { Dark_red }
  int Count; //!
  A_b() {}
  @Override void on_click() {}
  void do_it() {} //!
  void f(final int first_name) { //!
    final double Rate = 0.5;
    for (String each_one : all) {} //!
    int fine, not_fine = 2; //!
    try {} catch (Exception the_error) {} //!
} }`,
  ],
  [
    'A.java',
    'snake_case',
    `class A implements Comparable<A>, ActionListener {
  public String toString() {}
  public void actionPerformed(ActionEvent e) {}
  int myCount; //!
}`,
  ],
  [
    'a.c',
    'snake_case',
    `#define maxSize 3
typedef struct Node { struct Node *nextNode; } NodeType; //!
enum Colour { DarkRed };
const int kLimit = 3;
extern int libCount;
int libCall(int someValue);
int addUp(int);
int addUp(int a) { //!
  char *firstName[3]; //!
  NodeType fine; }
int f(const int itemCount) {} //!`,
  ],
  [
    'a.cpp',
    'camelCase',
    `using Row_list = std::vector<int>;
class Big_bag : public Base { public: Big_bag(); ~Big_bag() {}
  static constexpr int max_size = 3;
  bool operator==(const Big_bag &other) const {}
  operator size_t() const {}
  void on_draw() override {}
  void push_back(int item) {}
  int size_;
  int item_count; //!
};
Big_bag::Big_bag() {}
void add_up() { //!
  for (auto &each_one : all) {} //!
  auto [first, second_one] = pair; //!
}`,
  ],
  [
    'a.js',
    'camelCase',
    `const child_process = require('child_process');
const { user_id } = row, MAX_SIZE = 3, Bag = class {};
const options = { max_age: 1, on_done() {} };
row.created_at = 1;
function Stack() { this.items = []; }
const total_cost = sum(); //!
const add_up = () => 1; //!
function Shout() {} //!
const { id: the_id } = row; //!
class A { #item_count = 0; //!
  get_it() {} } //!`,
  ],
])('in %s, %s finds the marked lines', (name, naming, source) => {
  expect(lines({ naming }, `${source}\n`, { name })).toEqual(marked(source));
});

test('a name that the starter gives costs nothing, wherever the student writes it', () => {
  const starter = '# Write isPrime. Total up the primes.\ndef run(maxValue):\n    pass\n';
  const source = 'def isPrime(maxValue):\n    Total = 0\n';
  expect(lines({ naming: 'snake_case' }, source, { starter })).toEqual([2]);
});
