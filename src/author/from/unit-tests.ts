// `nim record --from`, for files of unittest or pytest. Each becomes a case that runs it as it is.

import { basename, dirname, posix } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { filesNear, type NamedFile, readText } from '../../base/disk/files.ts';
import { isAskedFor } from '../../base/disk/globs.ts';
import { isInside, portablePath } from '../../base/disk/paths.ts';
import { programSource } from '../../grade/reference/source.ts';
import { imports, isSource, sourceText, usedFiles } from '../../languages/uses.ts';
import type { Program } from '../../replay/program.ts';
import { caseResult, runCase } from '../../replay/run-case.ts';
import { MAX_TEXT_BYTES } from '../../spec/case-files.ts';
import { addCases, freeName, type NewCase } from '../../spec/edit/save.ts';
import { loadToEdit } from '../../spec/load.ts';
import { type Case, type Spec, suiteOf } from '../../spec/types.ts';
import type { Sample } from './find-samples.ts';
import type { Imported } from './samples.ts';

/** The files of tests, and the other samples. What lies beside tests in a folder is mostly there for them. */
export function partUnitTests(samples: readonly Sample[], named: readonly string[], spec: Spec) {
  const suites = samples.filter(({ input, output }) => !input && frameworkOf(output, spec));
  const serves = ({ input, output }: Sample) =>
    !input &&
    !named.some((path) => portablePath(path, output) === '') &&
    suites.some((suite) => dirname(suite.output) === dirname(output));
  const hasOtherTests = ({ output }: Sample) =>
    /^[ \t"']*>>> |^assert\b/m.test(attempt(() => readText(output, MAX_TEXT_BYTES)) ?? '');
  const others = samples.filter((each) => (!suites.includes(each) && !serves(each)) || hasOtherTests(each));
  return { suites, others };
}

/** Adds them to the spec, and tries each on the reference. */
export async function importUnitTests(label: string, suites: readonly Sample[], program: Program | undefined) {
  if (suites.length === 0) return [];
  const spec = loadToEdit(label);
  const runs = (testCase: Case, { output }: Sample) =>
    testCase.files.some(({ name, path }) => path === output && name === suiteOf(testCase)?.file);
  const added = new Map<Sample, NewCase>();
  for (const sample of suites.filter((each) => !spec.cases.some((testCase) => runs(testCase, each)))) {
    const name = freeName(basename(sample.output, '.py'), spec, [...added.values()]);
    added.set(sample, { name, ...keysFor(sample.output, spec) });
  }
  addCases(spec, [...added.values()]);
  const { cases } = loadToEdit(label);
  const tried = async (sample: Sample): Promise<Imported> => {
    if (!program || !added.has(sample)) return { sample, added: added.get(sample) };
    const own = cases.filter((each) => runs(each, sample));
    const results = await Promise.all(own.map(async (each) => caseResult(each, await runCase(each, program))));
    const result = results.find(({ verdict }) => verdict !== 'passed') ?? results[0];
    return { sample, added: added.get(sample), result };
  };
  return Promise.all(suites.map(tried));
}

/**
 * A script that calls its own test functions, with neither framework, is one of bare asserts. A file that students hand in
 * would take the place of theirs.
 */
export function frameworkOf(path: string, { submission, solution }: Spec): 'unittest' | 'pytest' | undefined {
  const text = path.endsWith('.py') ? sourceText({ name: path, path }) : '';
  const holdsOnlyDoctests = text.includes('>>> ') && !/assert|\b(?:pytest|unittest)\b/.test(text);
  if (holdsOnlyDoctests || path === solution || submission?.files.includes(basename(path))) return undefined;
  if (basename(path) === 'conftest.py' || !/^\s*(?:async +)?def test|\bTestCase\b/m.test(text)) return undefined;
  const hasPlainTests = /^(?:async +)?def test|^class Test\w*(?:\((?:object)?\))?:/m.test(text);
  if (/^class .*TestCase|\bgradescope_utils\b/m.test(text) && !hasPlainTests && !/\bpytest\./.test(text))
    return 'unittest';
  const isNamedSo = /^test|_test\.py$/.test(basename(path));
  return /^\s*(?:import|from) pytest\b/m.test(text) || isNamedSo || !/^\s*test\w*\(/m.test(text) ? 'pytest' : undefined;
}

function keysFor(path: string, spec: Spec) {
  const home = dirname(spec.file);
  const folder = dirname(path);
  const text = sourceText({ name: path, path });
  const framework = frameworkOf(path, spec) ?? 'pytest';
  const isGiven = givenOf(spec);
  const beside = filesNear(folder).filter(isGiven);
  const above = filesNear(dirname(folder)).filter((file) => isInside(home, file.path) && isGiven(file));
  // They mean the same files as the tests do, whether by `import helper` or by `import tests.helper`.
  const start = [{ name: basename(path), path }, ...beside.filter(({ name }) => name === 'conftest.py')];
  const used = usedFiles(start, [...beside, ...above]).filter(({ name }) => posix.basename(name) !== 'conftest.py');
  const needsFolder = framework === 'pytest' && /^from \.|parent\.parent|parents\[/m.test(text);
  const inFolder = (file: NamedFile) => ({ ...file, name: portablePath(dirname(folder), file.path) });
  const own = [{ name: '', path }, ...beside.filter(({ name }) => name === '__init__.py')];
  const files = needsFolder ? [...own, ...used].map(inFolder) : used;
  const entries = files.map((file) => [file.name, portablePath(home, file.path)]);
  return {
    [framework]: portablePath(home, path),
    credit: spec.defaults.credit ? undefined : 'parts',
    files: entries.length > 0 ? Object.fromEntries(entries) : undefined,
  };
}

/** The modules beside a file of doctests that this code imports, and all that they use. */
export function helpersOf(path: string, code: string, spec: Spec): NamedFile[] {
  const beside = filesNear(dirname(path))
    .filter(givenOf(spec))
    .filter((file) => file.path !== path);
  const imported = beside.filter(({ name }) => name.endsWith('.py') && imports('examples.py', code, name));
  return [...imported, ...usedFiles(imported, beside)];
}

/** Whether a file may be given to students' programs. Nothing of the reference may. */
function givenOf(spec: Spec): (file: NamedFile) => boolean {
  const { submission, solution, defaults } = spec;
  const source = submission && programSource(spec, submission);
  const asked = source?.asked ?? [];
  const reference = [...asked, ...usedFiles(asked, source?.beside ?? []).filter(({ name }) => isSource(name))];
  return ({ name, path }) =>
    path !== spec.file &&
    !(solution && isInside(solution, path)) &&
    ![...reference, ...defaults.files].some((file) => file.path === path) &&
    ![name, posix.basename(name)].some((each) => isAskedFor(each, submission?.files ?? []));
}
