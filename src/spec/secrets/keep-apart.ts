// A visible case never has a file that only a hidden case or the reference holds. It is settled once, as a spec is loaded,
// so that the kit, the runs and the feedback on them need only ask whether a case is hidden.

import type { NamedFile } from '../../base/disk/files.ts';
import { isInside } from '../../base/disk/paths.ts';
import type { Listing } from '../reader.ts';
import { type Case, doctestFileOf, type Spec } from '../types.ts';
import { Holder, realOf } from './holder.ts';
import { referenceFiles } from './reference.ts';
import { type Fate, Secrets } from './secrets.ts';
import { hiddenFixtures } from './split.ts';

/** `places` has, for each case, the index of the written one that it comes from. */
export function withSecretsApart(given: Spec, listings: readonly Listing[], places: readonly number[]): Spec {
  const spec = { ...given, cases: given.cases.map((each) => withDocstringsApart(each, given.cases)) };
  const { submission, defaults } = spec;
  if (!submission || spec.cases.every(({ files }) => files.length === 0)) return spec;
  const of = (index: number | undefined) => listings.filter(({ caseIndex }) => caseIndex === index);
  const holders = spec.cases.map((each, index) => new Holder(each, submission, of(places[index]), of(undefined)));
  const secrets = new Secrets(spec, holders, referenceFiles(spec, submission));
  const apart = <Each extends Case>(testCase: Each, holder: Holder, drops: (fate: Fate) => boolean): Each => {
    const fates = new Map(testCase.files.map((file) => [file, secrets.fateOf(file, holder)]));
    const having = (test: (fate: Fate) => boolean) => testCase.files.filter((file) => test(fates.get(file) ?? 'given'));
    const dropped = having(drops);
    const [secret] = having((fate) => fate === 'secret' && !drops(fate));
    if (secret) {
      const forJudge = testCase.files.filter((file) => secrets.isForJudge(file, holder));
      return { ...without(testCase, forJudge), hidden: true, hiddenFor: secret.path };
    }
    const cut = having((fate) => fate === 'cut' && !drops(fate));
    const ifUsed = having((fate) => fate === 'if-used' && !drops(fate));
    const fixtures = testCase === defaults ? [] : hiddenFixtures(holder, holders);
    return {
      ...without(testCase, dropped),
      ...(fixtures.length > 0 && { hiddenFixtures: fixtures }),
      ...(cut.length > 0 && { splitFiles: cut.map(({ name }) => name), givenIfUsed: ifUsed.map(({ name }) => name) }),
    };
  };
  return {
    ...spec,
    // Checks run among these, and students read their findings.
    defaults: apart(defaults, new Holder(defaults, submission, [], of(undefined)), (fate) => fate !== 'given'),
    cases: holders.map((each) => apart(each.testCase, each, (fate) => fate === 'withheld')),
  };
}

function without<Each extends Case>(testCase: Each, dropped: readonly NamedFile[]): Each {
  if (dropped.length === 0) return testCase;
  return {
    ...testCase,
    files: testCase.files.filter((file) => !dropped.includes(file)),
    fileEntries: testCase.fileEntries?.filter((entry) => !dropped.some(({ path }) => isInside(entry.path, path))),
    withheldFiles: dropped.map(({ name }) => name),
  };
}

/** A visible case that takes all of a file would show the docstrings that a hidden one picks from it. */
function withDocstringsApart(testCase: Case, all: readonly Case[]): Case {
  const path = doctestFileOf(testCase);
  const picks = (each: Case) => each.kind === 'calls' && each.tests !== undefined;
  if (!path || testCase.hidden || picks(testCase)) return testCase;
  const files = all.flatMap((each) => (each.hidden && picks(each) && doctestFileOf(each)) || []);
  const isShared = files.some((file) => realOf({ path: file }) === realOf({ path }));
  return isShared ? { ...testCase, hidden: true, hiddenFor: path } : testCase;
}
