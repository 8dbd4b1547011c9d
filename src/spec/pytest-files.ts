// The files that pytest would read by itself, were it run in the spec's folder.

import { basename, dirname, join, posix } from 'node:path';
import { attempt } from '../base/attempt.ts';
import { isFile, type NamedFile, readText } from '../base/disk/files.ts';
import { isInside, portablePath } from '../base/disk/paths.ts';
import { PYTEST_SETTINGS, withoutTestSettings } from '../languages/test-configuration.ts';
import type { KeyPlace } from './keys/key.ts';

const MAX_SETTINGS_BYTES = 2 ** 20;

/** The tests go into the program's folder, unless `given` or the configuration above them shows where else they belong. */
export function pytestFiles(path: string, given: readonly NamedFile[], { reader, required = [] }: KeyPlace) {
  const folders = [dirname(path)];
  for (let above = dirname(dirname(path)); above !== folders.at(-1) && isInside(dirname(reader.file), above); ) {
    folders.push(above);
    above = dirname(above);
  }
  const ownIn = (folder: string) =>
    ['conftest.py', ...PYTEST_SETTINGS]
      .map((name) => ({ name, path: join(folder, name) }))
      .filter((file) => !required.includes(file.name) && configures(file));
  const top = folders.findLast((folder) => ownIn(folder).length > 0) ?? dirname(path);
  const suite = given.find((file) => file.path === path) ?? { name: portablePath(top, path), path };

  // From the tests' own folder upwards, as it is in the run.
  const places = suite.name.split('/').map((_, up, parts) => parts.slice(0, -1 - up).join('/'));
  const found = folders.flatMap((folder, up) =>
    ownIn(folder).map((file) => ({ ...file, name: posix.join(places[up] ?? '', basename(file.path)) })),
  );
  const all = places.flatMap((place) =>
    ['conftest.py', ...PYTEST_SETTINGS].flatMap((each) => {
      const file = [...given, ...found].find(({ name }) => name === posix.join(place, each));
      return file && configures(file) ? file : [];
    }),
  );
  return { suite, configuration: all };
}

function configures({ name, path }: NamedFile): boolean {
  if (!isFile(path)) return false;
  const strip = withoutTestSettings(name);
  const text = (strip && attempt(() => readText(path, MAX_SETTINGS_BYTES))) ?? '';
  return !strip || strip(text) !== text;
}
