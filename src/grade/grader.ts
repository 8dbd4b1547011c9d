import { dirname } from 'node:path';
import type { Command } from '../base/command.ts';
import { UserError } from '../base/user-error.ts';
import { type Confined, confine, type SandboxChoice } from '../run/confine.ts';
import type { Host } from '../run/host.ts';
import type { Spec, SubmissionRules } from '../spec/spec.ts';

/** All that it takes to run submissions against one spec on this machine. */
export interface Grader extends Confined {
  spec: Spec;
  rules: SubmissionRules;
  host: Host;
}

/** Throws if a program that the spec needs cannot be run. `secrets` are hidden along with the spec's own files. */
export async function prepareGrader(
  spec: Spec,
  host: Host,
  sandbox: SandboxChoice,
  secrets: readonly string[] = [],
): Promise<Grader> {
  const rules = spec.submission;
  if (!rules) {
    throw new UserError(
      `${spec.label} does not say how to run a student's files. Add, for example:\nsubmission:\n  files: [main.py]\n  run: python3 main.py`,
    );
  }
  const commands = [rules.build, rules.run, ...spec.cases.map(({ run }) => run)].filter(
    (command): command is Command => command !== undefined,
  );
  const confined = await confine(host, {
    sandbox,
    commands,
    cwd: dirname(spec.file),
    secrets: [...secrets, ...foldersOf(spec)],
  });
  return { ...confined, spec, rules, host };
}

function foldersOf(spec: Spec): string[] {
  const files = spec.cases.flatMap((each) => [
    ...[each.transcript, each.stderr, ...Object.values(each.writes)].flatMap((expected) => expected?.file ?? []),
    ...each.files.map(({ path }) => path),
  ]);
  return [dirname(spec.file), ...files, ...(spec.solution ? [spec.solution] : [])];
}
