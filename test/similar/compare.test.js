import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareWorks } from '../../src/similar/compare.ts';
import { rank } from '../../src/similar/rank.ts';
import { readerFor } from '../../src/similar/reader.ts';
import { standingOut } from '../../src/similar/stand-out.ts';
import { tokensOf, trailHashes } from '../../src/similar/tokens.ts';
import { disguised, functionsFor, programFor } from '../support/programs.js';

const sources = (text, file = 'main.py') => [{ file, text }];
const work = (id, text, more) => ({ id, name: id, team: id, isEarlier: false, sources: sources(text), ...more });
const classOf = (count, textFor = (seed) => programFor(seed)) =>
  Array.from({ length: count }, (_, seed) => work(`s${seed}`, textFor(seed)));
const compare = async (works, assignment) =>
  compareWorks(works, await readerFor({ given: [], dictated: '', ...assignment }));
const members = ({ similarity }) => similarity.clusters.map(({ students }) => students);

test('a class with nothing to compare has no pairs', async () => {
  const works = ['a', 'b'].map((id) => work(id, '', { sources: sources('echo hi', 'main.sh') }));
  expect((await compare(works)).similarity).toMatchObject({ compared: 0, clusters: [] });
});

test.each([
  [
    'a.py',
    'def f(a):\n  """Doc."""\n  return len(f"{a}!") + a.b  # why\n',
    "import os\ndef g(x):\n\treturn len(f'{x}!')+x.y\n",
  ],
  [
    'A.java',
    'class A { int f(int a) { return Math.abs(f(a)); } }',
    'package p;\n/** B */ class B {\nint g(int x)\n{ return Math.abs(g(x)); } }',
  ],
  [
    'a.c',
    '#define N (a + 1)\nint f(P *a) { return a->b; }',
    '#include <a.h>\n#define M (x+1) // m\nint g(Q* x){return x->y;}',
  ],
  ['a.cpp', 'using namespace std;\nint A::f() { return b.size(); }', 'int B::g() { /* c */ return y.size(); }'],
  ['a.js', 'const f = (a) => ({ a, b: a.trim() });', '// f\nconst g = (x) => ({x, y: x.trim()});'],
])('in %s, names, comments and layout leave the tokens as they are', async (file, plain, changed) => {
  const texts = async (text) => (await tokensOf(sources(text, file), new Set())).map((token) => token.text);
  expect(await texts(changed)).toEqual(await texts(plain));
  expect(await texts(plain.replace(/len|abs|size|trim|->/, (word) => (word === '->' ? '.' : 'other')))).not.toEqual(
    await texts(plain),
  );
});

test('a disguised copy is the one pair that stands out, and its parts link the functions that were moved', async () => {
  const compared = await compare([...classOf(12), work('copy', disguised(3))]);
  expect(members(compared)).toEqual([['s3', 'copy']]);
  expect(compared.similarity.tooShort).toBe(false);
  const [{ similarity, aboveTypical, parts }] = compared.similarity.clusters[0].pairs;
  expect(similarity).toBeGreaterThan(0.99);
  expect(aboveTypical).toBeGreaterThan(0.5);
  expect(parts.map(([left, right]) => [left.from, left.to, right.to])).toEqual([
    [1, 10, 55],
    [11, 20, 41],
    [21, 30, 27],
    [31, 40, 13],
  ]);
});

test.each([0, 1, 2, 8])('three that are the same are one cluster, beside %i others', async (others) => {
  const compared = await compare([...['a', 'b', 'c'].map((id) => work(id, programFor(99))), ...classOf(others)]);
  expect(members(compared)).toEqual([['a', 'b', 'c']]);
});

test('a copy stands out although closest matches spread widely, and those who resemble many do not', async () => {
  const lecture = functionsFor(99, 6);
  const followers = classOf(14, (seed) => lecture.filter((_, at) => at !== seed % 6).join('') + programFor(seed, 2));
  const loners = [30, 31, 32, 33, 34, 35, 36, 37, 38, 39].map((seed) => work(`s${seed}`, programFor(seed, 7)));
  const compared = await compare([...followers, ...loners, work('copy', disguised(30, 6) + programFor(50, 1))]);
  expect(members(compared)).toEqual([['s30', 'copy']]);
  expect(compared.similarity.standsOutFrom).toBeLessThan(0.9);
});

test('a ring of six who each changed something does not hide itself', async () => {
  const ring = [...'abcdef'].map((id, seed) => work(id, programFor(99, 6) + programFor(50 + seed, 1)));
  const compared = await compare([...ring, ...classOf(18)]);
  expect(members(compared).map((ids) => ids.sort().join(''))).toEqual(['abcdef']);
  expect(compared.pairs[0].similarity).toBeLessThan(0.9);
});

test.each([2, 3, 12])('among %i who worked alone, none stand out, and the closest are still shown', async (count) => {
  const { similarity, pairs } = await compare(classOf(count));
  expect(similarity).toMatchObject({ clusters: [], standsOutFrom: 1 });
  expect(similarity.closest).toHaveLength(Math.min(5, pairs.length));
  expect(similarity.closest[0]).toEqual({ ...pairs[0], parts: expect.any(Array) });
});

test('code put between the uses of a name leaves its trail as it is', async () => {
  const trails = async (...lines) =>
    trailHashes(await tokensOf(sources(`def f():\n  ${lines.join('\n  ')}\n`), new Set()));
  const plain = await trails('print(a + 1)', 'print(2 * a)', 'return [a]');
  expect(plain).toHaveLength(1);
  expect(await trails('print(b + 1)', 'idle = 0', 'print(2 * b)', 'pass', 'return [b]')).toEqual(plain);
  expect(await trails('print(a + 1)', 'print(2 - a)', 'return [a]')).not.toEqual(plain);
});

test('the starter, dictated text and what most share make nobody alike', async () => {
  const shared = programFor(99, 8);
  const words = Array.from({ length: 200 }, (_, index) =>
    index
      .toString(26)
      .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
      .repeat(2),
  );
  const prints = words.map((word) => `print("${word}")\n`).join('');
  const withPrefix = (prefix, holders) => classOf(8, (seed) => (seed < holders ? prefix : '') + programFor(seed, 2));
  expect(members(await compare(withPrefix(shared, 2)))).toEqual([['s0', 's1']]);
  expect(members(await compare(withPrefix(shared, 2), { given: sources(shared) }))).toEqual([]);
  expect(members(await compare(withPrefix(shared, 7)))).toEqual([]);
  expect(members(await compare(withPrefix(prints, 2)))).toEqual([['s0', 's1']]);
  expect(members(await compare(withPrefix(prints, 2), { dictated: words.join(' ') }))).toEqual([]);
});

test('an assignment of a few lines is too short to tell, and the same answer does not stand out', async () => {
  const { similarity } = await compare(classOf(8, (seed) => `print(int(input()) * ${seed % 6})\n`));
  expect(similarity).toMatchObject({ tooShort: true, clusters: [] });
});

test('a file of one line repeated is compared like any other', async () => {
  const text = functionsFor(1).join('') + 'print(1)\n'.repeat(1000);
  expect(members(await compare([work('a', text), work('b', text)]))).toEqual([['a', 'b']]);
});

test('similarity lies between 0 and 1, is ranked, and does not depend on the order of the class', () => {
  const classes = fc.array(fc.uniqueArray(fc.nat(60), { maxLength: 40 }), { minLength: 2, maxLength: 10 });
  const scores = (sets) =>
    rank(
      sets.map((set, index) => ({ fingerprints: Int32Array.from(set).sort(), team: `${index}`, isEarlier: false })),
    ).pairs.map(({ similarity }) => similarity);
  fc.assert(
    fc.property(classes, (sets) => {
      const ranked = scores(sets);
      expect(ranked.every((each, index) => each > 0 && each <= (ranked[index - 1] ?? 1))).toBe(true);
      expect(scores(sets.toReversed())).toEqual(ranked.map((each) => expect.closeTo(each, 6)));
    }),
    { seed: 1 },
  );
});

test('in any class, a copy of a program with code of its own stands out, whatever the order, and strangers do not', () => {
  const sets = fc.array(fc.uniqueArray(fc.nat(80), { maxLength: 60 }), { minLength: 8, maxLength: 30 });
  const own = (index) => Array.from({ length: 100 }, (_, each) => 1000 * (index + 1) + each);
  const standing = (programs) => {
    const entries = programs.map(([team, set]) => ({
      fingerprints: Int32Array.from(set).sort(),
      team,
      isEarlier: false,
    }));
    const { pairs, neighbours, closest } = rank(entries);
    const typical = closest.toSorted()[(closest.length - 1) >> 1];
    return standingOut(pairs, neighbours, typical).map(({ first, second }) =>
      [programs[first][0], programs[second][0]].sort(),
    );
  };
  fc.assert(
    fc.property(sets, fc.nat(30), (shared, changed) => {
      const honest = shared.map((set, index) => [`s${index}`, [...set, ...own(index)]]);
      const copy = ['copy', [...shared[0], ...own(0).slice(changed), ...own(99).slice(0, changed)]];
      expect(standing(honest)).toEqual([]);
      expect(standing([...honest, copy])).toEqual([['copy', 's0']]);
      expect(standing([copy, ...honest.toReversed()])).toEqual([['copy', 's0']]);
    }),
    { seed: 1, numRuns: 50 },
  );
});
