// What a failed run says of its own cause, at a line of the student's. No verdict depends on it.

import { groupBy } from '../base/group-by.ts';
import { linesOf } from '../base/text/transcript.ts';
import { shorten } from '../base/text/visible.ts';
import { definitionsIn } from '../languages/c/names.ts';
import { sanitizerErrorIn } from '../languages/c/sanitizers.ts';
import { withoutAddresses } from '../languages/failures.ts';
import { languageOf } from '../languages/index.ts';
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
  const isOfFunctions = outcome.parts && (testCase.kind === 'calls' || testCase.kind === 'tests');
  const defined = isOfFunctions ? own.flatMap(functionsIn) : [];
  return {
    ...outcome,
    ...(isOfFunctions && {
      parts: parts.map((part) => (part.passed ? part : { ...part, tests: functionTested(part.name, defined) })),
    }),
    ...(causes.length > 0 && { causes }),
  };
}

function functionsIn({ file, text }: Source): string[] {
  const names = file.endsWith('.py') ? text.match(/(?<=\bdef )\w+/g) : definitionsIn(text).map(({ name }) => name);
  return [...(names ?? []), ...(languageOf(file)?.calls.functionsIn?.(text) ?? [])];
}

/** The first that a call calls, or else the longest that a test's own name holds, or its class's. */
function functionTested(part: string, defined: readonly string[]): string | undefined {
  const spaced = (name: string) =>
    ` ${name
      .match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)
      ?.join(' ')
      .toLowerCase()} `;
  const longestFirst = defined.toSorted((a, b) => b.length - a.length);
  const segments = part.split(/[([]/)[0]?.split(/\.|::/) ?? [];
  const named = segments
    .reverse()
    .flatMap((each) => longestFirst.filter((name) => spaced(each).includes(spaced(name))));
  return part.match(/\w{1,100}(?=\()/g)?.find((name) => defined.includes(name)) ?? named[0];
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
    return [{ by, type: trace.kind, said, ...place, code: shorten(code.trim(), 160), within }];
  }
  return [];
}

/** One for each kind of error at each line, with all the parts that met it. */
export function distinct(causes: readonly Cause[]): Cause[] {
  const alike = groupBy(causes, ({ type, file, line }) => `${type} ${file} ${line}`);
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
