// An object is known by its text alone, and two that are equal may show themselves in different ways.

const DECIMAL = /^Decimal\('(-?)(\d*)\.?(\d*)(?:E([-+]\d+))?'\)$/;
const DATETIME = /^datetime\.datetime\((\d+(?:, \d+){4,6})\)$/;
const NUMBER_ARGUMENT = /(?<=[([=,] ?)(-?\d+(?:\.0)?)(?=[,)\]])/;

/** The same for a `Decimal` with any number of zeros at its end, and for a `datetime` and pandas's `Timestamp` of it. */
export function standardText(text: string): string {
  const [isDecimal, sign, whole = '', places = '', exponent = '0'] = DECIMAL.exec(text) ?? [];
  if (isDecimal) {
    const all = [...(whole + places)];
    const end = all.findLastIndex((digit) => digit !== '0') + 1;
    const digits = all.slice(0, end).join('').replace(/^0+/, '');
    return digits ? `Decimal('${sign}${digits}E${Number(exponent) + whole.length - end}')` : "Decimal('0')";
  }
  const fields = DATETIME.exec(text)?.[1]?.split(', ');
  if (!fields) return text;
  const [year, month, day, hour, minute, second = '00', micros] = fields.map((field) => field.padStart(2, '0'));
  return `Timestamp('${year}-${month}-${day} ${hour}:${minute}:${second}${micros ? `.${micros.padStart(6, '0')}` : ''}')`;
}

/**
 * The actual text, with `0.0` for each `0` that stands for it, as in `Point(x=0)`. A whole number will do for a decimal
 * here as anywhere, and with `isEither`, the reverse.
 */
export function withExpectedTypes(expected: string, actual: string, isEither: boolean): string {
  const wanted = expected.split(NUMBER_ARGUMENT);
  const standsFor = (piece: string, at: number) =>
    at % 2 === 1 && (wanted[at] === `${piece}.0` || (isEither && piece === `${wanted[at]}.0`));
  return actual
    .split(NUMBER_ARGUMENT)
    .map((piece, at) => (standsFor(piece, at) ? wanted[at] : piece))
    .join('');
}
