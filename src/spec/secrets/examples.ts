// The examples of hidden doctests, in any other file that has them too, such as the starter.

import type { Example } from '../../compare/doctest.ts';
import { codeOf, isNotebook, withCellsChanged } from '../../languages/python/notebook/convert.ts';
import type { Case } from '../types.ts';

/** An example runs to the next one, an empty line, or the end of its docstring, comment or block of Markdown. */
const END = /"""|'''|```/.source;
const ROW = String.raw`(?:(?!${END})[^\r\n])*`;
const NEXT_ROW = String.raw`\r?\n(?=[ \t]*\S)(?![ \t]*(?:>>>|${END}))${ROW}`;
const NEXT_COMMENT = String.raw`\r?\n[ \t]*#(?=[ \t]*\S)(?![ \t]*>>>).*`;
const EXAMPLE = new RegExp(
  String.raw`^[ \t]*#[ \t]*>>> .*(?:${NEXT_COMMENT})*(?:\r?\n)?|(?:^|(?<=${END}))[ \t]*>>> ${ROW}(?:${NEXT_ROW})*(?:\r?\n)?`,
  'gm',
);

export class HiddenExamples {
  private readonly shown: string[];
  private readonly hidden: Example[];

  constructor(cases: readonly Case[]) {
    const examplesOf = (hidden: boolean) =>
      cases
        .flatMap((each) => (each.hidden === hidden && each.kind === 'calls' && each.doctests?.docstrings) || [])
        .flatMap(({ examples }) => examples);
    this.shown = examplesOf(false).map(keyOf);
    this.hidden = examplesOf(true).filter((each) => !this.shown.includes(keyOf(each)));
  }

  get isEmpty(): boolean {
    return this.hidden.length === 0;
  }

  cutFrom(text: string): string {
    const codes = new Set(this.hidden.map(({ code }) => squeezed(`>>> ${code.replaceAll('\n', '\n... ')}`)));
    const isHidden = (written: string) => {
      const example = written.trimStart().startsWith('#') ? written.replace(/^[ \t]*#/gm, '') : written;
      const [code = ''] = /.*(?:\r?\n[ \t]*\.\.\.(?: .*|$))*/m.exec(example) ?? [];
      return codes.has(squeezed(code)) && !this.shown.includes(squeezed(example));
    };
    const cut = (part: string) => part.replace(EXAMPLE, (written) => (isHidden(written) ? '' : written));
    return isNotebook('', text) ? withCellsChanged(text, cut) : cut(text);
  }

  /** With its answer, however it is written. */
  isAnyIn(text: string): boolean {
    const all = squeezed(codeOf(text));
    const keys = this.hidden.filter(({ want }) => want !== '').map(keyOf);
    return keys.some((key) => all.includes(key) && !this.shown.some((each) => each.startsWith(key)));
  }
}

function keyOf({ code, want }: Example): string {
  return squeezed(`>>> ${code.replaceAll('\n', '\n... ')}\n${want}`);
}

/** The same for a string's source and its value, however they are indented. */
function squeezed(text: string): string {
  return text.replace(/\\+[nt]?|\s/g, '');
}
