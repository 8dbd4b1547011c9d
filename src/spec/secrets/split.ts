// One file of unit tests that a visible case and a hidden one both run.

import type { NamedFile } from '../../base/disk/files.ts';
import { canCut, wordSet } from '../../languages/only-tests.ts';
import { hasParameters, partsOfTest } from '../../languages/unit-tests.ts';
import { hasWord, sourceText } from '../../languages/uses.ts';
import { type Case, suiteOf } from '../types.ts';
import { type Holder, realOf } from './holder.ts';

/** Whether the file has a test that `hidden` runs, and none of the `visible` cases, which all run the file, asks for. */
export function isSplit(file: NamedFile, hidden: Holder, visible: readonly Holder[]): boolean {
  const listed = testsOf(hidden.testCase);
  const shown = visible.flatMap(({ testCase }) => testsOf(testCase) ?? []);
  if (listed) return listed.some((test) => !shown.includes(test) && mayBeIn(file, test, hidden));
  return visible.every((each) => testsOf(each.testCase) !== undefined || selectsOtherwise(file, each, hidden));
}

/** Whether leaving out whole functions can part the visible case's tests from the hidden one's. Only a reference can name unlisted ones. */
export function canPart(file: NamedFile, visible: Holder, hidden: Holder, hasReference: boolean): boolean {
  const { testCase } = visible;
  if (testCase.kind !== 'tests' || !canCut(file.name)) return false;
  const text = sourceText(file);
  const [own, theirs] = [testCase.tests, testsOf(hidden.testCase)];
  if (!own)
    return (
      hasReference && !hasParameters(text) && (!visible.runsTestsIn(file) || selectsOtherwise(file, visible, hidden))
    );
  const isWritten = (test: string, { testCase: { files } }: Holder) => files.some((each) => isIn(each, test));
  return (
    !sharedFunction(testCase, hidden.testCase) &&
    own.every((test) => isWritten(test, visible)) &&
    (theirs ?? []).every((test) => isWritten(test, hidden))
  );
}

/** A function that the visible case runs with some parameters, and the hidden one with others. */
export function sharedFunction(visible: Case, hidden: Case): string | undefined {
  const [own = [], theirs] = [testsOf(visible), testsOf(hidden)];
  const functionOf = (test: string) => partsOfTest(test).join('.');
  const shared = own.find((test) =>
    theirs ? theirs.some((each) => !own.includes(each) && functionOf(each) === functionOf(test)) : test.includes('['),
  );
  return shared && functionOf(shared);
}

/** The words of the hidden cases' tests that may ask for something in a conftest.py which the visible case has too. */
export function hiddenFixtures(visible: Holder, holders: readonly Holder[]): string[] {
  const { testCase, uses } = visible;
  const conftests = testCase.files.filter(({ name }) => isConftest(name));
  if (testCase.hidden || conftests.length === 0) return [];
  // Students' own tests may ask for any fixture.
  if (/test/.test(uses.commands) && !testCase.files.some((file) => visible.runsTestsIn(file))) return [];
  const theirs = holders
    .filter(
      ({ testCase: { hidden, files } }) =>
        hidden && files.some((file) => conftests.some((each) => realOf(each) === realOf(file))),
    )
    .flatMap((each) => each.testCase.files.filter((file) => !isConftest(file.name) && each.runsTestsIn(file)));
  const asked = wordSet(theirs.map(sourceText).join('\n'));
  return [...wordSet(conftests.map(sourceText).join('\n'))].filter((word) => asked.has(word));
}

export function isConftest(name: string): boolean {
  return /(?:^|\/)conftest\.py$/.test(name);
}

function testsOf(testCase: Case): string[] | undefined {
  return testCase.kind === 'tests' ? testCase.tests : undefined;
}

function isIn(file: NamedFile, test: string): boolean {
  return hasWord(sourceText(file), partsOfTest(test).at(-1) ?? '');
}

/** A test that is written nowhere is made as the file runs. */
function mayBeIn(file: NamedFile, test: string, { testCase }: Holder): boolean {
  return isIn(file, test) || !testCase.files.some((each) => isIn(each, test));
}

/** One command has a word that the other lacks, and that picks something in the file, as in `-k secret`. */
function selectsOtherwise(file: NamedFile, ...holders: [Holder, Holder]): boolean {
  const wordsOf = ({ uses, testCase }: Holder): string[] => {
    const names = [...testCase.files.map(({ name }) => name), (testCase.kind === 'tests' && testCase.junit) || '\0'];
    const commands = names.reduce((rest, name) => rest.replaceAll(name, ' '), uses.commands);
    return suiteOf(testCase) ? [] : (commands.toLowerCase().match(/\w+/g) ?? []);
  };
  const [one, other] = [wordsOf(holders[0]), wordsOf(holders[1])];
  const text = sourceText(file).toLowerCase();
  return [...one, ...other].some((word) => one.includes(word) !== other.includes(word) && text.includes(word));
}
