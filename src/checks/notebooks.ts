// What checks see of a notebook: its cells' own lines, with Markdown as comments.

import type { NamedFile } from '../base/disk/files.ts';
import { decodeText } from '../base/text/encoding.ts';
import {
  cellAt,
  cellPlace,
  isOurLine,
  type Notebook,
  notebookIn,
  notebooksIn,
} from '../languages/python/notebook/cells.ts';
import type { Finding } from '../results/types.ts';
import type { SourceFile } from './check.ts';
import type { Checker } from './checker.ts';

/** By the names of their scripts. */
export function notebooksAmong(files: readonly NamedFile[], { bytesOf }: Checker): Map<string, Notebook> {
  const scripts = files.filter(({ name }) => name.endsWith('.py'));
  return notebooksIn(scripts.map((file) => ({ file: file.name, text: decodeText(bytesOf(file)) })));
}

/** `mistakes` are lines that do not parse. Their cells are never run, so they neither earn nor lose. */
export function asCells(source: SourceFile, mistakes: readonly number[]): SourceFile {
  const notebook = notebookIn(source.lines.join('\n'));
  if (!notebook) return source;
  const broken = new Set(mistakes.map((line) => cellAt(notebook, line)));
  const isOurs = (line: number) => isOurLine(source.lines[line - 1] ?? '');
  const lines = source.lines.map((text, index) => {
    if (broken.size > 0 && broken.has(cellAt(notebook, index + 1))) return '';
    return isOurs(index + 1) ? text.slice(0, text.indexOf('#')).trimEnd() : text;
  });
  return { lines, notebook, isGiven: (line) => isOurs(line) || source.isGiven(line) };
}

/** No rule on the form of code applies to it. */
export function isProse({ notebook }: SourceFile, line: number): boolean {
  return cellAt(notebook, line)?.kind === 'text';
}

export function withCell(finding: Finding, notebook: Notebook | undefined): Finding {
  const cell = cellPlace(notebook, finding.line);
  return cell ? { ...finding, cell } : finding;
}

/** For a message that points at another line. */
export function lineInWords({ notebook }: SourceFile, line: number): string {
  const cell = cellPlace(notebook, line);
  return cell ? `line ${cell.line} of cell ${cell.number}` : `line ${line}`;
}
