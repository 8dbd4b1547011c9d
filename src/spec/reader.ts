// The files that a spec names. Each failure to read one is a mistake at the place that names it.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, posix, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { isGlob } from '../base/disk/globs.ts';
import { twinName } from '../base/disk/notebook-names.ts';
import { displayPath } from '../base/disk/paths.ts';
import { isBinary } from '../base/text/verbatim.ts';
import { nearest } from '../base/text/words.ts';
import { causeOf } from '../base/user-error.ts';
import type { Content } from '../compare/output.ts';
import { patternMistakes } from '../compare/pattern.ts';
import { readOutputFile, readTextFile } from './case-files.ts';
import { expandGlob, filesBelow, privatePaths } from './given-files.ts';
import type { WrittenExpected } from './keys/values.ts';
import { type Expected, type Keys, lineInFile } from './types.ts';
import type { Mistake, ParsedYaml } from './yaml.ts';

/** One entry of a `files`. */
export interface Listing {
  /** Undefined at the top of the spec. */
  caseIndex: number | undefined;
  /** The file or folder that it names. Undefined for a glob. */
  path: string | undefined;
  files: NamedFile[];
}

export class SpecReader {
  readonly mistakes: Mistake[] = [];
  readonly listings: Listing[] = [];

  constructor(
    readonly file: string,
    readonly yaml: ParsedYaml,
    /** Expected text that is not there yet is about to be recorded, and so is no mistake. */
    readonly updating: boolean,
  ) {}

  readonly report = (keys: Keys, message: string, part?: 'key'): void => {
    const { line, column } = this.yaml.locate(keys, part);
    this.mistakes.push({ line, column, message });
  };

  /** A mistake on one line of an expected text. */
  reportIn(expected: Expected, line: number, message: string, column = 1): void {
    const file = expected.keys ? undefined : expected.file;
    this.mistakes.push({ line: lineInFile(expected, line), column, message, file });
  }

  /** The absolute path of something that must exist. */
  path(written: string, keys: Keys, otherFix = ''): string | undefined {
    const path = this.resolve(written);
    if (existsSync(path)) return path;
    const near = nearest(basename(path), attempt(() => readdirSync(dirname(path)).slice(0, 1000)) ?? []);
    const fix = near ? `Did you mean ${posix.join(posix.dirname(written), near)}?` : 'Paths are relative to the spec.';
    this.report(keys, `There is no ${displayPath(path)}. ${fix}${otherFix}`);
    return undefined;
  }

  /** Undefined after a mistake. */
  read<Value>(written: string, keys: Keys, read: (path: string) => Value, otherFix = ''): Value | undefined {
    const path = this.path(written, keys, otherFix);
    try {
      return path === undefined ? undefined : read(path);
    } catch (error) {
      this.report(keys, causeOf(error));
      return undefined;
    }
  }

  /** `from` says what it is expected of. A terminal shows only text, but a pipe or a file may hold any bytes. */
  expected(written: WrittenExpected, keys: Keys, from: 'terminal' | 'pipe' | 'file' = 'terminal'): Expected {
    const read = from === 'terminal' ? readTextFile : readOutputFile;
    const expected =
      typeof written === 'string' ? this.inline(written, keys) : this.expectedFile(written.file, keys, read);
    if (from !== 'terminal' && isBinary(expected.text)) return expected;
    for (const { line, column, message } of patternMistakes(expected.text)) {
      this.reportIn(expected, line, message, column);
    }
    return expected;
  }

  /** What one entry of `files` names, and all the plain files in that. With no `name`, each keeps its own. */
  files(name: string | undefined, written: string, keys: Keys): { entries: NamedFile[]; files: NamedFile[] } {
    try {
      const entries = this.entries(name, written.replaceAll('\\', '/'), keys);
      const files = entries.flatMap((entry) => filesBelow(entry));
      const path = entries.find((entry) => entry.path === this.resolve(written))?.path;
      this.listings.push({ caseIndex: keys[0] === 'cases' ? Number(keys[1]) : undefined, path, files });
      return { entries, files };
    } catch (error) {
      this.report(keys, `Cannot read all of ${written}: ${causeOf(error)}.`);
      return { entries: [], files: [] };
    }
  }

  resolve(written: string): string {
    return resolve(dirname(this.file), written.replaceAll('\\', '/'));
  }

  private entries(name: string | undefined, written: string, keys: Keys): NamedFile[] {
    if (!isGlob(written) || existsSync(this.resolve(written))) {
      const path = this.path(written, keys);
      return path === undefined ? [] : [{ name: posix.normalize(name ?? posix.basename(written)), path }];
    }
    const passedOver = [
      this.file,
      ...['nim-results', ...privatePaths(this.yaml.data)].map((path) => this.resolve(path)),
    ];
    // A match under a name that students hand in would replace their work, and all would get its grade.
    const handedIn = [(this.yaml.data as { submission?: { files?: unknown } }).submission?.files].flat();
    const entries = expandGlob(written, dirname(this.file), passedOver)
      .map((entry) => ({ ...entry, name: posix.join(name ?? '', entry.name) }))
      .filter((entry) => ![entry.name, twinName(entry.name)].some((each) => handedIn.includes(each)));
    if (entries.length === 0) {
      this.report(
        keys,
        `Nothing matches ${written}. Paths are relative to the spec, and a glob skips the spec's own files and those that students hand in.`,
      );
    }
    return entries;
  }

  private inline(text: string, keys: Keys): Expected {
    const { line, isBlock } = this.yaml.locate(keys);
    const place = isBlock && text !== '' ? { firstLine: line + 1 } : { firstLine: line, isFolded: true };
    return { text, file: this.file, ...place, keys };
  }

  private expectedFile(written: string, keys: Keys, read: (path: string) => Content): Expected {
    const file = this.resolve(written);
    if (this.updating && !existsSync(file)) return { text: '', missing: true, file, firstLine: 1 };
    const content = this.read(written, keys, read, ' To record it, run `nim test --update`.');
    return { text: '', ...content, file, firstLine: 1 };
  }
}
