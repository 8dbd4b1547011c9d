// The script that stands for a notebook. It is ordinary Python whose comments say where each cell begins, so the map from
// lines to cells goes wherever the text does. runner/nim_notebook.py reads it too.
//
//   #nim notebook NAME          the first line, with the name URL-encoded
//   #nim cell 3 code            or `text`, for Markdown and raw cells, each of whose lines is then a comment
//   #nim magic %cd data         a line that is passed over. In a block, `pass  ` stands before it.
//   #nim more echo hello        a further line of that magic
import { attempt } from '../../../base/attempt.ts';
import type { CellPlace } from '../../../notices/about-notebooks.ts';

export interface Notebook {
  /** As it was handed in. */
  name: string;
  cells: Cell[];
}

export interface Cell {
  /** Its position among cells of every kind, from 1. */
  number: number;
  kind: 'code' | 'text';
  /** The lines of the script that hold it. An empty cell ends before it begins. */
  from: number;
  to: number;
}

export const HEADER = '#nim notebook ';
const CELL = /^#nim cell (\d+) (code|text)$/;
const PASSED_OVER = /^(\s*)(?:pass {2})?#nim (?:magic|more) /;

/** Undefined for any other source. */
export function notebookIn(script: string): Notebook | undefined {
  if (!script.startsWith(HEADER)) return undefined;
  const lines = script.replace(/\n$/, '').split('\n');
  const cells: Cell[] = [];
  for (const [index, text] of lines.entries()) {
    const [, number, kind] = CELL.exec(text) ?? [];
    const last = cells.at(-1);
    if (kind) cells.push({ number: Number(number), kind: kind as Cell['kind'], from: index + 2, to: index + 1 });
    else if (last) last.to = index + 1;
  }
  return { name: attempt(() => decodeURIComponent(lines[0]?.slice(HEADER.length) ?? '')) ?? '', cells };
}

/** By the names of their scripts. */
export function notebooksIn(sources: readonly { file: string; text: string }[]): Map<string, Notebook> {
  const notebooks = new Map<string, Notebook>();
  for (const { file, text } of sources) {
    const notebook = notebookIn(text);
    if (notebook) notebooks.set(file, notebook);
  }
  return notebooks;
}

/** A line of ours counts as the first of the cell below it. */
export function cellAt(notebook: Notebook | undefined, line: number | null): Cell | undefined {
  return line === null ? undefined : notebook?.cells.find(({ to }) => line <= to);
}

export function cellPlace(notebook: Notebook | undefined, line: number | null): CellPlace | undefined {
  const cell = cellAt(notebook, line);
  if (!notebook || !cell || line === null) return undefined;
  return { notebook: notebook.name, number: cell.number, line: Math.max(1, line - cell.from + 1) };
}

export function isOurLine(text: string): boolean {
  return text.startsWith('#nim ') || PASSED_OVER.test(text);
}

/** A line of a cell as its author wrote it. */
export function asWritten(text: string, { kind }: Cell): string {
  return kind === 'text' ? text.slice(2) : text.replace(PASSED_OVER, '$1');
}
