// What the teacher is told when a reference fails.

import { dirname } from 'node:path';
import type { Command } from '../../base/command.ts';
import type { NamedFile } from '../../base/disk/files.ts';
import { portablePath } from '../../base/disk/paths.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { visibleLines } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import { UserError } from '../../base/user-error.ts';
import type { Notice } from '../../notices/notice.ts';
import { unlistedArguments } from '../../replay/unlisted.ts';
import { whatWentWrong } from '../../results/explain.ts';
import { isFailure } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';
import type { Case, Spec } from '../../spec/types.ts';
import type { Grader } from '../grader.ts';
import { needsSource } from './program.ts';

/** Why the user's own command may have failed. */
export function unlistedInFailures(spec: Spec, { cases }: Result, command?: Command): Notice[] {
  if (spec.solution && !command) return [];
  const hasFailed = ({ name }: Case) => cases.some((each) => each.name === name && isFailure(each));
  return spec.cases
    .filter((each) => hasFailed(each) && !needsSource(each, spec))
    .flatMap((each) => unlistedArguments(each, command ?? spec.program, command ? process.cwd() : dirname(spec.file)));
}

/** For a reference that failed where the students' work will run. */
export function sandboxAdvice({ confinement }: Grader): string[] {
  const advice =
    'It ran in the landlock sandbox. If it needs sockets, a passwd or /tmp by that name, grade where bubblewrap works.';
  return confinement.sandbox === 'landlock' ? [advice] : [];
}

export function refuseFailures({ cases }: Result, because: string, advice: readonly string[]): void {
  const failed = cases.filter(({ verdict }) => verdict !== 'passed');
  if (failed.length === 0) return;
  const lines = failed.slice(0, 10).map((result) => {
    const { name, verdict, expectedAt } = result;
    const place = expectedAt ? ` (${expectedAt.file}:${expectedAt.line})` : '';
    return `  ${name}: ${verdict}${place}. ${whatWentWrong(result)}`;
  });
  const log = [...linesOf(failed[0]?.log ?? '').slice(-4), ...linesOf(failed[0]?.judgeLog ?? '')].map(
    (line) => `    ${line}`,
  );
  throw new UserError(visibleLines([`Nobody was graded, because ${because}:`, ...lines, ...log, ...advice].join('\n')));
}

export function unlistedInWords({ file, label }: Spec, unlisted: readonly NamedFile[]): string {
  const names = listOf(
    unlisted.map(({ name }) => name),
    'and',
  );
  const entries = unlisted.map(
    ({ name, path }) => `${JSON.stringify(name)}: ${JSON.stringify(portablePath(dirname(file), path))}`,
  );
  return `The reference needs ${names}, which students are neither given nor asked for. To give them your copy, add to ${label}: files: { ${entries.join(', ')} }. To ask for their own, add the name to "submission.files".`;
}
