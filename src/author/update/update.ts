// `nim test --update` and `--interactive`: what the program did becomes what is expected of it.

import { statSync } from 'node:fs';
import { diffArrays } from 'diff';
import { attempt } from '../../base/attempt.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { groupBy } from '../../base/group-by.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { readable } from '../../base/text/verbatim.ts';
import { UserError } from '../../base/user-error.ts';
import { MAX_LINE_EDITS } from '../../compare/align.ts';
import { verbatimOf } from '../../compare/output.ts';
import type { Runner } from '../../grade/set-aside.ts';
import { stepRecord } from '../../judge/kinds/steps.ts';
import type { StepRecord } from '../../results/types.ts';
import { loadSpec } from '../../spec/load.ts';
import { pageKindOf } from '../../spec/pages/page.ts';
import { type Case, type Expected, expectedTextsOf, runsOf, type Spec } from '../../spec/types.ts';
import { revisionsOf } from './revise-case.ts';
import type { Revision, TextRevision } from './revision.ts';
import { placeOf, saveRevisions } from './save-revisions.ts';

export interface Updates {
  written: Change[];
  refused: { name: string; reason: string }[];
  /** How many questions were answered with no. */
  declined: number;
}

/** A revision as a person is shown it. */
export interface Change {
  name: string;
  step?: StepRecord | undefined;
  place: string;
  line: number;
  isNew: boolean;
  /** The whole of both texts. */
  lines: { sign: ' ' | '-' | '+'; text: string }[];
  /** The last words of a run whose status has changed. */
  log?: string | undefined;
}

/** Given all that would change for one case, or one of its steps. */
export type Ask = (changes: Change[]) => Promise<boolean>;

/**
 * `chosen` are the cases to run. The spec's others are left as they are, and so is all that they share.
 * A changed exit status may well be a crash, so it is taken only where there is someone to `ask`.
 */
export async function updateSpec(spec: Spec, chosen: readonly Case[], runner: Runner, ask?: Ask): Promise<Updates> {
  const refused: Updates['refused'] = [];
  const toRun = chosen.filter(({ name }) => !runner.setAside.has(name));
  const planned = await Promise.all(toRun.map((each) => revisionsOf(each, runner.program, { withStatus: !!ask })));
  const wanted = planned.flatMap((plan, index) => {
    if (typeof plan === 'string') refused.push({ name: toRun[index]?.name ?? '', reason: plan });
    return typeof plan === 'string' ? [] : plan;
  });
  const withoutRivals = (revisions: Revision[]) =>
    revisions.filter((revision) => {
      const reason = revision.kind === 'text' && rivalry(revision, revisions, spec);
      if (reason) refused.push({ name: revision.testCase.name, reason });
      return !reason;
    });
  const possible = withoutRivals(wanted);
  const { accepted, declined } = ask ? await askAbout(possible, spec, ask) : { accepted: possible, declined: 0 };
  const byPlace = new Map(
    withoutRivals(accepted).map((each) => [each.kind === 'text' ? placeOf(each.expected) : each, each]),
  );
  const revisions = [...byPlace.values()];
  saveRevisions(spec, revisions);
  const changes = revisions.map((each) => describe(each, spec));
  return { written: pageKindOf(spec.file) ? atNewLines(changes, spec) : changes, refused, declined };
}

/** Each change to a page moves the commands below it. */
function atNewLines(changes: Change[], { label }: Spec): Change[] {
  const steps = loadSpec(label).cases.flatMap(runsOf);
  return changes.map(({ step, ...change }) => ({
    ...change,
    step: step && { ...step, line: steps[step.number - 1]?.line },
  }));
}

async function askAbout(revisions: Revision[], spec: Spec, ask: Ask) {
  const files = [spec.file, ...revisions.flatMap((each) => (each.kind === 'text' ? each.expected.file : []))];
  const savedAt = (file: string) => attempt(() => statSync(file).mtimeMs);
  const before = files.map(savedAt);
  const accepted: Revision[] = [];
  let declined = 0;
  for (const group of groupBy(revisions, ({ testCase, step }) => `${step} ${testCase.name}`).values()) {
    if (await ask(group.map((each) => describe(each, spec)))) accepted.push(...group);
    else declined++;
  }
  const edited = files.find((file, index) => savedAt(file) !== before[index]);
  if (edited && accepted.length > 0) {
    throw new UserError(
      `${displayPath(edited)} was edited meanwhile, so nothing was written for ${spec.label}. Run the command again.`,
    );
  }
  return { accepted, declined };
}

/** Why a text cannot be written, if another case has it too and is not to get the same. */
function rivalry(revision: TextRevision, all: readonly Revision[], { cases }: Spec): string | undefined {
  const place = placeOf(revision.expected);
  const agrees = (other: Case, its: Expected) =>
    all.some(
      (each) => each.kind === 'text' && each.testCase === other && each.expected === its && each.text === revision.text,
    );
  const rival = cases.find((other) =>
    expectedTextsOf(other).some((each) => placeOf(each) === place && !agrees(other, each)),
  );
  return (
    rival &&
    `It shares its expected text (${displayPath(revision.expected.file)}) with "${rival.name}", which needs another. Give each its own.`
  );
}

function describe(revision: Revision, spec: Spec): Change {
  const { testCase, step } = revision;
  const runs = runsOf(testCase);
  const run = runs[step ?? 0] ?? testCase;
  const { line, exit } = run;
  const about = { name: testCase.name, step: step === undefined ? undefined : stepRecord(run, step, runs.length) };
  if (revision.kind === 'status') {
    const lines = linesBetween([`exit: ${exit}`], [`exit: ${revision.exit}`]);
    return { ...about, place: displayPath(spec.file), line, isNew: false, lines, log: revision.log };
  }
  const { expected, text, isVerbatim } = revision;
  const shown = (verbatim: string) => linesOf(readable(verbatim).replace(/(?<=[^\n])$/, '⟨no newline⟩'));
  const lines = isVerbatim
    ? linesBetween(shown(verbatimOf(expected)), shown(text))
    : linesBetween(linesOf(expected.text), linesOf(text));
  return {
    ...about,
    place: displayPath(expected.file),
    line: expected.firstLine,
    isNew: expected.missing === true,
    lines,
  };
}

/** Texts that are too far apart to be aligned are given one after the other. */
function linesBetween(before: string[], after: string[]): Change['lines'] {
  const hunks = diffArrays(before, after, { maxEditLength: MAX_LINE_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return hunks.flatMap(({ added, removed, value }) => {
    const unlessAdded = removed ? '-' : ' ';
    return value.map((text) => ({ sign: added ? '+' : unlessAdded, text }));
  });
}
