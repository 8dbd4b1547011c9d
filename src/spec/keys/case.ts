import { posix } from 'node:path';
import type { NamedFile } from '../../base/files.ts';
import { DEFAULT_LIMITS, type Limits } from '../../base/limits.ts';
import { linesOf, UNTYPABLE } from '../../base/transcript.ts';
import { characterName } from '../../base/visible.ts';
import { type CompareOptions, DEFAULT_COMPARE } from '../../compare/options.ts';
import type { SpecReader } from '../reader.ts';
import type { WrittenCase, WrittenSpec } from '../schema.ts';
import type { Case, Expected, Keys } from '../types.ts';

export const BLANK_CASE: Case = {
  name: '',
  line: 1,
  points: 1,
  layoutCredit: 0,
  input: [],
  inputIsBlock: false,
  writes: {},
  args: [],
  env: {},
  exit: 0,
  end: 'exit',
  io: 'terminal',
  files: [],
  hidden: false,
  compare: DEFAULT_COMPARE,
  limits: DEFAULT_LIMITS,
};

export function buildDefaults(written: WrittenSpec, reader: SpecReader): Case {
  return overlay(BLANK_CASE, written, [], reader);
}

export function buildCase(defaults: Case, written: WrittenCase, keys: Keys, reader: SpecReader): Case {
  const built: Case = {
    ...overlay(defaults, written, keys, reader),
    name: written.name,
    line: reader.locate(keys).line,
    input: readInput(written, keys, reader),
    inputFile: written['input-file'] && reader.resolve(written['input-file']),
    inputIsBlock: reader.locate([...keys, 'input']).isBlock,
    transcript: readTranscript(written, keys, reader),
    contains: written.contains,
    run: written.run,
  };
  const report = (key: string, message: string) => reader.report([...keys, key], message, 'key');
  if (written.input !== undefined && written['input-file']) {
    report('input-file', 'This case has "input" too. Keep one of the two.');
  }
  if (written.expect !== undefined && written.transcript) {
    report('expect', 'This case has "transcript" too. Keep one of the two.');
  }
  if (built.io === 'pipe' && built.end === 'waiting') {
    report('end', '"end: waiting" needs a terminal. Remove it, or "io: pipe".');
  }
  if (built.io === 'terminal' && built.stderr) {
    report('stderr', 'On a terminal, stderr is part of the transcript. Add "io: pipe" to compare it apart.');
  }
  if (built.io === 'terminal') refuseControlCharacters(built.input, written, keys, reader);

  const checksSomething =
    built.transcript ||
    built.contains?.length ||
    built.stderr ||
    Object.keys(built.writes).length > 0 ||
    written.exit !== undefined;
  if (checksSomething) return built;
  if (!reader.updating) {
    reader.report(
      keys,
      'This case checks nothing. Run `nim test --update` to record its transcript, or add "transcript", "expect", "contains", "writes" or "exit".',
    );
  }
  return { ...built, transcript: { ...reader.expected('', [...keys, 'expect']), missing: true } };
}

/** A case's own keys win over those at the top. Mappings and `files` add to them. */
function overlay(base: Case, written: WrittenCase | WrittenSpec, keys: Keys, reader: SpecReader): Case {
  const writes = Object.entries(written.writes ?? {}).map(([name, text]) => [
    name,
    reader.expected(text, [...keys, 'writes', name]),
  ]);
  const files = [...base.files, ...readFiles(written.files, [...keys, 'files'], reader)];
  return {
    ...base,
    points: written.points ?? base.points,
    layoutCredit: written['layout-credit'] ?? base.layoutCredit,
    args: written.args ?? base.args,
    env: { ...base.env, ...written.env },
    exit: written.exit ?? base.exit,
    end: written.end ?? base.end,
    io: written.io ?? base.io,
    files: [...new Map(files.map((file) => [file.name, file])).values()],
    writes: { ...base.writes, ...Object.fromEntries(writes) },
    stderr: written.stderr === undefined ? base.stderr : reader.expected(written.stderr, [...keys, 'stderr']),
    hidden: written.hidden ?? base.hidden,
    hint: written.hint ?? base.hint,
    compare: overlayCompare(base.compare, written.compare),
    limits: overlayLimits(base.limits, written.limits),
  };
}

function overlayCompare(base: CompareOptions, written: WrittenCase['compare'] = {}): CompareOptions {
  return {
    spaces: written.spaces ?? base.spaces,
    blankLines: written['blank-lines'] ?? base.blankLines,
    letterCase: written['letter-case'] ?? base.letterCase,
    prompts: written.prompts ?? base.prompts,
    anyWording: written['any-wording'] ?? base.anyWording,
    tolerance: written.tolerance ?? base.tolerance,
  };
}

function overlayLimits(base: Limits, written: WrittenCase['limits'] = {}): Limits {
  const timeMs = written.time ?? base.timeMs;
  return {
    timeMs,
    // A longer `time` would be of no use under a backstop that stayed as it was.
    wallMs: written.wall ?? (timeMs > base.timeMs ? Math.max(base.wallMs, 2 * timeMs) : base.wallMs),
    memoryBytes: written.memory ?? base.memoryBytes,
    outputBytes: written.output ?? base.outputBytes,
  };
}

function readFiles(written: WrittenCase['files'], keys: Keys, reader: SpecReader): NamedFile[] {
  if (Array.isArray(written)) {
    return written.flatMap((path, index) =>
      reader.files(posix.basename(path.replaceAll('\\', '/')), path, [...keys, index]),
    );
  }
  return Object.entries(written ?? {}).flatMap(([name, path]) => reader.files(name, path, [...keys, name]));
}

function readInput({ input, 'input-file': file }: WrittenCase, keys: Keys, reader: SpecReader): string[] {
  if (file) return linesOf(reader.text(file, [...keys, 'input-file']));
  if (typeof input !== 'string') return (input ?? []).flatMap((item) => (item === '' ? [''] : linesOf(item)));
  return input === '' && reader.locate([...keys, 'input']).isQuoted ? [''] : linesOf(input);
}

function readTranscript({ transcript, expect }: WrittenCase, keys: Keys, reader: SpecReader): Expected | undefined {
  if (transcript) return reader.expected({ file: transcript }, [...keys, 'transcript']);
  return expect === undefined ? undefined : reader.expected(expect, [...keys, 'expect']);
}

function refuseControlCharacters(input: string[], written: WrittenCase, keys: Keys, reader: SpecReader): void {
  const index = input.findIndex((line) => UNTYPABLE.test(line));
  if (index < 0) return;
  const name = characterName(UNTYPABLE.exec(input[index] ?? '')?.[0] ?? '');
  const place = written['input-file'] ? ['input-file'] : ['input', index];
  reader.report(
    [...keys, ...place],
    `Input ${index + 1} holds a control character (${name}), which a terminal would act on. Remove it, or use "io: pipe".`,
  );
}
