// Files are copied before they are hashed and run, so that an edit made meanwhile is neither run nor cached.

import { readFileSync, writeFileSync } from 'node:fs';
import type { NamedFile } from '../base/disk/files.ts';
import type { Host } from '../run/host.ts';
import type { Case, Spec } from '../spec/types.ts';
import type { Grader } from './grader.ts';
import { sparePaths } from './spare-paths.ts';

/** `spare` gives a free path each time. */
export function snapshot(files: readonly NamedFile[], spare: () => string): NamedFile[] {
  return files.map((file) => {
    const path = spare();
    writeFileSync(path, readFileSync(file.path));
    return { ...file, path };
  });
}

/** The spec with the files that it gives to programs replaced by copies, which last until the host closes. */
export function withSnapshotFiles(spec: Spec, { scratch }: Host): Spec {
  const originals = [...new Set([spec.defaults, ...spec.cases].flatMap(({ files }) => files))];
  if (originals.length === 0) return spec;
  const copies = snapshot(originals, sparePaths(scratch).spare);
  const copyOf = new Map(originals.map((file, index) => [file, copies[index] ?? file]));
  const withCopies = <Each extends Case>(each: Each) => ({
    ...each,
    files: each.files.map((file) => copyOf.get(file) ?? file),
  });
  return { ...spec, defaults: withCopies(spec.defaults), cases: spec.cases.map(withCopies) };
}

export function withSpec(grader: Grader, spec: Spec): Grader {
  return { ...grader, spec, checker: { ...grader.checker, given: spec.defaults.files } };
}
