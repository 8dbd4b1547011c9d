import { basename, dirname, extname } from 'node:path';
import { readText } from '../base/disk/files.ts';
import { portablePath } from '../base/disk/paths.ts';
import { languageOf } from '../languages/index.ts';
import { isSource } from '../languages/uses.ts';
import type { Program } from '../replay/program.ts';
import { caseResult, runCase } from '../replay/run-case.ts';
import { MAX_TEXT_BYTES } from '../spec/case-files.ts';
import { freeName, type NewCase } from '../spec/edit/save.ts';
import { callsKind } from '../spec/kinds/calls.ts';
import type { Spec } from '../spec/types.ts';
import { DataFiles } from './data-files.ts';
import { caseOf, sessionsIn } from './doctest.ts';
import type { Imported, Sample } from './imported.ts';

/** A program's own dialogue may have ">>> " for a prompt, but what is typed there is seldom a call. */
export function isSession(spec: Spec, { input, output }: Pick<Sample, 'input' | 'output'>): boolean {
  const isCall = /^\s*(?:"{3}|'{3})?>>> .*\w\(/m;
  return (
    input === undefined &&
    languageOf(moduleFor(spec, output) ?? '') !== undefined &&
    isCall.test(readText(output, MAX_TEXT_BYTES))
  );
}

/** A handout gives one case, and a source file one for each docstring. */
export async function importSessions(
  spec: Spec,
  sample: Sample,
  program: Program | undefined,
  earlier: NewCase[],
): Promise<Imported[]> {
  const { output } = sample;
  const module = moduleFor(spec, output);
  const data = new DataFiles(spec, [output]);
  const added = [...earlier];
  const imported: Imported[] = [];
  for (const session of sessionsIn(readText(output, MAX_TEXT_BYTES), isSource(output))) {
    const mentions = session.examples.flatMap(({ code, shown }) => [code, ...shown]);
    const files = [...spec.defaults.files, ...data.usedWith(mentions)];
    const name = freeName(session.name ?? basename(output, extname(output)), spec, added);
    const base = callsKind.start({ ...spec.defaults, name, module, files, io: 'terminal' });
    const testCase = await caseOf(session, base, program);
    const calls = testCase.transcript?.text;
    if (spec.cases.some(({ transcript }) => transcript?.text === calls)) {
      imported.push({ sample, added: undefined, result: undefined });
      continue;
    }
    const result = program && { ...caseResult(testCase, await runCase(testCase, program)), expectedAt: undefined };
    added.push({
      name,
      module: module === (spec.defaults.module ?? spec.submission?.files[0]) ? undefined : module,
      io: spec.defaults.io === 'terminal' ? undefined : 'terminal',
      files: data.keyFor(mentions),
      input: testCase.input.length > 0 ? testCase.input : undefined,
      calls,
    });
    imported.push({ sample, added: added.at(-1), result });
  }
  return imported;
}

function moduleFor({ defaults, submission, file }: Spec, sample: string): string | undefined {
  if (!submission && isSource(sample)) return portablePath(dirname(file), sample);
  return submission?.files.find((name) => name === basename(sample)) ?? defaults.module ?? submission?.files[0];
}
