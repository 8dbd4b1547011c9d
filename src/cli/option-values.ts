// Readers for the values of options.
import { InvalidArgumentError } from 'commander';

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^-?\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Write a whole number from ${least} to ${most}.`);
  };
}

export const seedNumber = wholeNumber(-(2 ** 31), 2 ** 32 - 1);

export function shard(value: string): { number: number; of: number } {
  const [number = 0, of = 0] = /^\d{1,4}\/\d{1,4}$/.test(value) ? value.split('/').map(Number) : [];
  if (number >= 1 && number <= of) return { number, of };
  throw new InvalidArgumentError('Write which part of how many, such as 1/4, 2/4, 3/4 or 4/4.');
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
