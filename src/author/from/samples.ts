// Sample runs, and pairs of input and output → cases.

import { basename, dirname, extname } from 'node:path';
import { displayPath, portablePath } from '../../base/disk/paths.ts';
import { linesOf } from '../../base/text/transcript.ts';
import { isBinary, isText } from '../../base/text/verbatim.ts';
import { UserError } from '../../base/user-error.ts';
import { verbatimOf } from '../../compare/output.ts';
import { patternMistakes } from '../../compare/pattern.ts';
import { isSource } from '../../languages/uses.ts';
import type { Program } from '../../replay/program.ts';
import { caseResult, runCase } from '../../replay/run-case.ts';
import type { CaseResult } from '../../results/types.ts';
import { readInputFile, readOutputFile } from '../../spec/case-files.ts';
import { freeName, type NewCase } from '../../spec/edit/save.ts';
import type { Case, Spec } from '../../spec/types.ts';
import { DataFiles } from '../data-files.ts';
import { nameOfPair, type Sample } from './find-samples.ts';
import { handoutTypist } from './handout.ts';
import { importTestFile, isTestFile } from './test-files.ts';

export interface Imported {
  sample: Sample;
  /** Undefined if the spec has this file already, or its inputs could not all be worked out. */
  added?: NewCase;
  /** How the reference did. Undefined if it was not run. */
  result?: CaseResult;
  /** The lines at the end of the input file that were dropped. */
  unread?: string[] | undefined;
  /** What no case was made of: some lines, or the whole file. */
  leftOut?: { line?: number; reason: string }[];
}

/** Pairs need no reference. With one, each is tried through a pipe and then on a terminal, to see which it was. */
export async function importSamples(spec: Spec, all: Sample[], program: Program | undefined): Promise<Imported[]> {
  const tests = all.filter((sample) => isTestFile(spec, sample));
  // Such as the README of a folder of pairs.
  const isStray = ({ input, output, isInFolder }: Sample) =>
    !input &&
    isInFolder &&
    all.some((each) => each.input || tests.includes(each)) &&
    (!program || isSource(output) || output === spec.file || /^readme/i.test(basename(output)));
  const strays = all.filter((sample) => !tests.includes(sample) && isStray(sample));
  const samples = all.filter((sample) => !tests.includes(sample) && !strays.includes(sample));
  if (samples[0] && spec.submission?.run.length === 0) {
    throw new UserError(
      `${displayPath(samples[0].output)} is of a whole program, and ${spec.label} does not say how to start one. Add "run" to its "submission".`,
    );
  }
  const fromSpec = (path: string) => portablePath(dirname(spec.file), path);
  const known = new Set(spec.cases.map(({ transcript }) => transcript?.file));
  const sampleFiles = samples.flatMap(({ input, output }) => [output, input ?? output]);
  const data = new DataFiles(spec, sampleFiles);
  const tried = await Promise.all(
    samples.map((sample) => (known.has(sample.output) ? undefined : bestReading(spec, sample, program, data))),
  );
  const added: NewCase[] = [];
  const imported = samples.map((sample, index): Imported => {
    const { testCase, result, unread } = tried[index] ?? {};
    const whole = !result || (['passed', 'wrong-layout', 'wrong-output'].includes(result.verdict) && !result.message);
    if (!testCase || !(whole || sample.input)) return { sample, result };
    added.push({
      name: freeName(testCase.name, spec, added),
      ...(sample.input && !unread
        ? { 'input-file': fromSpec(sample.input) }
        : { input: testCase.input.length > 0 ? testCase.input : undefined }),
      files: data.keyFor(testCase.input),
      io: testCase.io === spec.defaults.io ? undefined : testCase.io,
      end: testCase.end === spec.defaults.end ? undefined : testCase.end,
      transcript: fromSpec(sample.output),
    });
    return { sample, added: added.at(-1), result, unread };
  });
  for (const sample of tests) imported.push(...(await importTestFile(spec, sample, program, added)));
  return [...imported, ...strays.map((sample) => ({ sample, leftOut: [{ reason: 'it is in no pair' }] }))];
}

type Reading = { testCase: Case; result?: CaseResult; unread?: string[] };

async function bestReading(
  spec: Spec,
  sample: Sample,
  program: Program | undefined,
  data: DataFiles,
): Promise<Reading> {
  const shownAs = displayPath(sample.output);
  const content = readOutputFile(sample.output);
  const [mistake] = patternMistakes(content.text);
  if (mistake) throw new UserError(`${shownAs}:${mistake.line}:${mistake.column}: ${mistake.message}`);
  const transcript = { ...content, file: sample.output, firstLine: 1 };
  const { input } = sample;
  const contents = input ? [readOutputFile(input), content] : [content];
  const base: Case = {
    ...spec.defaults,
    files: [...spec.defaults.files, ...data.usedWith(linesOf(contents[0]?.text ?? ''))],
    name: input ? nameOfPair(sample.output) : basename(sample.output, extname(sample.output)),
    transcript,
    end: 'exit',
  };
  const through = (io: Case['io']): Case => ({ ...base, io, ...(input && readInputFile(input, { ...base, io })) });
  const isExact = base.compare.bytes === 'exact' && (base.io === 'pipe' || Object.keys(base.writes).length === 0);
  const needsPipe = isExact || (input && !contents.every((each) => isText(verbatimOf(each))));
  if (!needsPipe && isBinary(verbatimOf(content))) {
    throw new UserError(`${shownAs} is not text. Paste the sample run into a plain text file.`);
  }
  if (!program) {
    if (input || needsPipe) return { testCase: through('pipe') };
    throw new UserError(
      `To work out what was typed in ${shownAs}, the reference must run. Add "program:" to ${spec.label}, or give \`-- COMMAND\`.`,
    );
  }
  const typedIn = async (lastEnter: boolean, end: Case['end']): Promise<Case> => {
    const typist = handoutTypist(transcript.text, lastEnter);
    const run = await program(base, { io: 'terminal', typist, end: 'waiting', patient: false });
    const ending = run.typed.find(({ text }) => /^\^[DZ]$/.test(text));
    if (ending) {
      throw new UserError(
        `${shownAs}:${ending.line}: "${ending.text}" would be typed as two characters. Delete it from the sample: nim ends the input by itself after the last line.`,
      );
    }
    return { ...base, io: 'terminal', end, input: run.typed.map(({ text }) => text) };
  };
  const ios: Case['io'][] = needsPipe ? ['pipe'] : ['pipe', 'terminal'];
  const readings =
    input || needsPipe
      ? ios.map((io) => async () => through(io))
      : [() => typedIn(true, 'exit'), () => typedIn(false, 'exit'), () => typedIn(false, 'waiting')];
  let best: { testCase: Case; result: CaseResult } | undefined;
  for (const read of readings) {
    const testCase = await read();
    const result = caseResult(testCase, await runCase(testCase, program));
    if (result.verdict === 'passed') return { testCase, result };
    // A handout's input file may have a line to spare, which the reference leaves unread too.
    const { mismatch, ending, typed } = result;
    if (!mismatch && ending?.kind === 'exited' && testCase.io === 'terminal' && typed.length < testCase.input.length) {
      const shorter = { ...testCase, input: testCase.input.slice(0, typed.length) };
      const again = caseResult(shorter, await runCase(shorter, program));
      if (again.verdict === 'passed') {
        return { testCase: shorter, result: again, unread: testCase.input.slice(typed.length) };
      }
    }
    if (!best || (result.mismatch?.expectedLine ?? 0) > (best.result.mismatch?.expectedLine ?? 0)) {
      best = { testCase, result };
    }
  }
  return best ?? { testCase: base };
}
