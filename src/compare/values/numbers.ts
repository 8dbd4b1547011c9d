import { isClose } from '../line.ts';
import { type CompareOptions, hasTolerance } from '../options.ts';
import { DOUBLE, differsByRounding, SINGLE } from '../rounding.ts';
import type { NumberValue } from './literal.ts';

// NumPy shows eight places, and that is what a handout has.
const NUMPY_PLACES = /\.\d{8}(?:e([-+]\d+))?$/;

/** A whole number will do for a decimal, as in `return 0` from a function that averages. */
export function hasWrongType(expected: NumberValue, actual: NumberValue, { types }: CompareOptions): boolean {
  if (!expected.isTyped || types === 'ignore' || expected.kind === actual.kind) return false;
  return expected.kind !== 'decimal' || actual.kind !== 'whole';
}

/** `largest` is the size of the largest item, where the number is in an array. */
export function isNear(expected: NumberValue, actual: NumberValue, options: CompareOptions, largest?: number): boolean {
  if (exactly(expected) === exactly(actual)) return true;
  if (hasTolerance(options)) return isClose(expected.content, actual.content, options);
  const [wanted, got] = [Number(expected.content), Number(actual.content)];
  if (expected.kind !== 'decimal' && Number.isInteger(got)) return false;
  const precision = expected.isSingle || actual.isSingle ? SINGLE : DOUBLE;
  if (differsByRounding(wanted, got, options, precision)) return true;
  if (largest === undefined) return false;
  const [shown, exponent = '0'] = NUMPY_PLACES.exec(expected.content) ?? [];
  // The items of an array have one unit, so the others show what is as good as zero. Rounding never leaves a round number.
  const mayBeResidue = shown !== undefined || !precision.isRound(wanted);
  if (mayBeResidue && Math.max(Math.abs(wanted), Math.abs(got)) <= precision.zero * Math.min(largest, 1)) return true;
  return shown !== undefined && Math.abs(wanted - got) <= 0.5e-8 * 10 ** Number(exponent);
}

/** The same for numbers that are equal, such as 2 and 2.0. */
export function exactly({ content }: NumberValue): string {
  const [, sign = '', whole] = /^(-?)(\d+|0x[\da-f]+)$/i.exec(content) ?? [];
  const number = Number(content);
  if (whole) return String(sign ? -BigInt(whole) : BigInt(whole));
  return Number.isInteger(number) ? String(BigInt(number)) : String(number);
}
