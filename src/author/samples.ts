// `nim record --from`: files that a teacher has already → cases.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { displayPath, portablePath } from '../base/disk/paths.ts';
import { linesOf } from '../base/text/transcript.ts';
import { isBinary, isText } from '../base/text/verbatim.ts';
import { UserError } from '../base/user-error.ts';
import { type Content, verbatimOf } from '../compare/output.ts';
import { patternMistakes } from '../compare/pattern.ts';
import type { Program } from '../replay/program.ts';
import { caseResult, runCase } from '../replay/run-case.ts';
import type { CaseResult } from '../results/types.ts';
import { readInputFile, readOutputFile } from '../spec/case-files.ts';
import { freeName, type NewCase } from '../spec/edit/save.ts';
import type { Case, Expected, Spec } from '../spec/types.ts';
import { DataFiles } from './data-files.ts';
import { handoutTypist } from './handout.ts';
import { importSessions, isSession } from './import-sessions.ts';
import type { Imported, Sample } from './imported.ts';

const INPUT_WORD = /(?<![a-z])(?:input|stdin|in)(?![a-z])/gi;
const OUTPUT_WORDS = ['output', 'out', 'expected', 'stdout', 'ans', 'answer'];

/** A file is an input if one beside it has the same name with "output" or its like in place of "input" or "in". */
export function findSamples(named: readonly string[]): Sample[] {
  const order = new Intl.Collator('en', { numeric: true });
  const filesIn = (folder: string) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
      .map(({ name }) => name)
      .sort(order.compare);
  const files = named.flatMap((path) => {
    if (!existsSync(path)) {
      throw new UserError(`There is no ${displayPath(path)}. Name the files that hold the sample runs.`);
    }
    return statSync(path).isDirectory() ? filesIn(path).map((name) => resolve(path, name)) : [resolve(path)];
  });
  const pairs = [...new Set(files.map((file) => dirname(file)))].flatMap((folder) => {
    const names = new Map(filesIn(folder).map((name) => [name.toLowerCase(), name]));
    return [...names.values()].flatMap((name) => {
      const output = OUTPUT_WORDS.map((word) => names.get(name.replace(INPUT_WORD, word).toLowerCase())).find(
        (each) => each && each !== name,
      );
      return output ? [{ input: join(folder, name), output: join(folder, output) }] : [];
    });
  });
  const samples = [
    ...new Set(
      files.map(
        (file): Sample => pairs.find(({ input, output }) => file === input || file === output) ?? { output: file },
      ),
    ),
  ];
  const lone = samples.find(({ input, output }) => !input && /^(?:input|in)[\d_.-]|\.in$/i.test(basename(output)));
  if (lone) {
    throw new UserError(
      `${displayPath(lone.output)} has no output file beside it. Name the two alike, as input1.txt and output1.txt, or 1.in and 1.out.`,
    );
  }
  if (samples.length === 0) throw new UserError(`There are no files in ${named.join(', ')}.`);
  return samples;
}

export async function importSamples(
  spec: Spec,
  samples: readonly Sample[],
  program: Program | undefined,
): Promise<Imported[]> {
  const dialogues = await importDialogues(
    spec,
    samples.filter((sample) => !isSession(spec, sample)),
    program,
  );
  const imported = [...dialogues];
  for (const sample of samples.filter((each) => isSession(spec, each))) {
    imported.push(
      ...(await importSessions(
        spec,
        sample,
        program,
        imported.flatMap(({ added }) => added ?? []),
      )),
    );
  }
  return imported;
}

/** Pairs need no reference. With one, each is tried through a pipe and then on a terminal, to see which it was. */
async function importDialogues(
  spec: Spec,
  samples: readonly Sample[],
  program: Program | undefined,
): Promise<Imported[]> {
  const fromSpec = (path: string) => portablePath(dirname(spec.file), path);
  const known = new Set(spec.cases.map(({ transcript }) => transcript?.file));
  const data = new DataFiles(
    spec,
    samples.flatMap(({ input, output }) => [output, input ?? output]),
  );
  const tried = await Promise.all(
    samples.map((sample) => (known.has(sample.output) ? undefined : bestReading(spec, sample, program, data))),
  );
  const added: NewCase[] = [];
  return samples.map((sample, index) => {
    const { testCase, result, unread } = tried[index] ?? {};
    const whole = !result || (['passed', 'wrong-layout', 'wrong-output'].includes(result.verdict) && !result.message);
    if (!testCase || !(whole || sample.input)) return { sample, added: undefined, result };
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
}

async function bestReading(
  spec: Spec,
  sample: Sample,
  program: Program | undefined,
  data: DataFiles,
): Promise<{ testCase: Case; result?: CaseResult; unread?: string[] }> {
  const content = readOutputFile(sample.output);
  const transcript = expectedIn(sample.output, content);
  const stem = basename(sample.output, extname(sample.output));
  const { input } = sample;
  const contents = input ? [readOutputFile(input), content] : [content];
  const base: Case = {
    ...spec.defaults,
    files: [...spec.defaults.files, ...data.usedWith(linesOf(contents[0]?.text ?? ''))],
    name: sample.input ? stem.replace(/^(?:output|out|expected)[_ -]?(?=\d)/i, 'Test ') : stem,
    transcript,
    end: 'exit',
  };
  const through = (io: Case['io']): Case => ({ ...base, io, ...(input && readInputFile(input, { ...base, io })) });
  const isExact = base.compare.bytes === 'exact' && (base.io === 'pipe' || Object.keys(base.writes).length === 0);
  const needsPipe = isExact || (input && !contents.every((each) => isText(verbatimOf(each))));
  if (!needsPipe && isBinary(verbatimOf(content))) {
    throw new UserError(`${displayPath(sample.output)} is not text. Paste the sample run into a plain text file.`);
  }
  if (!program) {
    if (input || needsPipe) return { testCase: through('pipe') };
    throw new UserError(
      `To work out what was typed in ${displayPath(sample.output)}, the reference must run. Add "program:" to ${spec.label}, or give \`-- COMMAND\`.`,
    );
  }
  const typedIn = async (lastEnter: boolean, end: Case['end']): Promise<Case> => {
    const run = await program(base, {
      io: 'terminal',
      typist: handoutTypist(transcript.text, lastEnter),
      end: 'waiting',
      patient: false,
    });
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

function expectedIn(file: string, content: Content): Expected {
  const [mistake] = patternMistakes(content.text);
  if (mistake) throw new UserError(`${displayPath(file)}:${mistake.line}:${mistake.column}: ${mistake.message}`);
  return { ...content, file, firstLine: 1 };
}
