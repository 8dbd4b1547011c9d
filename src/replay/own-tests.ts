import { readFileSync } from 'node:fs';
import type { NamedFile } from '../base/disk/files.ts';
import { once } from '../base/once.ts';
import { decodeText } from '../base/text/encoding.ts';
import { quote } from '../base/text/visible.ts';
import { UserError } from '../base/user-error.ts';
import { withOnlyTests } from '../languages/only-tests.ts';
import type { Host } from '../run/host.ts';
import { usedThrough } from '../spec/secrets/needs.ts';
import type { Case } from '../spec/types.ts';

/** A case's files, with no hidden test in them. Only the reference runs a case whose tests are not yet known. */
export async function withOwnTests(testCase: Case, { scratch }: Host): Promise<NamedFile[]> {
  const { name, files, splitFiles = [], givenIfUsed = [] } = testCase;
  const tests = testCase.kind === 'tests' && testCase.tests;
  const cut = async (file: NamedFile) => {
    if (!tests || !splitFiles.includes(file.name)) return file;
    const text = await cutsOf(tests)(file);
    if (text !== undefined) return { ...file, path: scratch.fileHolding(text) };
    throw new UserError(
      `${file.name} does not parse, so its hidden tests cannot be parted from those of ${quote(name)}. Correct it, or give the hidden case a file of its own.`,
    );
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
