// `nim record --from`, for files that test functions: doctests, scripts of asserts, and sessions in a handout.

import { basename, dirname, extname } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { readText } from '../../base/disk/files.ts';
import { displayPath, portablePath } from '../../base/disk/paths.ts';
import { endOf, linesOf } from '../../base/text/transcript.ts';
import { UserError } from '../../base/user-error.ts';
import { askedFiles, withReferenceSource } from '../../grade/reference/read.ts';
import { languageOf } from '../../languages/index.ts';
import { sourceText } from '../../languages/uses.ts';
import type { Program } from '../../replay/program.ts';
import { caseResult, runCase } from '../../replay/run-case.ts';
import { wordsOf } from '../../run/command/parse.ts';
import { MAX_TEXT_BYTES } from '../../spec/case-files.ts';
import { caseIfAdded, freeName, type NewCase } from '../../spec/edit/save.ts';
import type { Written } from '../../spec/keys/key.ts';
import { callsKind } from '../../spec/kinds/calls.ts';
import { moduleFor, moduleTestedBy } from '../../spec/kinds/doctest.ts';
import { isPythonFile, readCode, readDoctests } from '../../spec/read-python.ts';
import { doctestFileOf, type Spec } from '../../spec/types.ts';
import { DataFiles } from '../data-files.ts';
import { callsText, checksAnything, readAsserts } from './asserts.ts';
import type { Sample } from './find-samples.ts';
import type { Imported } from './samples.ts';
import { caseOf, examplesIn } from './session.ts';
import { frameworkOf, helpersOf } from './unit-tests.ts';

/** A program's own dialogue may have ">>> " for a prompt, but what is typed there is seldom a call. */
export function isTestFile({ submission, defaults }: Spec, { input, output }: Sample): boolean {
  if (input !== undefined) return false;
  if (isPythonFile(output)) return true;
  const module = defaults.module ?? submission?.files[0];
  const text = attempt(() => readText(output, MAX_TEXT_BYTES)) ?? '';
  const hasCall = languageOf(module ?? '') !== undefined && /^[ \t]*>>> .*\w\(/m.test(text);
  return hasCall || /^[ \t]*>>> (?:from \S+ )?import \w/m.test(text);
}

/** Its cases are put on the end of `added`. */
export async function importTestFile(spec: Spec, sample: Sample, program: Program | undefined, added: NewCase[]) {
  const { output: path } = sample;
  const text = readCode(path, MAX_TEXT_BYTES);
  const usual = spec.defaults.module ?? spec.submission?.files[0];
  const isPython = isPythonFile(path) || usual === undefined || /\.(?:py|ipynb)$/.test(usual);
  const words = [spec.submission?.run ?? [], spec.program ?? []].flatMap(wordsOf);
  const file = isPython ? readDoctests(path, words) : undefined;
  const [mistake] = file?.mistakes ?? [];
  if (mistake) throw new UserError(`${displayPath(path)}:${mistake.line}: ${mistake.message}`);
  const module = moduleOf(spec, path, file?.imports ?? []);
  const fromSpec = portablePath(dirname(spec.file), path);
  const data = new DataFiles(spec, [path]);
  const code = [
    ...(file?.imports ?? []).map((name) => `import ${name}`),
    ...(file?.docstrings ?? []).flatMap(({ examples }) => examples.flatMap((each) => each.code.split(';'))),
  ];
  const helpers = spec.submission ? helpersOf(path, code.join('\n'), spec) : [];
  const files = data.keyFor(linesOf(text), helpers);
  const base = callsKind.start({
    ...spec.defaults,
    module,
    files: [...spec.defaults.files, ...data.usedWith(linesOf(text), helpers)],
    credit: 'parts',
  });

  const tried = async (keys: Written, wanted = basename(path, extname(path))): Promise<Imported> => {
    const credit = spec.defaults.credit ? undefined : 'parts';
    const own = keys.calls && module !== usual ? module : undefined;
    const newCase: NewCase = { name: freeName(wanted, spec, added), module: own, credit, files, ...keys };
    const loaded = caseIfAdded(spec, newCase);
    const isKnown = spec.cases.some((each) =>
      keys.doctest ? doctestFileOf(each) === path : each.transcript?.text === loaded.transcript?.text,
    );
    if (isKnown) return { sample };
    const [testCase = loaded] = withReferenceSource({ ...spec, cases: [loaded] }).cases;
    const result = program && caseResult(testCase, await runCase(testCase, program));
    return { sample, added: newCase, result: result && (keys.doctest ? result : { ...result, expectedAt: undefined }) };
  };
  const imported: Imported[] = [];
  const keep = (each: Imported) => {
    imported.push(each);
    if (each.added) added.push(each.added);
  };
  const asCalls = async (examples: Parameters<typeof caseOf>[0], name?: string) => {
    const { input, transcript } = await caseOf(examples, { ...base, io: 'terminal' }, program);
    const io = spec.defaults.io === 'terminal' ? undefined : 'terminal';
    keep(await tried({ io, input: input.length > 0 ? input : undefined, calls: transcript?.text }, name));
  };

  if (!file) await asCalls(examplesIn(text));
  if (file?.docstrings.length) {
    const whole = await tried({ doctest: fromSpec });
    // doctest itself cannot type, so only a handout has such examples.
    const waiting = whole.result?.parts?.flatMap(({ name, got }) => (got?.startsWith('EOFError') ? name : [])) ?? [];
    const typing = file.docstrings.filter(({ name }) => (name ? waiting.includes(name) : waiting.length > 0));
    const tests = file.docstrings.filter((each) => !typing.includes(each)).map(({ name }) => name);
    if (tests.length > 0) keep(typing.length > 0 ? await tried({ doctest: fromSpec, tests }) : whole);
    for (const { name, examples } of typing) await asCalls(examples, name || undefined);
  }
  if (!isPythonFile(path) || frameworkOf(path, spec)) return imported;

  const reference = askedFiles(spec).map(sourceText);
  const tasks = reference.flatMap((source) => source.match(/(?<=^(?:async +def|def|class) +)\w+/gm) ?? []);
  const script = readAsserts(path, module ?? '', reference.length > 0 ? tasks : undefined, words);
  if (checksAnything(script)) {
    // To `==`, 4.0 is 4 and True is 1.
    const compare = { types: 'ignore' as const };
    const calls = await callsText(script, { ...base, compare: { ...base.compare, ...compare } }, program);
    keep({ ...(await tried({ compare, calls })), leftOut: script.leftOut });
  }
  const suiteAt = text.search(/^class .*TestCase/m);
  if (suiteAt >= 0) {
    const reason = 'its unit tests are in the file that students hand in. Move them to a file of their own';
    imported.push({ sample, leftOut: [{ line: endOf(text.slice(0, suiteAt)).line, reason }] });
  }
  const none = [...script.leftOut, { reason: 'it has no doctest, and no assert that is run' }];
  return imported.length > 0 ? imported : [{ sample, leftOut: none }];
}

function moduleOf({ defaults, submission, file }: Spec, path: string, imports: readonly string[]): string | undefined {
  if (submission) return moduleFor(path, imports, submission.files) ?? defaults.module ?? submission.files[0];
  const beside = moduleTestedBy(path, imports);
  return defaults.module ?? (beside && portablePath(dirname(file), beside));
}
