// Two right ways to calculate a decimal seldom agree in its last digits. This decides what is only such rounding.

interface Precision {
  /** The share of a number by which another may differ from it. */
  share: number;
  /** Anything smaller passes for an expected zero. */
  zero: number;
  isResidue(size: number): boolean;
  /** It has far fewer digits than there is room for. */
  isRound(number: number): boolean;
}

const LONG_DIGITS = 15;
// For double and for single precision, and half of each.
const EPSILON = /(?:2\.220446|1\.110223)\d*e-16|1\.192092\d*e-0?7|5\.960464\d*e-0?8/i;
// So that a residue is still known after it was averaged over 3, 5, 7 or 9 numbers.
const COUNTS = 315;

export const DOUBLE: Precision = {
  share: 1e-9,
  zero: 1e-12,
  isResidue(size) {
    const [total, turns] = [size * COUNTS, size / Math.cos(Math.PI / 2)];
    const isShort = agree(total, Math.fround(total), 1e-15) || agree(turns, Number(turns.toPrecision(6)), 1e-14);
    return size > 1e-18 && size < 1e-10 && isShort;
  },
  isRound: (number) => agree(number, Number(number.toPrecision(11)), 1e-15),
};

export const SINGLE: Precision = {
  share: 1e-6,
  zero: 1e-6,
  isResidue(size) {
    const multiples = [2 ** -28, -Math.cos(Math.fround(Math.PI / 2))].map((unit) => size / unit);
    return size < 4e-6 && multiples.some((multiple) => agree(multiple, Math.round(multiple), 2e-7));
  },
  isRound: (number) => agree(number, Number(number.toPrecision(4)), 1e-7),
};

/**
 * No share of zero is any use, and either side may have a residue in its place. Smallness alone does not show that: the
 * charge of an electron is not zero. A residue is what is left of a subtraction, which has few bits, or a multiple of
 * what `cos(π/2)` gives.
 */
export function differsByRounding(
  expected: number,
  actual: number,
  { meansResidues }: { meansResidues?: boolean | undefined },
  { share, zero, isResidue } = DOUBLE,
): boolean {
  if (agree(expected, actual, share)) return true;
  const [wanted, got] = [Math.abs(expected), Math.abs(actual)];
  return (wanted === 0 || (!meansResidues && isResidue(wanted))) && (got <= zero || isResidue(got));
}

/** Machine epsilon is a residue by its very definition, so only the words around it show that it is the answer. */
export function asksForEpsilon(text: string): boolean {
  return (
    /(?<![a-z])(?:eps|ulp)|epsilon|macheps|roundoff/i.test(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')) &&
    EPSILON.test(text)
  );
}

/** Whether the text has a decimal with so many digits that nobody chose how to round it. */
export function hasLongDecimal(text: string): boolean {
  const decimals = text.match(/(?<!\d)\d*\.\d+/g) ?? [];
  return decimals.some((decimal) => decimal.replace('.', '').replace(/^0+/, '').length >= LONG_DIGITS);
}

function agree(expected: number, actual: number, share: number): boolean {
  return Number.isFinite(expected) && Math.abs(expected - actual) <= share * Math.abs(expected);
}
