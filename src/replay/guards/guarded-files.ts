// A student's files as a case of tests or calls is given them.

import { readFileSync } from 'node:fs';
import type { NamedFile } from '../../base/disk/files.ts';
import { withGuardedEquals } from '../../languages/java/guards.ts';
import { withoutTestSettings } from '../../languages/test-configuration.ts';
import { sourceText } from '../../languages/uses.ts';
import type { Host } from '../../run/host.ts';
import type { Case, SubmissionRules } from '../../spec/types.ts';
import { leftOutOf } from './left-out.ts';

export function guardedFiles(
  testCase: Case,
  files: NamedFile[],
  rules: SubmissionRules,
  { scratch }: Host,
): NamedFile[] {
  if (testCase.kind !== 'tests' && testCase.kind !== 'calls') return files;
  const leftOut = new Set(leftOutOf(testCase, files, rules));
  const kept = files.filter((file) => !leftOut.has(file));
  const java = kept.map(({ name }) => name).filter((name) => name.endsWith('.java'));
  const changed = (file: NamedFile, text: string, change: (text: string) => string) => {
    const after = change(text);
    return after === text ? file : { ...file, path: scratch.fileHolding(after) };
  };
  return kept.map((file) => {
    if (java.includes(file.name)) return changed(file, sourceText(file), (text) => withGuardedEquals(text, java));
    const strip = testCase.kind === 'tests' && testCase.junit ? withoutTestSettings(file.name) : undefined;
    return strip ? changed(file, readFileSync(file.path, 'utf8'), strip) : file;
  });
}
