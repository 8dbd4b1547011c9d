// Which of a student's files stay out of a case, because they would decide how the teacher's tests or calls are run.

import { posix } from 'node:path';
import { commandLine } from '../../base/command.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { frameworkPartIn } from '../../languages/java/guards.ts';
import { START_UP_HOOK, TEST_CONFIGURATION, TEST_FILE } from '../../languages/test-configuration.ts';
import { hasWord, imports, isSource, sourceText } from '../../languages/uses.ts';
import type { Case, SubmissionRules } from '../../spec/types.ts';

export function leftOutOf(testCase: Case, files: readonly NamedFile[], rules: SubmissionRules): NamedFile[] {
  if (testCase.kind !== 'tests' && testCase.kind !== 'calls') return [];
  const given = testCase.files;
  const optional = files.filter(({ name }) => !isRequired(name, rules) && !given.some((each) => each.name === name));
  const hooks = optional.filter(({ name }) => START_UP_HOOK.test(name));
  if (testCase.kind === 'calls') return hooks;

  const tests = given.filter(({ name }) => TEST_FILE.test(name) || name === testCase.unittest);
  const ownTests = tests.length > 0 && testCase.junit ? optional.filter(isTest) : [];
  const commands = [rules.build ?? [], testCase.run ?? rules.run, testCase.args].map(commandLine);
  const isMentioned = (word: string, by: readonly NamedFile[]) =>
    [...commands, ...by.map(sourceText)].some((text) => hasWord(text, word));
  const program = files.filter((file) => !ownTests.includes(file) && !TEST_CONFIGURATION.test(file.name));
  return optional.filter((file) => {
    const { name } = file;
    if (hooks.includes(file) || standsInFor(name, tests, given)) return true;
    // A program may read its own settings, as for its version.
    const isRead =
      /\.(?:toml|cfg|ini)$/.test(name) && !/pytest\.\w+$/.test(name) && isMentioned(posix.basename(name), program);
    if (TEST_CONFIGURATION.test(name)) return !isRead;
    if (name.endsWith('.java') && frameworkPartIn(sourceText(file), javaOf(given))) return true;
    // With one at the top, pytest takes the whole folder for a package, and runs it.
    if (name === '__init__.py') return testCase.junit !== undefined;
    // They would be found beside the teacher's, and could break their run or take their names.
    if (!ownTests.includes(file) || isMentioned(posix.parse(name).name, [])) return false;
    return ![...program, ...given].some((user) => imports(user.name, sourceText(user), posix.basename(name)));
  });
}

/** By its name, or by a pattern that says more than its ending. `*.py` does not ask for a conftest.py. */
export function isRequired(name: string, { files }: SubmissionRules): boolean {
  const anyOther = posix.join(posix.dirname(name), `x${posix.extname(name)}`);
  return files.some((each) => each === name || (isAskedFor(name, [each]) && !isAskedFor(anyOther, [each])));
}

export function javaOf(files: readonly NamedFile[]): string {
  return files.flatMap((file) => (file.name.endsWith('.java') ? sourceText(file) : [])).join('\n');
}

/** In Java a BloodTest is no test. */
function isTest(file: NamedFile): boolean {
  if (!TEST_FILE.test(file.name) || !isSource(file.name) || file.name.includes('node_modules/')) return false;
  return !file.name.endsWith('.java') || /\b(?:org\.junit|junit\.framework|org\.testng)\./.test(sourceText(file));
}

/** A copy of a test file, in any folder and compiled or not; or what Python would import before a module of the teacher's. */
function standsInFor(name: string, tests: readonly NamedFile[], given: readonly NamedFile[]): boolean {
  const asSource = posix.basename(name).replace(/(?:\$.*)?\.class$/, '.java');
  const module = name.replace(/(?:\/__init__\.pyc?|\.pyc|(?:\.[^/.]+)?\.(?:so|pyd))$/, '.py');
  return tests.some((test) => posix.basename(test.name) === asSource) || given.some((each) => each.name === module);
}
