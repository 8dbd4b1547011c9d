import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inShard, namesMeant } from '../../src/grade/select.ts';

const NAMES = ['add', 'add*', 'add (a/b)', 'add [x]', '.hidden', '!not', 'sub 1', 'sub 2'];

test.each([
  ['add*', ['add*']],
  ['add [x]', ['add [x]']],
  ['ad*', NAMES.slice(0, 4)],
  ['*(a/b)', ['add (a/b)']],
  ['!*', ['!not']],
  ['*', NAMES],
  ['sub [!1]', ['sub 2']],
  ['{add,sub ?}', ['add', 'sub 1', 'sub 2']],
])('--case %j means %j', (wanted, names) => {
  expect(namesMeant([{ cases: NAMES.map((name) => ({ name })) }], [wanted])).toEqual(names);
});

test('a glob that matches nothing is refused', () => {
  expect(() => namesMeant([{ cases: [{ name: 'a' }] }], ['b*'])).toThrow('There is no case "b*".');
});

test('shards hold each case once, with all that it needs, in whatever order the specs are named', () => {
  const needs = fc.array(fc.array(fc.nat(), { maxLength: 2 }), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(fc.array(needs, { maxLength: 4 }), fc.integer({ min: 1, max: 6 }), (shapes, of) => {
      const specs = shapes.map((shape, file) => ({
        label: `${file}.yaml`,
        cases: shape.map((own, at) => ({
          name: `${file}.${at}`,
          needs: at % 2 ? own.map((other) => `${file}.${other % at}`) : [],
        })),
      }));
      const namesIn = (some) => some.flatMap(({ cases }) => cases.map(({ name }) => name)).sort();
      const shards = Array.from({ length: of }, (_, index) => inShard(specs, { number: index + 1, of }));
      expect(namesIn(shards.flat())).toEqual(namesIn(specs));
      for (const [index, shard] of shards.entries()) {
        expect(namesIn(inShard(specs.toReversed(), { number: index + 1, of }))).toEqual(namesIn(shard));
        const needed = shard.flatMap(({ cases }) => cases.flatMap((each) => each.needs));
        expect(namesIn(shard)).toEqual(expect.arrayContaining(needed));
      }
    }),
    { seed: 1 },
  );
});

test('specs of one case each are spread evenly', () => {
  const specs = [...'abcdefg'].map((label) => ({ label, cases: [{ name: 'only' }] }));
  expect([1, 2, 3].map((number) => inShard(specs, { number, of: 3 }).length)).toEqual([3, 2, 2]);
});
