import { realpathSync } from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { once } from '../../base/once.ts';
import { hasTests } from '../../languages/unit-tests.ts';
import { sourceText } from '../../languages/uses.ts';
import type { Listing } from '../reader.ts';
import { type Case, type SubmissionRules, suiteOf } from '../types.ts';
import { type Uses, usesOf } from './uses.ts';

/** The same for all the names and links that lead to one file. */
export const realOf = once(({ path }: Pick<NamedFile, 'path'>) => attempt(() => realpathSync(path)) ?? path);

const isTestFile = once((file: NamedFile) => hasTests(sourceText(file)));

/** A case, and how it comes by each of its files. */
export class Holder {
  readonly uses: Uses;
  /** Those that it names one by one. */
  readonly named: Set<NamedFile>;
  /** Those that the top of the spec names one by one. */
  readonly common: Set<NamedFile>;
  private readonly testFiles: NamedFile[];

  /** `own` and `top` are the entries of its `files`, and of those at the top of the spec. */
  constructor(
    readonly testCase: Case,
    rules: SubmissionRules,
    readonly own: readonly Listing[],
    readonly top: readonly Listing[],
  ) {
    const suite = testCase.files.filter(({ name }) => name === suiteOf(testCase)?.file);
    const configuration = testCase.files.filter(
      ({ name }) => testCase.kind === 'tests' && testCase.configuration?.includes(name),
    );
    const oneByOne = (listings: readonly Listing[]) =>
      listings.flatMap(({ path, files }) =>
        files.filter((file) => file.path === path && testCase.files.includes(file)),
      );
    this.named = new Set([...oneByOne(own), ...suite, ...configuration]);
    this.common = new Set(oneByOne(top));
    this.uses = usesOf(
      testCase,
      rules,
      [...this.named, ...this.common].filter(
        (file) => !isTestFile(file) || [...suite, ...configuration].includes(file),
      ),
    );
    const asked = [...this.uses.all, ...(testCase.kind === 'tests' ? this.named : [])].filter(isTestFile);
    this.testFiles = suite.length > 0 ? suite : asked;
  }

  /** Its command names no file of tests, and so finds them by itself. */
  get discovers(): boolean {
    return this.testCase.kind === 'tests' && this.testFiles.length === 0;
  }

  runsTestsIn(file: NamedFile): boolean {
    return this.discovers ? isTestFile(file) : this.testFiles.includes(file);
  }
}
