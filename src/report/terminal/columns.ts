import stringWidth from 'string-width';

/** Fills a text out to a number of a terminal's cells, of which some characters take two and some none. */
export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)));
}
