// Decides which files only a hidden case or the reference holds. A glob or a folder takes in more than was meant, so what a
// case names or uses counts for more than what it merely has.

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import type { NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { isInside } from '../../base/disk/paths.ts';
import { once } from '../../base/once.ts';
import { textOf } from '../../base/text/transcript.ts';
import { hasTests } from '../../languages/unit-tests.ts';
import { isSource, sourceText } from '../../languages/uses.ts';
import type { Listing } from '../reader.ts';
import { type Case, doctestFileOf, expectedTextsOf, judgesOf, runsOf, type Spec, textFilesOf } from '../types.ts';
import { contentOf, contentOfText, madeFrom, searchableText } from './copies.ts';
import { HiddenExamples } from './examples.ts';
import { type Holder, realOf } from './holder.ts';
import type { ReferenceFile } from './reference.ts';
import { canPart, isSplit } from './split.ts';
import { usedThrough } from './uses.ts';

/**
 * What becomes of a visible case's file. `cut`: it is given without its hidden tests. `if-used`: only such a file uses it,
 * and may no longer do so once it is cut. `secret`: the case cannot do without it, and so cannot be shown.
 */
export type Fate = 'given' | 'withheld' | 'cut' | 'if-used' | 'secret';

/** Anything smaller is alike by chance. */
const MIN_COPY_BYTES = 8;

const contentIn = once((file: NamedFile) => contentOf(file.path));
const pathsIn = once(({ files }: Listing) => new Set(files.map(realOf)));
const isWithin = once((inner: Listing) =>
  once((outer: Listing) => [...pathsIn(inner)].every((path) => pathsIn(outer).has(path))),
);
const isSame = (one: NamedFile, other: NamedFile) => realOf(one) === realOf(other);
const isCopy = (one: NamedFile, other: NamedFile) =>
  isSame(one, other) ||
  (contentIn(one) !== undefined && contentIn(one) === contentIn(other) && statSync(one.path).size >= MIN_COPY_BYTES);

export class Secrets {
  private readonly visible: Holder[];
  private readonly hidden: Holder[];
  /** The spec, and the files of the hidden cases' input and expected text. */
  private readonly answers: Set<string>;
  private readonly hiddenTests: { holder: Holder; file: NamedFile }[];
  /** Real paths, as are those in `data`. */
  private readonly needed: Set<string>;
  private readonly data: Set<string>;
  private readonly contents: Set<string | undefined>;
  /** Real path → whether it is code or expected text, which a case has no other use for. */
  private readonly ofJudges: Map<string, boolean>;
  private readonly examples: HiddenExamples;
  private readonly isDerived: (file: NamedFile) => boolean;

  constructor(
    private readonly spec: Spec,
    holders: readonly Holder[],
    private readonly reference: readonly ReferenceFile[],
  ) {
    this.visible = holders.filter(({ testCase }) => !testCase.hidden);
    this.hidden = holders.filter(({ testCase }) => testCase.hidden);
    this.examples = new HiddenExamples(spec.cases);
    const pathsOf = (some: Holder[]) =>
      some.flatMap(({ testCase }) => textFilesOf(testCase)).map((path) => realOf({ path }));
    const judged = holders.flatMap(({ testCase }) => runsOf(testCase)).filter(({ judge }) => judge);
    this.ofJudges = new Map([
      ...judged
        .flatMap(judgesOf)
        .flatMap(({ files }) => files.map((file) => [realOf(file), isSource(file.name)] as const)),
      ...judged.flatMap(({ transcript }) => (transcript ? [[realOf({ path: transcript.file }), true] as const] : [])),
    ]);
    const shownTexts = new Set(pathsOf(this.visible));
    // A visible case shows only its own docstrings of a file.
    const doctests = this.hidden.flatMap(({ testCase }) => doctestFileOf(testCase) ?? []);
    this.answers = new Set([
      ...[spec.file, ...doctests].map((path) => realOf({ path })),
      ...pathsOf(this.hidden).filter((path) => !shownTexts.has(path)),
    ]);
    this.hiddenTests = this.hidden.flatMap((holder) =>
      holder.testCase.files.filter((file) => holder.runsTestsIn(file)).map((file) => ({ holder, file })),
    );
    const given = [...new Set(this.visible.flatMap(({ testCase }) => testCase.files))];
    const neededBy = (holder: Holder) => {
      const split = holder.testCase.files.filter((file) => this.rivalsFor(file).length > 0);
      return [...holder.named, ...holder.uses.without(split)];
    };
    const needed = [...this.visible.flatMap(neededBy), ...usedThrough(reference.filter(isProgram), given)];
    this.needed = new Set(needed.map(realOf));
    const data = this.hidden.flatMap((holder) => holder.testCase.files.filter((file) => this.isOwnOf(holder, file)));
    this.data = new Set(data.map(realOf));

    this.contents = new Set([...data.map(contentIn), ...this.hidden.flatMap(({ testCase }) => contentsOf(testCase))]);
    for (const each of [
      undefined,
      ...needed.map(contentIn),
      ...this.visible.flatMap(({ testCase }) => contentsOf(testCase)),
    ]) {
      this.contents.delete(each);
    }
    const tests = this.hiddenTests.map(({ file }) => file);
    const sources = [...tests, ...data.filter(({ name }) => isSource(name)), ...reference.filter(isWork)];
    const shown = needed.filter((file) => isSource(file.name) && !sources.some((each) => isCopy(each, file)));
    const shownPaths = shown.map(({ path }) => path);
    const originals = [spec.file, ...doctests, ...sources.map(({ path }) => path)];
    const isMade = madeFrom(originals, shownPaths);
    // A copy is compiled and archived under its own name.
    const copies = given.filter(
      (file) =>
        isSource(file.name) &&
        !this.needed.has(realOf(file)) &&
        (sources.some((each) => isCopy(each, file)) || isMade(file)),
    );
    const links = given.filter((file) => sources.some((each) => isSame(each, file)));
    this.isDerived = once(madeFrom([...originals, ...[...copies, ...links].map(({ path }) => path)], shownPaths));
  }

  /** A glob or a folder gives it to no case, hidden or not: a program that could read it could tell what passes. */
  isForJudge(file: NamedFile, { named, common, uses, testCase }: Holder): boolean {
    const isOnlyTheirs = this.ofJudges.get(realOf(file));
    if (isOnlyTheirs === undefined || named.has(file) || common.has(file)) return false;
    if (!isOnlyTheirs && uses.all.has(file)) return false;
    return !usedThrough(this.reference.filter(isProgram), testCase.files).includes(file);
  }

  fateOf(file: NamedFile, holder: Holder): Fate {
    if (this.isForJudge(file, holder)) return 'withheld';
    if (holder.testCase.hidden && holder.testCase !== this.spec.defaults) return 'given';
    const { named, common, uses, own, top } = holder;
    const isListed = named.has(file) || common.has(file);
    const original = this.reference.find((each) => isSame(each, file) || (isWork(each) && isCopy(each, file)));
    const isProvided = original !== undefined && this.isProvided(original, file, holder);
    if ((original && !isProvided) || this.answers.has(realOf(file))) {
      const isAimedAt = [...own, ...top].some(
        ({ path, files }) => path && files.includes(file) && this.isSolution(path),
      );
      return isListed || isAimedAt || uses.all.has(file) ? 'secret' : 'withheld';
    }
    if (this.data.has(realOf(file))) return uses.all.has(file) ? 'if-used' : 'withheld';
    const testers = this.testersOf(file);
    if (testers.length > 0) {
      const rivals = this.rivalsFor(file);
      if (rivals.length === 0) return 'given';
      if (!runsShared(holder, file, testers) && !uses.all.has(file)) return 'withheld';
      return rivals.every((each) => canPart(file, holder, each, this.reference.length > 0)) ? 'cut' : 'secret';
    }
    if (isListed || isProvided || this.needed.has(realOf(file))) return 'given';
    const isDataCopy = this.contents.has(contentIn(file)) && !this.mayBeUsedUnseen(file);
    // Under such a name it is somebody's attempt, or another version of the solution.
    const isAttempt = this.spec.submission?.files.map(scriptName).includes(scriptName(posix.basename(file.name)));
    const hasExamples = !this.examples.isEmpty && this.examples.isAnyIn(searchableText(file.path));
    return isDataCopy || isAttempt || hasExamples || this.isDerived(file) ? 'withheld' : 'given';
  }

  /** A solution's folder also has what all are given: libraries, data and tests. */
  private isProvided(original: ReferenceFile, file: NamedFile, { named, common, uses }: Holder): boolean {
    if (original.isAnswer) return false;
    // It then takes the place of its twin in the reference's own run.
    if (original.name === file.name) return true;
    if (!isProgram(original) && uses.all.has(file)) return true;
    return (named.has(file) || common.has(file)) && !isAskedFor(original.name, this.spec.submission?.files ?? []);
  }

  private isSolution(path: string): boolean {
    return this.spec.solution !== undefined && isInside(this.spec.solution, path);
  }

  private testersOf(file: NamedFile): Holder[] {
    return this.hiddenTests.filter((each) => isCopy(each.file, file)).map(({ holder }) => holder);
  }

  /** The hidden cases that run tests in the file which no visible case does. */
  private rivalsFor(file: NamedFile): Holder[] {
    const testers = this.testersOf(file);
    if (testers.length === 0) return [];
    const runners = this.visible.filter((each) =>
      each.testCase.files.some((its) => isCopy(its, file) && runsShared(each, its, testers)),
    );
    return testers.filter((each) => runners.length === 0 || isSplit(file, each, runners));
  }

  /** Whether a hidden case has a better claim to the file than any visible one. */
  private isOwnOf(holder: Holder, file: NamedFile): boolean {
    if (this.needed.has(realOf(file))) return false;
    const isCommon = holder.top.some(({ path }) => path && isSame({ name: '', path }, file));
    if (holder.named.has(file)) return !isCommon;
    if (holder.uses.direct.has(file) && isSource(file.name)) return true;
    if (holder.uses.all.has(file)) return !this.mayBeUsedUnseen(file, isCommon);
    const having = (listings: readonly Listing[]) => listings.filter((each) => pathsIn(each).has(realOf(file)));
    const theirs = this.visible.flatMap((each) => having([...each.own, ...each.top]));
    return having(holder.own).some((own) => !theirs.some((other) => isWithin(other)(own)));
  }

  /** With no reference to read, a student's program may use a file that nothing here names. */
  private mayBeUsedUnseen(file: NamedFile, isCommon = false): boolean {
    if (this.reference.some(({ name }) => isSource(name))) return false;
    if (isSource(file.name)) return isCommon;
    const namesNoData = ({ uses }: Holder) => [...uses.all].every(({ name }) => isSource(name));
    return this.visible.some(
      (each) => namesNoData(each) && [...each.own, ...each.top].some((listing) => pathsIn(listing).has(realOf(file))),
    );
  }
}

/** A command that finds tests by itself is not meant to find those that a hidden case names. */
function runsShared(holder: Holder, file: NamedFile, testers: readonly Holder[]): boolean {
  const { testCase } = holder;
  const isMeant =
    !holder.discovers ||
    testers.every(({ discovers }) => discovers) ||
    (testCase.kind === 'tests' && testCase.tests !== undefined);
  return holder.runsTestsIn(file) && isMeant;
}

/** A solution's folder may hold the tests too. */
function isProgram(file: ReferenceFile): boolean {
  return file.isAnswer || !hasTests(sourceText(file));
}

function isWork({ name, isAnswer }: ReferenceFile): boolean {
  return isAnswer || isSource(name);
}

function contentsOf(testCase: Case): (string | undefined)[] {
  const inputs = runsOf(testCase).map(({ input }) => textOf(input));
  return [...inputs, ...expectedTextsOf(testCase).map(({ text }) => text)].map(contentOfText);
}
