// `doctest` makes a case of calls, whose examples are taken from the teacher's file. That file itself goes nowhere.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { scriptName } from '../../base/disk/notebook-names.ts';
import { displayPath, portablePath } from '../../base/disk/paths.ts';
import { pick } from '../../base/pick.ts';
import { linesOf, textOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { suggest } from '../../base/text/words.ts';
import { codeLines } from '../../compare/calls-text.ts';
import { DEFAULT_COMPARE } from '../../compare/options.ts';
import {
  chosenFrom,
  type Docstring,
  type DoctestFile,
  doctestsText,
  isTextFile,
  moduleName,
} from '../../languages/python/doctests.ts';
import { wordsOf } from '../../run/command/parse.ts';
import { type KeyPlace, type KeyTable, key, refuseKey, type Written } from '../keys/key.ts';
import { filled } from '../keys/values.ts';
import { withPartPoints } from '../part-points.ts';
import { isPythonFile, readDoctests } from '../read-python.ts';
import type { SpecReader } from '../reader.ts';
import type { WrittenSpec } from '../schema.ts';
import { realOf } from '../secrets/holder.ts';
import type { CallsCase, Case, Expected } from '../types.ts';
import type { CaseKind } from './build.ts';
import { callsKind } from './calls.ts';
import { testsKind } from './tests.ts';

const OF_MODULE = 'module docstring';

export const doctestKind: CaseKind<CallsCase> = {
  keys: {
    ...pick(callsKind.keys, (name) => name === 'defines'),
    ...pick(testsKind.keys as KeyTable<Case>, (name) => name === 'tests'),
    doctest: key({
      schema: filled.describe(
        "A Python file, notebook or text file of yours, whose `>>>` examples are run as Python's doctest runs them. Each docstring is a part of the case.",
      ),
      // What is taken from it depends on the other keys.
      read: () => ({}),
      write({ doctests, module = '' }, references) {
        if (!doctests) return undefined;
        const file = `${moduleName(module)}-examples.${isTextFile(doctests) ? 'txt' : 'py'}`;
        const reference = references.expected({ text: doctestsText(doctests, module), file, firstLine: 1 });
        return Object(reference).file ?? reference;
      },
    }),
  },
  refuses: callsKind.refuses ?? [],
  start: callsKind.start,
  complete: (started, written, at) => withPartPoints(withDoctests(started, written, at), written, at),
};

function withDoctests(started: CallsCase, written: Written, at: KeyPlace): CallsCase {
  const { keys, reader, required = [] } = at;
  if (written.compare) refuseKey(at, 'compare', 'doctest has its own rules. Use a directive, such as +ELLIPSIS.');
  if (written.io === 'terminal') refuseKey(at, 'io', 'Doctests have no terminal. Remove this, or use "calls".');
  const named = String(written.doctest);
  const path = reader.resolve(named);
  const { program = [], submission } = reader.yaml.data as WrittenSpec;
  const words = [submission?.run ?? [], program].flatMap(wordsOf);
  const file = reader.read(named, [...keys, 'doctest'], () => readDoctests(path, words));
  const own = written.module === undefined ? moduleFor(path, file?.imports ?? [], required) : undefined;
  const module = own ?? started.module ?? required[0] ?? moduleBeside(path, file?.imports ?? [], reader);
  const files = started.files.filter((each) => realOf(each) !== realOf({ path }));
  const testCase: CallsCase = {
    ...started,
    module: module && scriptName(module),
    files,
    io: 'pipe',
    compare: DEFAULT_COMPARE,
  };
  if (!file) return testCase;

  for (const { line, message } of file.mistakes) reader.reportIn({ text: '', file: path, firstLine: 1 }, line, message);
  if (file.mistakes.length > 0) return testCase;
  if (module && !/\.(?:py|ipynb)$/.test(module)) {
    refuseKey(at, 'doctest', `Doctests are for Python, and ${quote(module)} is not. Use "calls", or name a "module".`);
  }
  const chosen = withWholeNames(testCase, file, path, at);
  const docstrings = file.docstrings.filter(({ name }) => chosen.tests?.includes(name) ?? true);
  const isTestFile = file.imports.includes(moduleName(module ?? '')) && !standsForWork(path, required, reader);
  const doctests = chosenFrom(file, docstrings, isTestFile);
  return { ...chosen, doctests, transcript: sessionOf(docstrings, path) };
}

/** Of the files that students hand in, the one that a teacher's file is a version of, or else imports. */
export function moduleFor(path: string, imports: readonly string[], required: readonly string[]): string | undefined {
  const fileOf = (name: string) => required.find((each) => moduleName(each) === name && /\.(?:py|ipynb)$/.test(each));
  return [...(isPythonFile(path) ? [moduleName(path)] : []), ...imports].map(fileOf).find(Boolean);
}

/** With no `submission`, a Python file that imports none beside the spec is itself what is tested. */
function moduleBeside(path: string, imports: readonly string[], { file }: SpecReader): string | undefined {
  const module = moduleTestedBy(path, imports);
  return module && portablePath(dirname(file), module);
}

/** A path, going by names alone: `test_lab.py` is for `lab.py`, or else an import beside it, and `lab.py` is for itself. */
export function moduleTestedBy(path: string, imports: readonly string[]): string | undefined {
  const isPython = isPythonFile(path);
  const stem = moduleName(path);
  const isForOther = !isPython || /(?:^|[\W_])(?:doc)?(?:tests?|checks?|asserts?|examples?)(?:$|[\W_\d])/i.test(stem);
  const pathsOf = (name: string) => ['py', 'ipynb'].map((ending) => join(dirname(path), `${name}.${ending}`));
  const named = imports.find(
    (name) => stem.split(/[-._]/).includes(name) || stem.includes(`_${name}`) || stem.startsWith(`${name}_`),
  );
  const other = isForOther ? (named ?? imports.find((name) => pathsOf(name).some(existsSync))) : undefined;
  if (other) return pathsOf(other).find(existsSync) ?? pathsOf(other)[0];
  return isPython ? path : undefined;
}

/** It is the solution or the starter, whatever it imports. */
function standsForWork(path: string, required: readonly string[], reader: SpecReader): boolean {
  const { solution, starter = [] } = reader.yaml.data as WrittenSpec;
  const isSame = (written: string) => realOf({ path: reader.resolve(written) }) === realOf({ path });
  return (
    [solution ?? [], starter].flat().some(isSame) ||
    required.some((each) => scriptName(basename(each)) === scriptName(basename(path)))
  );
}

/** With `tests` and their points under the docstrings' own names. One name may stand for several, which share its points. */
function withWholeNames(testCase: CallsCase, file: DoctestFile, path: string, at: KeyPlace): CallsCase {
  const { tests, partPoints } = testCase;
  const names = file.docstrings.map(({ name }) => name);
  const refuse = (key: string, message: string) => {
    refuseKey(at, key, message);
    return testCase;
  };
  if (names.length === 0) {
    return refuse('doctest', `${displayPath(path)} has no example to run. Begin each with ">>> ", in a docstring.`);
  }
  if (!tests) return testCase;
  if (isTextFile(file))
    return refuse('tests', 'A text file has no docstrings to choose from. Remove this, or split it.');
  if (tests.length === 0) return refuse('tests', 'This is empty. Name a test, or remove the key.');
  const points = new Map<string, number>();
  for (const listed of tests) {
    const meant = namesMeantBy(listed, names, moduleName(path));
    if (meant.length === 0) {
      refuse('tests', `${displayPath(path)} has no examples for ${quote(listed)}. ${suggest(listed, names)}`);
    }
    for (const name of meant) points.set(name, (points.get(name) ?? 0) + (partPoints?.[listed] ?? 0) / meant.length);
  }
  if (points.size === 0) return testCase;
  return { ...testCase, tests: [...points.keys()], partPoints: partPoints && Object.fromEntries(points) };
}

/** As doctest prints it, with the module, or else without that and even the class. */
function namesMeantBy(listed: string, names: readonly string[], module: string): string[] {
  const ways = [
    (name: string) => name === listed,
    (name: string) => [`${module}.${name}`, `${module}.__test__.${name}`, `__test__.${name}`].includes(listed),
    (name: string) => name === OF_MODULE && listed === module,
    (name: string) => name.endsWith(`.${listed}`),
  ];
  return ways.map((isMeant) => names.filter(isMeant)).find(({ length }) => length > 0) ?? [];
}

function sessionOf(docstrings: readonly Docstring[], file: string): Expected {
  const lines = docstrings.flatMap(({ examples }) =>
    examples.flatMap(({ code, want, line }) =>
      [...codeLines(code), ...linesOf(want)].map((text, index) => ({ text, line: line + index })),
    ),
  );
  return { text: textOf(lines.map(({ text }) => text)), file, firstLine: 1, lines: lines.map(({ line }) => line) };
}
