import { dirname, join } from 'pathe';
import type { NamedTree } from './tree.ts';

/** The one of these files that an import of `module` brings in. */
export function fileOfModule<File extends { name: string }>(
  module: string,
  importer: NamedTree,
  files: readonly File[],
): File | undefined {
  const { paths = [], isSearched = false } = importer.grammar.locate?.(module, importer) ?? {};
  const folder = dirname(importer.name);
  const at = (path: string) => files.find(({ name }) => name === path && name !== importer.name);
  const beside = paths.map((path) => at(join(folder, path))).find(Boolean);
  if (beside || /^\./.test(module)) return beside;
  // The program may have been started in any folder above, or have added one to those that are searched.
  const isInReach = (name: string, path: string) =>
    `/${name}`.endsWith(`/${path}`) && (isSearched || importer.name.startsWith(name.slice(0, -path.length)));
  return files
    .filter(({ name }) => name !== importer.name && paths.some((path) => isInReach(name, path)))
    .sort((a, b) => a.name.length - b.name.length)[0];
}
