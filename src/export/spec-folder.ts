// A loaded spec → a new, self-contained folder. It is built up from the cases given, never by deleting from the
// original, so that no comment, alias or shared key can carry over something that was left out.
import { readFileSync } from 'node:fs';
import { basename, extname, posix } from 'node:path';
import { parse, stringify } from 'yaml';
import { nameKey, windowsName } from '../base/disk/file-names.ts';
import type { NamedFile } from '../base/disk/files.ts';
import { pick } from '../base/pick.ts';
import { fromVerbatim } from '../base/text/verbatim.ts';
import { UserError } from '../base/user-error.ts';
import { PYTEST_SETTINGS } from '../languages/test-configuration.ts';
import { withOwnTests } from '../replay/own-tests.ts';
import type { Host } from '../run/host.ts';
import { BLANK_CASE } from '../spec/keys/case.ts';
import { writeLate } from '../spec/keys/late.ts';
import { serialiseCase, serialiseCheck } from '../spec/serialise.ts';
import { startersAsGiven } from '../spec/starter.ts';
import { type Case, type Expected, judgesOf, type Spec } from '../spec/types.ts';

/** Relative name → content. The first is the spec itself. */
export function specFiles(spec: Spec, cases: readonly Case[]): Map<string, string | Buffer> {
  const specName = `${basename(spec.file, extname(spec.file))}.yaml`;
  const files = new Map<string, string | Buffer>([[specName, '']]);
  const copies = new Map<string, string>();
  // The folder may be unpacked on any system.
  const taken = new Set<string>();
  // A judge's command stays as it is, so its files keep their places.
  for (const { name, path } of cases.flatMap(judgesOf).flatMap((judge) => judge.files)) {
    if (!files.has(name)) files.set(name, readFileSync(path));
    taken.add(nameKey(name, 'win32'));
  }
  const add = (folder: string, wanted: string, content: string | Buffer) => {
    const name = wanted.split('/').map(windowsName).join('/');
    let path = `${folder}/${name}`;
    for (let number = 2; taken.has(nameKey(path, 'win32')); number++) path = `${folder}-${number}/${name}`;
    taken.add(nameKey(path, 'win32'));
    files.set(path, content);
    return path;
  };
  const once = (key: string, make: () => string) => copies.get(key) ?? copies.set(key, make()).get(key);
  const references = {
    expected({ text, verbatim = text, file, keys }: Expected) {
      if (keys) return text;
      // One file may serve a terminal as text, and a pipe as bytes.
      const copy = () => add('transcripts', basename(file), Buffer.from(fromVerbatim(verbatim)));
      return { file: once(`text ${file}\0${verbatim}`, copy) };
    },
    file: ({ name, path }: NamedFile) => once(`file ${path}`, () => add('data', storedName(name), readFileSync(path))),
  };

  const written = cases.map((each) => serialiseCase(each, BLANK_CASE, references));
  const isCommon = (key: string) =>
    written.every((each) => JSON.stringify(each[key]) === JSON.stringify(written[0]?.[key]));
  const shared = pick(
    written[0] ?? {},
    (key) => ['compare', 'limits', 'env', 'io', 'end-of-input'].includes(key) && isCommon(key),
  );
  // Checks run among the files at the top, and every case has those too unless it replaces them.
  const commonFiles = spec.defaults.files.filter((file) => cases.every((each) => each.files.includes(file)));
  const starter = startersAsGiven(spec).map(({ name, text }) => add('starter', name, text));
  const document = {
    name: spec.name,
    submission: spec.submission && pick({ ...spec.submission }, (name, value) => name !== 'run' || value?.length !== 0),
    ...shared,
    files:
      commonFiles.length > 0
        ? Object.fromEntries(commonFiles.map((file) => [file.name, references.file(file)]))
        : undefined,
    late: spec.late && writeLate(spec.late),
    withheld: spec.withheld,
    starter: starter.length > 1 ? starter : starter[0],
    cases: written.map((each) => pick(each, (key) => !(key in shared))),
    checks: spec.checks.length > 0 ? spec.checks.map((check) => serialiseCheck(check, references)) : undefined,
  };
  return files.set(specName, yamlOf(document));
}

/** In one folder with all cases' files, one case's configuration would be taken for that of each pytest file. */
function storedName(name: string): string {
  const own = posix.basename(name);
  return own === 'conftest.py' || PYTEST_SETTINGS.includes(own) ? posix.join(posix.dirname(name), `_${own}`) : name;
}

/** In the new folder each case names its files one by one, so they must be just those that its runs get. */
export function withFilesAsRun(spec: Spec, cases: readonly Case[], host: Host): Promise<Case[]> {
  const unknown = cases.find((each) => each.splitFiles && each.kind === 'tests' && !each.tests);
  if (unknown) {
    throw new UserError(
      `${spec.label}:${unknown.line}: This case shares ${unknown.splitFiles?.[0]} with a hidden one, and nothing says which tests are its own. List their names in "tests".`,
    );
  }
  return Promise.all(cases.map(async (each) => ({ ...each, files: await withOwnTests(each, host) })));
}

/** Blocks read best, but they lose the spaces of a text that has nothing else. */
function yamlOf(document: unknown): string {
  const options = { aliasDuplicateObjects: false, lineWidth: 0 };
  const inBlocks = stringify(document, options);
  if (JSON.stringify(parse(inBlocks)) === JSON.stringify(document)) return inBlocks;
  return stringify(document, {
    ...options,
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
  });
}
