// What an exception or a sanitizer's report means, for a reader who has been programming for a month.

/** The first pattern that fits the tool's words gives the sentence, in which `$1` is what it captured. */
type Table = [said: RegExp, plain: string][];

const BY_ZERO = 'It divides by zero';
const ENDLESS_CALLS = 'A function keeps calling itself, and never reaches a case that stops it';
const NO_INPUT = 'It reads more input than there is';
const NO_FILE = 'It opens a file that is not there';
const NULL_POINTER = 'It follows a pointer that is NULL';

const EXCEPTIONS: Table = [
  [/^ZeroDivisionError|^ArithmeticException: .*by zero|^RangeError: Division by zero/, BY_ZERO],
  [/^RecursionError|^StackOverflowError|Maximum call stack/, ENDLESS_CALLS],
  [/^EOFError|^NoSuchElementException: No line found/, NO_INPUT],
  [/^(?:FileNotFound|NoSuchFile)|ENOENT/, NO_FILE],
  [/^(?:OutOf)?MemoryError/, 'It needs more memory than there is'],
  [/^UnboundLocalError.*?'(\w+)'|^ReferenceError: Cannot access '(\w+)'/, 'It uses "$1$2" before giving it a value'],
  [
    /^NameError: name '(\w+)'|^ReferenceError: (\S+) is not def/,
    'Nothing is called "$1$2" here. Check its spelling, and where it is made',
  ],
  [/^IndexError: pop from/, 'It takes an item that the list does not have'],
  [
    /^IndexError|^\w*IndexOutOfBounds/,
    'It uses an index that is out of range. The first is 0, and the last is one less than the length',
  ],
  [/^KeyError/, 'It looks up a key that is not there'],
  [
    /^ValueError: (?:invalid literal|could not convert)|^NumberFormatException/,
    'It tries to make a number of text that is not a number of that kind',
  ],
  [/^ValueError: .* values to unpack/, 'The number of names on the left is not the number of values'],
  [/^InputMismatchException/, 'The next piece of input is not of the kind that it reads'],
  [/^NoSuchElementException/, 'It asks for the next item or piece of input, and there is none'],
  [
    /^(?:Type|Attribute)Error: .*(?<!attribute |argument:? )'(?:builtin_function_or_method|function|method)'/,
    'It uses a function where it needs its result. Look for a missing (), here or where the name got its value',
  ],
  [
    /^(?:Type|Attribute)Error: .*'NoneType'/,
    'It uses a value that is None, as is the result of sort(), reverse() or another function that returns nothing',
  ],
  [/^NullPointerException/, 'It uses something that is null, and so stands for no object'],
  [/^TypeError: Cannot (?:read|set) propert.* of (undefined|null)/, 'It uses a property of a value that is $1'],
  [/^TypeError: .*(?:not callable|not a function)/, 'It calls something that is not a function'],
  [/^TypeError: .*not iterable/, 'It goes through something that has no items'],
  [/^TypeError: .*not subscriptable/, 'It puts [ ] after something that has no items'],
  [/^TypeError: .*not support item assignment/, 'It tries to change a value that cannot be changed'],
  [/^TypeError: Assignment to constant/, 'It gives a new value to a const'],
  [/^TypeError: .*\(\) (?:takes|missing|got)/, 'The arguments of the call do not fit the function'],
  [
    /^TypeError: (?:can only concat|unsupported operand|can't multiply|.* not supported between)/,
    'It combines values of types that do not go together, such as text and a number',
  ],
  [/^AttributeError: .*no attribute '(\w+)'/, 'It asks for "$1" of a value that has no such thing'],
  [/^ConcurrentModification|changed size during iteration/, 'It changes a collection while a loop goes through it'],
  [/^ClassCastException/, 'It casts an object to a class that it is not of'],
  [/^NegativeArraySize|Invalid array length/, 'It makes an array of an impossible size'],
  [/^ModuleNotFoundError|^ImportError|Cannot find (?:module|package)/, 'What it imports cannot be found'],
  [/^(?:Indentation|Tab)Error/, 'The indentation does not line up'],
  [/^SyntaxError: (?!.*JSON)/, 'The code cannot be read here. The slip may be just before this line'],
  [/^AssertionError/, 'An assertion does not hold'],
  [/^TypeError/, 'It uses a value of the wrong type'],
  [/^/, 'It raises an exception that nothing catches'],
];

const SANITIZERS: Table = [
  [
    /^index (-?\d+) out of bounds for type '[^[']*\[(\d+)\]/,
    'It uses index $1 of an array of $2 items, whose first index is 0',
  ],
  [/^index (-?\d+) out of bounds/, 'It uses index $1, which is outside the array'],
  [
    /buffer-(?:over|under)flow, (read|write), variable '(\w+)'/,
    'It $1s outside "$2". Check the index, and that a string has its closing \\0 and room for it',
  ],
  [
    /^heap-buffer-overflow, (read|write)/,
    'It $1s outside the memory that was allocated. Check the size that was asked for, and the index',
  ],
  [/buffer-(?:over|under)flow|insufficient space/, 'It goes outside an array'],
  [/^heap-use-after-free/, 'It uses memory that has been freed'],
  [/^stack-use-after/, 'It uses a local variable whose function or block has ended'],
  [/^double-free/, 'It frees the same memory twice'],
  [/^(?:bad-)?free|^alloc-dealloc/, 'It frees memory that was not allocated in that way'],
  [/^memory leaks/, 'The memory that is allocated here is never freed'],
  [/^stack-overflow/, 'It runs out of stack: a function keeps calling itself, or a local array is too large'],
  [/null pointer passed/, 'It passes NULL to a function that needs a real pointer'],
  [/null pointer/, NULL_POINTER],
  [
    /^SEGV|^BUS|^unknown-crash|misaligned address/,
    'It follows a pointer that does not lead to memory which it may use',
  ],
  [/^FPE|^division by zero/, BY_ZERO],
  [/integer overflow|^negation of|^division of/, 'The result is too large for its type'],
  [/shift/, 'It shifts by too many places, or shifts a negative number'],
  [/^variable length array/, 'It makes an array whose size is not positive. The size may have no value yet'],
  [/param-overlap/, 'It copies between places that overlap'],
  [/reached the end of a value-returning/, 'The function ends without returning a value'],
  [/not a valid value for type/, 'It uses a variable that may never have been given a value'],
  [/^ABRT/, 'It aborts here, as after a failed assertion or an exception that nothing catches'],
  [/^/, 'It does something that the language does not allow'],
];

const TABLES = { exception: EXCEPTIONS, sanitizer: SANITIZERS };

export function plainWords(by: keyof typeof TABLES, said: string): string {
  const [pattern, plain] = TABLES[by].find(([each]) => each.test(said)) ?? [/^/, ''];
  const found = pattern.exec(said);
  return plain.replace(/\$(\d)/g, (_, group: string) => found?.[Number(group)] ?? '');
}
