// New expected texts and exit statuses, written into a page. Every line that still holds stays as it was. Pure.

import { linesOf } from '../../base/text/transcript.ts';
import { hunksOf } from '../../compare/align.ts';
import type { Expected, PageKind } from '../types.ts';
import { NOTATIONS } from './page.ts';

/** `expected` is that of the step. */
export type PageEdit = { expected: Expected } & ({ text: string } | { status: number });

export function editPage(source: string, kind: PageKind, edits: readonly PageEdit[]): string {
  const { examplesIn, write } = NOTATIONS[kind];
  const lines = linesOf(source);
  const examples = examplesIn(lines);
  // What stands for each line. There is one place more, above the first.
  const places = [[], ...lines.map((line) => [line])];
  const statusLast = edits.toSorted((a, b) => Number('status' in a) - Number('status' in b));
  for (const { expected, ...edit } of statusLast) {
    const example = examples.find(({ lastLine }) => lastLine === expected.keys?.[0]);
    if (!example) continue;
    const { margin, shown, status, lastLine } = example;
    if ('status' in edit) {
      if (status) places[status.line] = [];
      if (edit.status !== 0) places[shown.at(-1)?.line ?? lastLine]?.push(`${margin}[${edit.status}]`);
      continue;
    }
    const old = linesOf(expected.text).map((text, index) => ({ text, line: expected.lines?.[index] ?? 0 }));
    const now = linesOf(edit.text);
    const hunks = hunksOf(old, now, ({ text }, line) => text === line);
    // A last ^D has no line of expected text, and what is new comes after it.
    let after = old.length === 0 ? (shown.at(-1)?.line ?? lastLine) : lastLine;
    for (const { missing, extra, agreed } of hunks ?? [{ missing: old, extra: now, agreed: [] }]) {
      for (const { line } of missing) places[line] = [];
      places[missing[0]?.line ?? after]?.push(...extra.map((text) => write(text, margin)));
      after = agreed.at(-1)?.line ?? after;
    }
  }
  return places.flat().join('\n') + (source.endsWith('\n') ? '\n' : '');
}
