// A seeded generator (mulberry32) whose whole state is one number, so that pure code can carry it along.

/** A whole number from 0 up to but not including `bound`, and the seed to draw with next. */
export function draw(seed: number, bound: number): { value: number; seed: number } {
  const next = (seed + 0x6d2b79f5) | 0;
  let mixed = Math.imul(next ^ (next >>> 15), next | 1);
  mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
  return { value: Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound), seed: next };
}
