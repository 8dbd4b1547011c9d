// The sentences about a notebook that cannot be read, and about places in one.

import { quote } from '../base/text/visible.ts';

export type Unreadable =
  | { why: 'empty' | 'web-page' | 'damaged' | 'no-cells' }
  | { why: 'conflict'; line: number }
  | { why: 'bad-cell'; cell: number }
  | { why: 'language'; language: string };

/** A line of a script, as the author of its notebook knows it. */
export type CellPlace = { notebook: string; number: number; line: number };

export function placeInWords(place: { file: string; line: number | null; cell?: CellPlace | undefined }): string {
  const { file, line, cell } = place;
  if (cell) return `${cell.notebook}, cell ${cell.number}, line ${cell.line}`;
  return line === null ? file : `${file}:${line}`;
}

export function whyUnreadable(facts: Unreadable & { file: string }): string {
  return `The notebook ${quote(facts.file)} cannot be run, because ${causeAndFix(facts)}`;
}

function causeAndFix(facts: Unreadable): string {
  const again = 'Save or download it again from Jupyter or Colab, as .ipynb.';
  switch (facts.why) {
    case 'empty':
      return `the file is empty. ${again}`;
    case 'web-page':
      return `the file is a web page. ${again}`;
    case 'damaged':
      return `its JSON is damaged or cut short. ${again}`;
    case 'no-cells':
      return `the file has only a notebook's name, and no cells. ${again}`;
    case 'bad-cell':
      return `cell ${facts.cell} is damaged. ${again}`;
    case 'conflict':
      return `line ${facts.line} of the file is the marker of a git merge conflict. Resolve the conflict, and check that Jupyter opens the file.`;
    case 'language':
      return `its kernel is for ${quote(facts.language)}, and only Python is run. Choose a Python kernel, and save it again.`;
  }
}
