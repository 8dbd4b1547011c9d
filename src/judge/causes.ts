// What a failed run says of its own cause, at a line of the student's. No verdict depends on it.

import { groupBy } from '../base/group-by.ts';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { sanitizerErrorIn } from '../languages/c/sanitizers.ts';
import { withoutAddresses } from '../languages/failures.ts';
import { cellPlace, notebookIn } from '../languages/python/notebook/cells.ts';
import { complaintIn, exceptionIn, type Trace } from '../languages/traces.ts';
import { type Cause, type Outcome, type Source, TRACE } from '../results/types.ts';
import type { Case } from '../spec/types.ts';
import type { Judged } from './outcome.ts';

const MAX_CAUSES = 10;
// A stack overflow in Java has its error a thousand lines from the end.
const MAX_SEARCHED = 2 ** 17;

/** The outcome of a submission's run, with the errors that it shows. */
export function withCauses(testCase: Case, { outcome, run }: Judged, sources: readonly Source[]): Outcome {
  const { verdict, parts = [], log } = outcome;
  if (verdict === 'passed' || verdict === 'error' || !run) return outcome;
  const own = ownSources(testCase, sources);
  const inParts = parts.flatMap(({ name, [TRACE]: trace }) =>
    causeAt('exception', trace, own).map((cause) => ({ ...cause, parts: [name] })),
  );
  const printed = [run.transcript, run.stderr ?? ''].map((text) => text.slice(-MAX_SEARCHED)).join('\n');
  // A program may print a traceback and go on, and a framework prints those of other cases' tests.
  const hasStopped = log !== undefined && !run.report?.calls.size;
  const [stop] = [
    ...(hasStopped && testCase.kind === 'tests' ? causeAt('compiler', complaintIn(printed), own) : []),
    ...(hasStopped ? causeAt('exception', exceptionIn(printed), own) : []),
  ];
  const causes = distinct([...inParts, ...(stop ? [stop] : []), ...sanitizerCauses(run, own)]);
  return causes.length > 0 ? { ...outcome, causes } : outcome;
}

export function sanitizerCauses(
  { transcript, stderr = '', report }: NonNullable<Judged['run']>,
  own: readonly Source[],
) {
  const texts = [`${transcript}\n${stderr}`, ...[...(report?.calls.values() ?? [])].map(({ printed }) => printed)];
  return texts.flatMap((text) => causeAt('sanitizer', sanitizerErrorIn(text.slice(-MAX_SEARCHED)), own));
}

/** A case's own files take the place of the student's. */
export function ownSources({ files }: Case, sources: readonly Source[]): Source[] {
  return sources.filter(({ file }) => !files.some(({ name }) => name === file));
}

/** At the innermost line that is the student's. Empty if none is. */
export function causeAt(by: Cause['by'], trace: Trace | undefined, own: readonly Source[]): Cause[] {
  for (const { path, line, within } of trace?.frames ?? []) {
    const source = sourceAt(path, own);
    const code = source && linesOf(source.text)[line - 1];
    if (!trace || !source || code === undefined) continue;
    const said = shorten(withoutAddresses(trace.said), 200);
    const place = { file: source.file, line, cell: cellPlace(notebookIn(source.text), line) };
    return [{ by, kind: trace.kind, said, ...place, code: shorten(code.trim(), 160), within }];
  }
  return [];
}

/** One for each kind of error at each line, with all the parts that met it. */
export function distinct(causes: readonly Cause[]): Cause[] {
  const alike = groupBy(causes, ({ kind, file, line }) => `${kind} ${file} ${line}`);
  return [...alike.values()].slice(0, MAX_CAUSES).flatMap(([first, ...rest]) => {
    if (!first?.parts) return first ?? [];
    return { ...first, parts: [first, ...rest].flatMap(({ parts = [] }) => parts) };
  });
}

/** A runtime gives the whole path, but Java only the file's name. */
function sourceAt(path: string, own: readonly Source[]): Source | undefined {
  const [longest] = own
    .filter(({ file }) => `/${path}`.endsWith(`/${file}`))
    .sort((a, b) => b.file.length - a.file.length);
  return longest ?? own.find(({ file }) => file.endsWith(`/${path}`));
}
