import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { NamedFile } from '../base/disk/files.ts';
import { once } from '../base/once.ts';
import { decodeText } from '../base/text/encoding.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { withOnlyTests, withoutFixtures, wordSet } from '../languages/only-tests.ts';
import { PYTEST_SETTINGS } from '../languages/test-configuration.ts';
import { sourceText } from '../languages/uses.ts';
import type { Host } from '../run/host.ts';
import { isConftest } from '../spec/secrets/split.ts';
import { usedThrough } from '../spec/secrets/uses.ts';
import type { Case } from '../spec/types.ts';

/** A case's files, with no hidden test in them. Only the reference runs a case whose tests are not yet known. */
export async function withOwnTests(testCase: Case, host: Host): Promise<NamedFile[]> {
  const { hiddenFixtures: hidden, name } = testCase;
  const files = await withTestsCut(testCase, host);
  if (!hidden) return files;
  // pytest's settings may ask for a fixture too.
  const textOf = (file: NamedFile) =>
    PYTEST_SETTINGS.includes(posix.basename(file.name)) ? decodeText(readFileSync(file.path)) : sourceText(file);
  const others = files.filter((file) => !isConftest(file.name)).map(textOf);
  const own = testCase.kind === 'calls' ? (testCase.transcript?.text ?? '') : '';
  const conftests = files.filter((file) => isConftest(file.name)).sort((a, b) => b.name.length - a.name.length);
  const cuts = new Map<NamedFile, NamedFile>();
  // One in a deeper folder may use those above it.
  for (const file of conftests) {
    const used = wordSet([own, ...others].join('\n'));
    const text = await withoutFixtures(textOf(file), hidden, used);
    if (text === undefined) throw unparsed(file, name);
    others.push(text);
    cuts.set(file, { ...file, path: host.scratch.fileHolding(text) });
  }
  return files.map((file) => cuts.get(file) ?? file);
}

function unparsed(file: NamedFile, name: string): UserError {
  return new UserError(
    `${file.name} does not parse, so its hidden tests cannot be parted from those of ${quote(name)}. Correct it, or give the hidden case a file of its own.`,
  );
}

async function withTestsCut(testCase: Case, { scratch }: Host): Promise<NamedFile[]> {
  const { name, files, splitFiles = [], givenIfUsed = [] } = testCase;
  const tests = testCase.kind === 'tests' && testCase.tests;
  const cut = async (file: NamedFile) => {
    if (!tests || !splitFiles.includes(file.name)) return file;
    const text = await cutsOf(tests)(file);
    if (text !== undefined) return { ...file, path: scratch.fileHolding(text) };
    throw unparsed(file, name);
  };
  const given = await Promise.all(files.map(cut));
  if (givenIfUsed.length === 0) return given;
  const used = usedThrough(
    given.filter((file) => splitFiles.includes(file.name)),
    given,
  );
  return given.filter((file) => !givenIfUsed.includes(file.name) || used.includes(file));
}

const cutsOf = once((tests: string[]) =>
  once(({ name, path }: NamedFile) => withOnlyTests(name, decodeText(readFileSync(path)), tests)),
);
