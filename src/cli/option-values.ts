// Readers for the values of options.
import { InvalidArgumentError } from 'commander';

export function wholeNumber(least: number, most: number): (value: string) => number {
  return (value) => {
    if (/^-?\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new InvalidArgumentError(`Write a whole number from ${least} to ${most}.`);
  };
}

export const seedNumber = wholeNumber(-(2 ** 31), 2 ** 32 - 1);

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
