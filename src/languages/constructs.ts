/** What a spec may forbid or require, and what a message calls it. Each language's queries say which of them it has. */
export const CONSTRUCT_NOUNS = {
  list: 'a list',
  dict: 'a dictionary',
  set: 'a set',
  tuple: 'a tuple',
  comprehension: 'a comprehension',
  class: 'a class',
  lambda: 'a lambda',
  global: 'a global variable',
  for: 'a for loop',
  while: 'a while loop',
  break: '"break"',
  try: '"try"',
  goto: '"goto"',
  recursion: 'recursion',
} as const;

export type Construct = keyof typeof CONSTRUCT_NOUNS;
