import { posix } from 'node:path';
import type { NamedFile } from '../base/files.ts';
import { DEFAULT_LIMITS, type Limits } from '../base/limits.ts';
import { linesOf, UNTYPABLE } from '../base/transcript.ts';
import { characterName } from '../base/visible.ts';
import { type CompareOptions, DEFAULT_COMPARE } from '../compare/options.ts';
import type { WrittenCase, WrittenSpec } from './schema.ts';
import type { Sources } from './sources.ts';
import type { Case, Expected, Keys } from './spec.ts';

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

export function buildDefaults(written: WrittenSpec, sources: Sources): Case {
  return overlay(BLANK_CASE, written, [], sources);
}

export function buildCase(defaults: Case, written: WrittenCase, keys: Keys, sources: Sources): Case {
  const built: Case = {
    ...overlay(defaults, written, keys, sources),
    name: written.name,
    line: sources.locate(keys).line,
    input: readInput(written, keys, sources),
    inputFile: written['input-file'] && sources.resolve(written['input-file']),
    inputIsBlock: sources.locate([...keys, 'input']).isBlock,
    transcript: readTranscript(written, keys, sources),
    contains: written.contains,
    run: written.run,
  };
  const report = (key: string, message: string) => sources.report([...keys, key], message, 'key');
  if (written.input !== undefined && written['input-file'])
    report('input-file', 'This case has "input" too. Keep one of the two.');
  if (written.expect !== undefined && written.transcript)
    report('expect', 'This case has "transcript" too. Keep one of the two.');
  if (built.io === 'pipe' && built.end === 'waiting')
    report('end', '"end: waiting" needs a terminal. Remove it, or "io: pipe".');
  if (built.io === 'terminal' && built.stderr)
    report('stderr', 'On a terminal, stderr is part of the transcript. Add "io: pipe" to compare it apart.');
  if (built.io === 'terminal') refuseControlCharacters(built.input, written, keys, sources);

  const checksSomething =
    built.transcript ||
    built.contains?.length ||
    built.stderr ||
    Object.keys(built.writes).length > 0 ||
    written.exit !== undefined;
  if (checksSomething) return built;
  if (!sources.updating) {
    sources.report(
      keys,
      'This case checks nothing. Run `nim test --update` to record its transcript, or add "transcript", "expect", "contains", "writes" or "exit".',
    );
  }
  return { ...built, transcript: { ...sources.expected('', [...keys, 'expect']), missing: true } };
}

/** A case's own keys win over those at the top. Mappings and `files` add to them. */
function overlay(base: Case, written: WrittenCase | WrittenSpec, keys: Keys, sources: Sources): Case {
  const writes = Object.entries(written.writes ?? {}).map(([name, text]) => [
    name,
    sources.expected(text, [...keys, 'writes', name]),
  ]);
  const files = [...base.files, ...readFiles(written.files, [...keys, 'files'], sources)];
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
    stderr: written.stderr === undefined ? base.stderr : sources.expected(written.stderr, [...keys, 'stderr']),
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

function readFiles(written: WrittenCase['files'], keys: Keys, sources: Sources): NamedFile[] {
  if (Array.isArray(written)) {
    return written.flatMap((path, index) =>
      sources.files(posix.basename(path.replaceAll('\\', '/')), path, [...keys, index]),
    );
  }
  return Object.entries(written ?? {}).flatMap(([name, path]) => sources.files(name, path, [...keys, name]));
}

function readInput({ input, 'input-file': file }: WrittenCase, keys: Keys, sources: Sources): string[] {
  if (file) return linesOf(sources.text(file, [...keys, 'input-file']));
  if (typeof input !== 'string') return (input ?? []).flatMap((item) => (item === '' ? [''] : linesOf(item)));
  return input === '' && sources.locate([...keys, 'input']).isQuoted ? [''] : linesOf(input);
}

function readTranscript({ transcript, expect }: WrittenCase, keys: Keys, sources: Sources): Expected | undefined {
  if (transcript) return sources.expected({ file: transcript }, [...keys, 'transcript']);
  return expect === undefined ? undefined : sources.expected(expect, [...keys, 'expect']);
}

function refuseControlCharacters(input: string[], written: WrittenCase, keys: Keys, sources: Sources): void {
  const index = input.findIndex((line) => UNTYPABLE.test(line));
  if (index < 0) return;
  const name = characterName(UNTYPABLE.exec(input[index] ?? '')?.[0] ?? '');
  const place = written['input-file'] ? ['input-file'] : ['input', index];
  sources.report(
    [...keys, ...place],
    `Input ${index + 1} holds a control character (${name}), which a terminal would act on. Remove it, or use "io: pipe".`,
  );
}
