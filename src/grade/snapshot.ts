// Files are copied before they are hashed and run, so that an edit made meanwhile is neither run nor cached.

import { readFileSync, writeFileSync } from 'node:fs';
import type { NamedFile } from '../base/disk/files.ts';
import { once } from '../base/once.ts';
import type { Host } from '../run/host.ts';
import { type Case, type Judge, judgesOf, type Spec, withEachRun } from '../spec/types.ts';
import type { Grader } from './grader.ts';

/** `spare` gives a free path each time. */
export function snapshot(files: readonly NamedFile[], spare: () => string): NamedFile[] {
  return files.map((file) => {
    const path = spare();
    writeFileSync(path, readFileSync(file.path));
    return { ...file, path };
  });
}

/** The spec with the files that it gives to programs and judges replaced by copies, which last until the host closes. */
export function withSnapshotFiles(spec: Spec, { scratch }: Host): Spec {
  const holders = [spec.defaults, ...spec.cases, ...spec.cases.flatMap(judgesOf)];
  const originals = [...new Set(holders.flatMap(({ files }) => files))];
  if (originals.length === 0) return spec;
  const copies = snapshot(originals, () => scratch.newPath());
  const copyOf = new Map(originals.map((file, index) => [file, copies[index] ?? file]));
  const withCopies = <Each extends Case | Judge>(each: Each) => ({
    ...each,
    files: each.files.map((file) => copyOf.get(file) ?? file),
  });
  const judgeCopy = once(withCopies<Judge>);
  const cases = spec.cases.map((each) =>
    withEachRun(withCopies(each), ({ judge }) => (judge ? { judge: judgeCopy(judge) } : {})),
  );
  return { ...spec, defaults: withCopies(spec.defaults), cases };
}

export function withSpec(grader: Grader, spec: Spec): Grader {
  return { ...grader, spec, checker: { ...grader.checker, given: spec.defaults.files } };
}
