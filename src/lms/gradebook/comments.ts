// The column for comments, in the gradebooks that have one. They all read it as HTML.

// Tells an earlier export's comment, which may be replaced, from one that a person wrote.
const SIGNATURE = '(Summary by nim)';

/** ASCII on one line, with no quote or backslash, so that it is the same in any encoding and to any reader of CSV. */
export function commentCell(lines: readonly string[]): string {
  const entity = (character: string) => `&#${character.codePointAt(0)};`;
  const html = [...lines, SIGNATURE].map((line) => line.trim().replace(/[&<>"\\]|[^ -~]/gu, entity)).join('<br>');
  // A spreadsheet runs what begins like a formula, also after a semicolon where that is its delimiter.
  return html.replace(/(?<=^|;) *[=+\-@][ =+\-@]*/g, (signs) => signs.replace(/\S/g, entity));
}

export function isFreeForComment(cell: string): boolean {
  const text = cell.replace(/<[^<>]*>/g, '').trim();
  return text === '' || text.endsWith(SIGNATURE);
}
