import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isFile, isFolder } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { once } from '../../base/once.ts';
import { UserError } from '../../base/user-error.ts';
import { isPythonFile } from '../../spec/read-python.ts';

/** A sample run as a terminal showed it, or the output of a pair, with its input. */
export interface Sample {
  output: string;
  input?: string | undefined;
  /** A folder that has it was named, and not the file itself. */
  isInFolder?: boolean;
}

const INPUT_WORD = /(?<![a-z])(?:input|stdin|in)s?(?![a-z])|(?<=[a-z])(?:Input|In)(?![a-z])|input/g;
const OUTPUT_WORDS =
  'output out expected expected_output expected-output stdout ans answer exp sol ok res result'.split(' ');
const MAX_DEPTH = 3;
const ORDER = new Intl.Collator('en', { numeric: true });

/**
 * A file is an input if another has "output" or its like in place of "input" or "in", in its own name or its folder's.
 * Of what lies deeper in a folder, only pairs are taken.
 */
export function findSamples(named: readonly string[]): Sample[] {
  const absent = named.find((path) => !existsSync(path));
  if (absent !== undefined) {
    throw new UserError(`There is no ${displayPath(absent)}. Name the files that hold the sample runs or tests.`);
  }
  const paths = named.map((path) => resolve(path));
  const listing = once(entriesIn);
  const below = (path: string, depth: number): string[] => {
    if (!isFolder(path)) return isFile(path) ? [path] : [];
    return depth > MAX_DEPTH ? [] : listing(path).flatMap((each) => below(each, depth + 1));
  };
  const files = paths.flatMap((path) => below(path, 0));
  const byName = once((folder: string) => new Map(listing(folder).map((path) => [basename(path).toLowerCase(), path])));
  const inputOf = new Map<string, string>();
  for (const file of new Set([...files, ...[...new Set(files.map(dirname))].flatMap(listing)])) {
    const output = isFolder(file) ? undefined : outputFor(file, byName);
    if (output && !inputOf.has(output)) inputOf.set(output, file);
  }
  const outputOf = new Map([...inputOf].map(([output, input]) => [input, output]));
  const samples = [...new Set(files.map((file) => outputOf.get(file) ?? file))]
    .map((output): Sample => ({ output, input: inputOf.get(output), isInFolder: !paths.includes(output) }))
    .filter((each) => each.input || isLoneInput(each) || !each.isInFolder || paths.includes(dirname(each.output)));
  const lone = samples.find(isLoneInput);
  if (lone) {
    throw new UserError(
      `${displayPath(lone.output)} has no output file beside it. Name the two alike, as input1.txt and output1.txt, or 1.in and 1.out.`,
    );
  }
  if (samples.length === 0) throw new UserError(`There are no files in ${named.join(', ')}.`);
  return samples;
}

/** What sets a pair apart from the others: `output1.txt` is "Test 1", and `big/output.txt` is "big". */
export function nameOfPair(output: string): string {
  const isOwn = (path: string) => !OUTPUT_WORDS.includes(basename(path, extname(path)).toLowerCase());
  const stem = isOwn(output) ? basename(output, extname(output)) : basename(dirname(output));
  return stem.replace(/^(?:output|out|expected)[_ -]?(?=\d)/i, 'Test ');
}

function outputFor(input: string, byName: (folder: string) => Map<string, string>): string | undefined {
  const [folder, name] = [dirname(input), basename(input)];
  const within = (place: string, names: string[]) =>
    names.flatMap((each) => byName(place).get(each.toLowerCase()) ?? []);
  const siblings = within(dirname(folder), counterparts(basename(folder)));
  const stem = basename(name, extname(name));
  const renamed = [...counterparts(name), ...counterparts(name).flatMap(withOtherEndings)];
  const elsewhere = [...renamed, name, ...withOtherEndings(name), stem];
  // Polygon has `01` and `01.a`.
  const found = [...within(folder, [...renamed, `${name}.a`]), ...siblings.flatMap((each) => within(each, elsewhere))];
  return found.find((each) => each !== input && !isFolder(each));
}

function counterparts(name: string): string[] {
  const plain = name.replace(/[A-Z]{2,}|(?<![a-z])I/g, (capitals) => capitals.toLowerCase());
  // In `sign-in.in`, only one of the two is the word.
  const places = [...plain.matchAll(INPUT_WORD)].reverse();
  const names = [...OUTPUT_WORDS, 'outputs', 'answers', 'results'].flatMap((word) => [
    plain.replace(INPUT_WORD, word),
    ...places.map(({ 0: found, index }) => plain.slice(0, index) + word + plain.slice(index + found.length)),
  ]);
  return places.length > 0 ? names : [];
}

function withOtherEndings(name: string): string[] {
  return ['txt', 'out', 'ans'].map((ending) => `${basename(name, extname(name))}.${ending}`);
}

function isLoneInput({ input, output }: Sample): boolean {
  const isNamedSo =
    /^(?:input|in)[\d_.-]|\.in$/i.test(basename(output)) || /^in(?:puts?)?$/i.test(basename(dirname(output)));
  return !input && isNamedSo && !isPythonFile(output);
}

function entriesIn(folder: string): string[] {
  const names = (attempt(() => readdirSync(folder)) ?? []).filter(
    (name) => !/^(?:\.|node_modules$|__pycache__$)/.test(name),
  );
  return names.sort(ORDER.compare).map((name) => join(folder, name));
}
