// A new case must list the data files that the reference reads in it, or students' programs would not have them.

import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { filesNear, type NamedFile } from '../base/disk/files.ts';
import { portablePath } from '../base/disk/paths.ts';
import { programSource } from '../grade/reference/source.ts';
import { isSource, isTyped, usedFiles } from '../languages/uses.ts';
import type { Case, Spec } from '../spec/types.ts';

const MAX_OFFERED_BYTES = 16 * 2 ** 20;

export class DataFiles {
  private readonly sources: NamedFile[];
  private readonly candidates: NamedFile[];

  /** `others` are the paths of files that are no program's data, such as sample runs. */
  constructor(
    private readonly spec: Spec,
    others: readonly string[] = [],
  ) {
    const source = spec.submission && programSource(spec, spec.submission);
    const beside = spec.submission
      ? [...(source?.beside ?? []), ...filesNear(dirname(spec.file)), ...filesNear(process.cwd())]
      : [];
    const isNew = ({ name, path }: NamedFile) =>
      !isSource(name) &&
      !others.includes(path) &&
      path !== spec.file &&
      !spec.defaults.files.some((given) => given.name === name);
    this.sources = source?.asked ?? [];
    // Of those with one name, the first is kept.
    const lastFirst = beside.filter(isNew).reverse();
    this.candidates = [...new Map(lastFirst.map((file) => [file.name, file])).values()].reverse();
  }

  /** For a person, who may name any file at a prompt. Without `files`, the reference runs among them all anyway. */
  offeredTo<Each extends Case>(testCase: Each): Each {
    if (testCase.files.length === 0 && !this.spec.solution) return testCase;
    let room = MAX_OFFERED_BYTES;
    const fitting = this.candidates.filter(({ path }) => {
      const { size } = statSync(path);
      const fits = size <= room;
      if (fits) room -= size;
      return fits;
    });
    return fitting.length > 0 ? { ...testCase, files: [...testCase.files, ...fitting] } : testCase;
  }

  /** Those that the reference's source or these lines name, after the `helpers`. */
  usedWith(lines: readonly string[], helpers: readonly NamedFile[] = []): NamedFile[] {
    const opened = usedFiles(this.sources, this.candidates, lines);
    const named = this.candidates.filter((file) => opened.includes(file) || isTyped(file.name, lines));
    return [...helpers, ...named.filter(({ name }) => !helpers.some((each) => each.name === name))];
  }

  /** As the key `files` is written. */
  keyFor(lines: readonly string[], helpers: readonly NamedFile[] = []): Record<string, string> | undefined {
    const entries = this.usedWith(lines, helpers).map(({ name, path }) => [
      name,
      portablePath(dirname(this.spec.file), path),
    ]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
}
