// A conversion → the text of a spec that a teacher can read and go on editing.

import { Document, isScalar, isSeq, visit } from 'yaml';
import { visible } from '../base/text/visible.ts';
import { SHARED_KEYS } from '../spec/keys/case.ts';
import type { Written } from '../spec/keys/key.ts';
import type { WrittenCase } from './conversion.ts';

export interface Remarks {
  heading: string;
  leftOut: string[];
  notes: string[];
  /** The tests that were left out, as far as they could be written. */
  unused: WrittenCase[];
}

export function specText(
  top: Written,
  cases: readonly WrittenCase[],
  { heading, leftOut, notes, unused }: Remarks,
): string {
  const first: Written = cases[0] ?? {};
  const isCommon = (key: string) => cases.every((each) => JSON.stringify(each[key]) === JSON.stringify(first[key]));
  // A case that lacks its own `exit` may seem to check nothing.
  const common = Object.keys(first).filter(
    (key) =>
      key in SHARED_KEYS &&
      top[key] === undefined &&
      isCommon(key) &&
      (key !== 'exit' || cases.every(({ expect }) => expect !== undefined)),
  );
  const own = cases.map((each) => Object.fromEntries(Object.entries(each).filter(([key]) => !common.includes(key))));
  const list = (title: string, items: string[]) =>
    items.length === 0 ? [] : ['', title, ...items.flatMap((item) => wrapped(`- ${visible(item)}`))];
  return [
    commented([visible(heading), ...list('LEFT OUT:', leftOut), ...list('Notes:', notes)]),
    yaml({ ...top, ...Object.fromEntries(common.map((key) => [key, first[key]])) }),
    yaml({ cases: own }),
    ...(unused.length > 0 ? [commented(['LEFT OUT:', ...yaml(unused).trimEnd().split('\n').map(visible)])] : []),
  ].join('\n');
}

function yaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  const isShort = (node: unknown) => isScalar(node) && !String(node.value).includes('\n');
  visit(document, {
    Seq(_, node) {
      node.flow = node.items.every(isShort);
    },
    Pair(_, { key, value }) {
      const isBrief = isScalar(key) && /^(?:compare|limits|env|input)$/.test(String(key.value));
      if (isBrief && !isScalar(value) && !isSeq(value)) Object.assign(Object(value), { flow: true });
    },
    Scalar(_, node, path) {
      // Quotes show the white space that a block would hide, or that an editor would trim.
      const isInFlow = path.some((each) => Object(each).flow);
      if (
        typeof node.value === 'string' &&
        (isInFlow ? /\p{C}|[\u2028\u2029]/u : /[ \t]\n|[ \t]$|(?:^|\n)\n$|[^\P{C}\n\t]|[\u2028\u2029]/u).test(
          node.value,
        )
      )
        node.type = 'QUOTE_DOUBLE';
    },
  });
  const text = document.toString({
    lineWidth: 0,
    blockQuote: 'literal',
    doubleQuotedAsJSON: true,
    flowCollectionPadding: false,
  });
  // JSON leaves these as they are, though an editor would not.
  return text.replace(
    /[\x7f-\x9f\u2028\u2029\ufeff]/g,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function wrapped(text: string): string[] {
  return (text.match(/\S.{0,113}(?= |$)|\S+/g) ?? []).map((line, index) => (index === 0 ? line : `  ${line}`));
}

function commented(lines: readonly string[]): string {
  return lines.map((line) => `${`# ${line}`.trimEnd()}\n`).join('');
}
