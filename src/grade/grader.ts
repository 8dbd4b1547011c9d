import { dirname } from 'node:path';
import type { Parser } from 'web-tree-sitter';
import type { Command } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import { needsParseTree } from '../checks/check.ts';
import { loadPythonParser } from '../languages/python/tree.ts';
import { isPython, programsIn } from '../run/command/parse.ts';
import type { Host } from '../run/host.ts';
import { type Confined, type ConfineOptions, confine } from '../run/sandbox/setup.ts';
import { type Spec, type SubmissionRules, textFilesOf } from '../spec/types.ts';

/** All that it takes to run submissions against one spec on this machine. */
export interface Grader extends Confined {
  spec: Spec;
  rules: SubmissionRules;
  host: Host;
  /** Loaded only if a check may meet Python. */
  parser: Parser | undefined;
}

/** Throws if a program that the spec needs cannot be run. `secrets` are hidden along with the spec's own files. */
export async function prepareGrader(
  spec: Spec,
  host: Host,
  sandbox: ConfineOptions['sandbox'],
  secrets: readonly string[] = [],
): Promise<Grader> {
  const rules = submissionRules(spec);
  const commands = commandsOf(spec);
  const runsPython = commands.flatMap(programsIn).some(isPython);
  const checksPython = spec.checks.some(
    (check) =>
      !check.manual &&
      (runsPython || needsParseTree(check) || [...check.files, ...rules.files].some((name) => name.endsWith('.py'))),
  );
  if (checksPython && !runsPython) commands.push('python3');
  const loading = checksPython ? loadPythonParser() : undefined;
  const confining = confine(host, {
    sandbox,
    commands,
    cwd: dirname(spec.file),
    secrets: [...secrets, ...secretsOf(spec)],
  });
  const [confined, parser] = await Promise.all([confining, loading]);
  return { ...confined, spec, rules, host, parser };
}

export function submissionRules({ submission, label }: Spec): SubmissionRules {
  if (submission) return submission;
  throw new UserError(
    `${label} does not say how to run a student's files. Add, for example:\nsubmission:\n  files: [main.py]\n  run: python3 main.py`,
  );
}

/** All that may be run on a submission. */
export function commandsOf(spec: Spec): Command[] {
  const { build, run } = submissionRules(spec);
  return [build, run, ...[...spec.cases, ...spec.checks].map((each) => each.run)].filter(
    (command) => command !== undefined,
  );
}

function secretsOf(spec: Spec): string[] {
  const files = spec.cases.flatMap((each) => [...textFilesOf(each), ...each.files.map(({ path }) => path)]);
  return [dirname(spec.file), ...files, ...(spec.solution ? [spec.solution] : [])];
}
