// Which of a student's files stay out of a case, because they would decide how the teacher's tests or calls are run.

import { posix } from 'node:path';
import { commandLine } from '../../base/command.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { frameworkPartIn } from '../../languages/java/guards.ts';
import {
  START_UP_HOOK,
  TEST_CONFIGURATION,
  TEST_FILE,
  withoutTestSettings,
} from '../../languages/test-configuration.ts';
import { hasWord, imports, isSource, sourceText } from '../../languages/uses.ts';
import type { Case, SubmissionRules, TestsCase } from '../../spec/types.ts';

export function leftOutOf(testCase: Case, files: readonly NamedFile[], rules: SubmissionRules): NamedFile[] {
  const suspects = new Set([
    ...(testCase.kind === 'tests' || testCase.kind === 'calls'
      ? files.filter(({ name }) => START_UP_HOOK.test(name))
      : []),
    ...(testCase.kind === 'tests' ? inTheWayOfTests(testCase, files, rules) : []),
  ]);
  return [...suspects].filter(
    ({ name }) => !isRequired(name, rules) && !testCase.files.some((given) => given.name === name),
  );
}

function inTheWayOfTests(testCase: TestsCase, files: readonly NamedFile[], rules: SubmissionRules): NamedFile[] {
  const { files: given, junit } = testCase;
  const tests = given.filter(({ name }) => TEST_FILE.test(name));
  const java = javaOf(given);
  const written = files.filter(({ name }) => !name.includes('node_modules/') && !TEST_CONFIGURATION.test(name));
  const ownTests =
    tests.length > 0 && junit ? written.filter((file) => isTest(file) && !isRequired(file.name, rules)) : [];
  const users = [...written.filter((file) => !ownTests.includes(file)), ...given].map((file) => ({
    ...file,
    text: sourceText(file),
  }));
  const commands = [rules.build ?? [], testCase.run ?? rules.run, testCase.args].map(commandLine).join('\n');
  const isNeeded = ({ name }: NamedFile) => {
    const base = posix.basename(name);
    const isUser = (user: (typeof users)[number]) => hasWord(user.text, base) || imports(user.name, user.text, base);
    return hasWord(commands, base.replace(/\.java$/, '')) || users.some(isUser);
  };
  const forTests = rules.files.filter((pattern) => /test|spec/i.test(pattern));
  return files.filter((file) => {
    const { name } = file;
    if (standsInFor(name, tests, given)) return true;
    // A program may read its own settings, as for its version. Those for tests are then taken out of them.
    if (TEST_CONFIGURATION.test(name)) return !(withoutTestSettings(name) && isNeeded(file));
    if (name.endsWith('.java') && frameworkPartIn(sourceText(file), java)) return true;
    // With one at the top, pytest takes the whole folder for a package, and runs it.
    if (name === '__init__.py') return (junit ?? testCase.pytest) !== undefined;
    // They would be found beside the teacher's, and could break their run or take their names.
    return ownTests.includes(file) && !isNeeded(file) && !forTests.some((pattern) => isAskedFor(name, [pattern]));
  });
}

/** By its name, or by a pattern that says more than its ending. `*.py` does not ask for a conftest.py. */
export function isRequired(name: string, { files }: SubmissionRules): boolean {
  const anyOther = posix.join(posix.dirname(name), `x${posix.extname(name)}`);
  return files.some(
    (each) => each === name || scriptName(each) === name || (isAskedFor(name, [each]) && !isAskedFor(anyOther, [each])),
  );
}

export function javaOf(files: readonly NamedFile[]): string {
  return files.flatMap((file) => (file.name.endsWith('.java') ? sourceText(file) : [])).join('\n');
}

/** In Java a BloodTest is no test. */
function isTest(file: NamedFile): boolean {
  if (!TEST_FILE.test(file.name) || !isSource(file.name)) return false;
  return !file.name.endsWith('.java') || /\b(?:org\.junit|junit\.framework|org\.testng)\./.test(sourceText(file));
}

/** A copy of a test file, in any folder and compiled or not; or what Python would import before a module of the teacher's. */
function standsInFor(name: string, tests: readonly NamedFile[], given: readonly NamedFile[]): boolean {
  const asSource = TEST_FILE.test(name) && posix.basename(name).replace(/\.class$/, '.java');
  const module = name.replace(/(?:\/__init__\.pyc?|\.pyc|(?:\.[^/.]+)?\.(?:so|pyd))$/, '.py');
  return tests.some((test) => posix.basename(test.name) === asSource) || given.some((each) => each.name === module);
}
