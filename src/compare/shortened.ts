// NumPy and pandas leave out the middle of what is long, and such text says nothing of that middle.

const GAP_IN_ROW = /[\w.'"],? {1,40}\.\.\.,?\s{1,40}[-\w.'"][^[\]]{0,200}\]/;
const GAP_IN_ROWS = /\],?\s{1,40}\.\.\.,?\s{1,40}\[/;
const TABLE_FOOT = /\[\d+ rows x \d+ columns\]|\bLength: \d+, dtype: /;

export function showsShortenedArray(text: string): boolean {
  return text.includes('..') && [GAP_IN_ROW, GAP_IN_ROWS, TABLE_FOOT].some((pattern) => pattern.test(text));
}
