// A case as it is written → the case that is run, with the mistakes that take several keys to see.

import { UNTYPABLE } from '../base/transcript.ts';
import { characterName } from '../base/visible.ts';
import { DEFAULT_COMPARE } from '../compare/options.ts';
import { BLANK_CASE, CASE_KEYS, SHARED_KEYS } from './keys/case.ts';
import { changedOptions } from './keys/compare.ts';
import { type KeyPlace, readKeys, type Written } from './keys/key.ts';
import { KINDS, kindOf } from './kinds/index.ts';
import type { CaseKind } from './kinds/kind.ts';
import type { SpecReader } from './reader.ts';
import type { Case, CaseFields, DialogueCase } from './types.ts';

export function buildDefaults(written: Written, reader: SpecReader): DialogueCase {
  return { ...readKeys(SHARED_KEYS, written, BLANK_CASE, { keys: [], reader }), kind: 'dialogue' };
}

export function buildCase(defaults: CaseFields, written: Written, at: KeyPlace): Case {
  const kinds: CaseKind[] = Object.values(KINDS);
  const kind = kinds.find(({ keys }) => Object.keys(keys).some((name) => name in written)) ?? kindOf(BLANK_CASE);
  const common = readKeys(CASE_KEYS, written, { ...defaults, line: at.reader.locate(at.keys).line }, at);
  refuseForeignKeys(kind, written, at);
  refuseClashes(common, written, at);
  if (common.io === 'terminal') refuseControlCharacters(common.input, written, at);
  const testCase = kind.complete(readKeys(kind.keys, written, kind.start(common), at), written, at);
  return testCase.compare.bytes === 'exact' ? withExactBytes(testCase, written, at) : testCase;
}

/** No option may be written and then come to nothing, unless it is one at the top that this case's own `bytes` overrules. */
function withExactBytes(testCase: Case, written: Written, { keys, reader }: KeyPlace): Case {
  const { io, writes, contains, lacks, compare } = testCase;
  const own: Written = Object(written.compare);
  if (io === 'terminal' && Object.keys(writes).length === 0) {
    const removal = own.bytes ? 'remove it' : 'give this case "compare: { bytes: text }"';
    reader.report(
      own.bytes ? [...keys, 'compare', 'bytes'] : keys,
      `"bytes: exact" is for "io: pipe" and "writes": a terminal changes the bytes that it shows. Add "io: pipe", or ${removal}.`,
      'key',
    );
  }
  if (io === 'terminal' || contains || lacks) return testCase;
  for (const [name, value] of Object.entries(changedOptions(compare, DEFAULT_COMPARE))) {
    if (value === 'exact' || (own.bytes && !(name in own))) continue;
    reader.report(
      name in own ? [...keys, 'compare', name] : ['compare', name],
      `With "bytes: exact" every byte counts, so "${name}" would do nothing. Remove one of the two, or put a pattern in the expected text.`,
      'key',
    );
  }
  return { ...testCase, compare: { ...DEFAULT_COMPARE, bytes: 'exact' } };
}

function refuseForeignKeys(kind: CaseKind, written: Written, { keys, reader }: KeyPlace): void {
  const own = Object.keys(kind.keys).find((name) => name in written);
  const ofOthers = Object.values(KINDS).flatMap((other) => (other === kind ? [] : Object.keys(other.keys)));
  for (const name of [...ofOthers, ...(kind.refuses ?? [])].filter((each) => each in written)) {
    reader.report(
      [...keys, name],
      `"${name}" does not go with "${own}". Remove it, or make two cases of this one.`,
      'key',
    );
  }
}

function refuseClashes({ io, end, stderr }: CaseFields, written: Written, { keys, reader }: KeyPlace): void {
  const report = (name: string, message: string) => reader.report([...keys, name], message, 'key');
  if (written.input !== undefined && written['input-file']) {
    report('input-file', 'This case has "input" too. Keep one of the two.');
  }
  if (io === 'pipe' && end === 'waiting') report('end', '"end: waiting" needs a terminal. Remove it, or "io: pipe".');
  if (io === 'terminal' && stderr) {
    report('stderr', 'On a terminal, stderr is part of the transcript. Add "io: pipe" to compare it apart.');
  }
}

function refuseControlCharacters(input: string[], written: Written, { keys, reader }: KeyPlace): void {
  const index = input.findIndex((line) => UNTYPABLE.test(line));
  if (index < 0) return;
  const name = characterName(UNTYPABLE.exec(input[index] ?? '')?.[0] ?? '');
  const place = written['input-file'] ? ['input-file'] : ['input', index];
  reader.report(
    [...keys, ...place],
    `Input ${index + 1} holds a control character (${name}), which a terminal would act on. Remove it, or use "io: pipe".`,
  );
}
