import { namer } from '../../base/disk/file-names.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import type { FileNotice } from '../../notices/about-files.ts';

/** The files under names that this system can hold, with a notice for each change. A `required` name is kept first. */
export function withStorableNames(
  files: readonly NamedFile[],
  required: readonly string[],
  platform = process.platform,
): { files: NamedFile[]; notices: FileNotice[] } {
  const nameFor = namer(platform);
  const rank = ({ name }: NamedFile) => Number(!required.includes(name));
  const names = new Map(files.toSorted((a, b) => rank(a) - rank(b)).map((file) => [file, nameFor(file.name)]));
  const changed = [...names].filter(([file, name]) => file.name !== name);
  return {
    files: files.map((file) => ({ ...file, name: names.get(file) ?? file.name })),
    notices: changed.map(([{ name }, as]) => ({ code: 'unstorable-name', facts: { file: name, as } })),
  };
}
