// The files that a spec names. Each failure to read one is a mistake at the place that names it.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { type NamedFile, readText } from '../base/files.ts';
import { displayPath } from '../base/paths.ts';
import { causeOf } from '../base/user-error.ts';
import { nearest } from '../base/words.ts';
import { patternMistakes } from '../compare/pattern.ts';
import type { WrittenExpected } from './keys/values.ts';
import type { Expected, Keys } from './types.ts';
import type { Report } from './validate.ts';
import type { Mistake, ParsedYaml } from './yaml.ts';

export const MAX_TEXT_BYTES = 16 * 2 ** 20;

export class SpecReader {
  readonly mistakes: Mistake[] = [];
  readonly file: string;
  readonly locate: ParsedYaml['locate'];
  /** Expected text that is not there yet is about to be recorded, and so is no mistake. */
  readonly updating: boolean;

  constructor(file: string, yaml: ParsedYaml, updating: boolean) {
    this.file = file;
    this.locate = yaml.locate;
    this.updating = updating;
  }

  readonly report: Report = (keys, message, part) => {
    const { line, column } = this.locate(keys, part);
    this.mistakes.push({ line, column, message });
  };

  /** The absolute path of something that must exist. */
  path(written: string, keys: Keys, otherFix = ''): string | undefined {
    const path = this.resolve(written);
    if (existsSync(path)) return path;
    const near = existsSync(dirname(path)) ? nearest(basename(path), namesIn(dirname(path))) : undefined;
    const fix = near ? `Did you mean ${posix.join(posix.dirname(written), near)}?` : 'Paths are relative to the spec.';
    this.report(keys, `There is no ${displayPath(path)}. ${fix}${otherFix}`);
    return undefined;
  }

  text(written: string, keys: Keys, otherFix = ''): string {
    const path = this.path(written, keys, otherFix);
    try {
      return path === undefined ? '' : readText(path, MAX_TEXT_BYTES);
    } catch (error) {
      this.report(keys, causeOf(error));
      return '';
    }
  }

  expected(written: WrittenExpected, keys: Keys): Expected {
    const expected = typeof written === 'string' ? this.inline(written, keys) : this.expectedFile(written.file, keys);
    for (const mistake of patternMistakes(expected.text)) {
      if (expected.keys) this.mistakes.push({ ...mistake, line: expected.firstLine + mistake.line - 1 });
      else this.mistakes.push({ ...mistake, file: expected.file });
    }
    return expected;
  }

  /** A file, or all the files below a folder. */
  files(name: string, written: string, keys: Keys): NamedFile[] {
    const path = this.path(written, keys);
    const walk = (each: NamedFile): NamedFile[] =>
      statSync(each.path).isDirectory()
        ? readdirSync(each.path)
            .sort()
            .flatMap((child) => walk({ name: posix.join(each.name, child), path: join(each.path, child) }))
        : [each];
    try {
      return path === undefined ? [] : walk({ name: posix.normalize(name), path });
    } catch (error) {
      this.report(keys, `Cannot read all of ${written}: ${causeOf(error)}.`);
      return [];
    }
  }

  resolve(written: string): string {
    return resolve(dirname(this.file), written.replaceAll('\\', '/'));
  }

  private inline(text: string, keys: Keys): Expected {
    const { line, isBlock } = this.locate(keys);
    return { text, file: this.file, firstLine: isBlock ? line + 1 : line, keys };
  }

  private expectedFile(written: string, keys: Keys): Expected {
    const file = this.resolve(written);
    if (this.updating && !existsSync(file)) return { text: '', missing: true, file, firstLine: 1 };
    return { text: this.text(written, keys, ' To record it, run `nim test --update`.'), file, firstLine: 1 };
  }
}

function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder).slice(0, 1000)) ?? [];
}
