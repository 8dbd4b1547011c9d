/** A cell less what spreadsheets and pasting put round it. */
export function cleanCell(cell: string | undefined): string {
  // Nearly all cells are plain, and the review page has every one read at each decision.
  if (/^(?:(?![ "=])[ -~]*[!-~])?$/.test(cell ?? '')) return cell ?? '';
  return (cell ?? '')
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim()
    .replace(/^="(.*)"$/s, '$1')
    .replace(/^"(.*)"$/s, '$1');
}

/** Excel drops the zeros from the front of an id, and may add a fraction. */
export function looseId(id: string): string {
  return id
    .normalize('NFC')
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, '')
    .replace(/^(\d+)[.,]0+$/, '$1');
}

const FORMULA = String.raw`(?=[\s"]*[=+\-@＝＋－＠])`;
const UNGUARDED = new RegExp(`(^|;)${FORMULA}`, 'g');
const GUARDED = new RegExp(`(^|;)'${FORMULA}`, 'g');

/** A spreadsheet runs what begins like a formula, also after a semicolon where that is its delimiter. */
export function guarded(text: string): string {
  return text.replace(UNGUARDED, "$1'");
}

export function unguarded(cell: string): string {
  return cell.includes("'") ? cell.replace(GUARDED, '$1') : cell;
}
