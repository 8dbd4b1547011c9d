// Reads a case or a step of a known kind, with the mistakes that take several keys to see.

import { UNTYPABLE } from '../../base/text/transcript.ts';
import { characterName } from '../../base/text/visible.ts';
import { DEFAULT_COMPARE } from '../../compare/options.ts';
import { expectedSequence, unitOf } from '../../compare/sequence.ts';
import { CASE_KEYS } from '../keys/case.ts';
import { changedOptions } from '../keys/compare.ts';
import { type KeyPlace, type KeyTable, readKeys, refuseBoth, refuseKey, type Written } from '../keys/key.ts';
import { type Case, type CaseFields, variantsOf } from '../types.ts';

/** How one kind of case is written in a spec. */
export interface CaseKind<Kind extends Case = Case> {
  /** The keys that only this kind has. Any one of them makes a case of this kind. */
  keys: KeyTable<Kind>;
  /** Common keys that mean nothing for this kind. */
  refuses?: readonly string[];
  /** The same, but format 1 let a case have them. They are no part of what the case is. */
  ignores?: readonly string[];
  /** A case of this kind, before its own keys are read. */
  start(common: CaseFields): Kind;
  /** Reports what is wrong with the case as a whole, and fills in what depends on several keys. */
  complete(testCase: Kind, written: Written, at: KeyPlace): Kind;
}

export function buildOfKind<Kind extends Case>(
  kind: CaseKind<Kind>,
  defaults: CaseFields,
  written: Written,
  at: KeyPlace,
): Kind {
  const common = readKeys(CASE_KEYS, written, { ...defaults, line: at.reader.yaml.locate(at.keys).line }, at);
  refuseClashes(common, written, at);
  if (common.io === 'terminal') refuseControlCharacters(common.input, written, at);
  const testCase = kind.complete(readKeys(kind.keys, written, kind.start(common), at), written, at);
  // Each step has been through all this itself.
  if (testCase.kind === 'steps') return testCase;
  const onScreen = withScreenKeys(testCase, written, at);
  refuseUnfitUnit(onScreen, written, at);
  return onScreen.compare.bytes === 'exact' ? withExactBytes(onScreen, written, at) : onScreen;
}

/** A `terminal` or `styles` that is given to all is set aside where it cannot apply. One of the case's own is a mistake. */
function withScreenKeys<Kind extends Case>(testCase: Kind, written: Written, at: KeyPlace): Kind {
  const { kind, io, script, terminal, compare } = testCase;
  if (kind === 'dialogue' && io === 'terminal' && terminal) return testCase;
  if (kind !== 'dialogue' && script) {
    refuseKey(at, 'input', 'Keys and screens are for a whole program. Here, give only lines.');
  }
  if (kind === 'dialogue' && written.terminal) {
    refuseKey(at, 'terminal', 'A pipe has no screen. Remove this, or "io: pipe".');
  }
  if (Object(written.compare).styles === 'exact') {
    at.reader.report(
      [...at.keys, 'compare', 'styles'],
      'Only an emulated terminal has styles. Add "terminal: 80x24", or remove this.',
      'key',
    );
  }
  if (!terminal && !compare.styles) return testCase;
  return { ...testCase, terminal: undefined, compare: { ...compare, styles: undefined } };
}

/** No option may be written and then come to nothing, unless it is one at the top that this case's own `bytes` overrules. */
function withExactBytes<Kind extends Case>(testCase: Kind, written: Written, { keys, reader }: KeyPlace): Kind {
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
    if (value === 'exact' || value === 'lines' || (own.bytes && !(name in own))) continue;
    reader.report(
      name in own ? [...keys, 'compare', name] : ['compare', name],
      `With "bytes: exact" every byte counts, so "${name}" would do nothing. Remove one of the two, or put a pattern in the expected text.`,
      'key',
    );
  }
  return { ...testCase, compare: { ...DEFAULT_COMPARE, bytes: 'exact' as const } };
}

/** `as` gives up the lines, which some options go by. And it must leave something to compare. */
function refuseUnfitUnit(testCase: Case, written: Written, { keys, reader }: KeyPlace): void {
  const { kind, io, input, compare, transcript } = testCase;
  const unit = unitOf(compare);
  if (!unit || kind === 'tests' || testCase.judge || (compare.bytes === 'exact' && io === 'pipe')) return;
  const refuse = (why: string, fix: string) =>
    reader.report(
      Object(written.compare).as ? [...keys, 'compare', 'as'] : keys,
      `With "as: ${unit}", ${why}. Give this case "compare: { as: lines }", or ${fix}.`,
      'key',
    );
  if (compare.styles === 'exact') refuse('styles cannot be compared', 'remove "styles"');
  if (transcript && compare.prompts === 'ignore' && io === 'terminal' && input.length > 0) {
    refuse('a prompt cannot be told from the rest', 'write {{any}} for each prompt in place of "prompts: ignore"');
  }
  const countsForNothing = ({ transcript: { text } = { text: '' } }: { transcript?: { text: string } }) =>
    text.trim() !== '' && expectedSequence(text, unit, compare).items.length === 0;
  if (kind === 'dialogue' && !reader.updating && variantsOf(testCase).some(countsForNothing)) {
    refuse(`nothing in the expected text counts, so a program that prints nothing would pass`, 'use "contains"');
  }
}

function refuseClashes({ io, end, stderr, absent = [], writes }: CaseFields, written: Written, at: KeyPlace): void {
  refuseBoth(written, at, 'input-file', 'input');
  refuseBoth(written, at, 'signal', 'exit');
  if (written.signal && end === 'waiting') {
    refuseKey(at, 'signal', 'This case has "end: waiting" too. Keep one of the two.');
  }
  if (absent.some((name) => Object.hasOwn(writes, name))) {
    refuseKey(at, 'absent', 'A file here is in "writes" too. Keep it in one of the two.');
  }
  if (io === 'pipe' && end === 'waiting') {
    refuseKey(at, 'end', '"end: waiting" needs a terminal. Remove it, or "io: pipe".');
  }
  if (io === 'terminal' && stderr) {
    refuseKey(at, 'stderr', 'On a terminal, stderr is part of the transcript. Add "io: pipe" to compare it apart.');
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
