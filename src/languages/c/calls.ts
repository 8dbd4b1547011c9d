// C and C++. A generated file includes the student's, with its main renamed, so static functions can be called too.

import type { NamedFile } from '../../base/disk/files.ts';
import {
  type CallAdapter,
  type CallJob,
  CLAIM,
  HARNESS_FOLDER,
  isDeclaration,
  isStatement,
  type Step,
} from '../call-adapter.ts';
import { blame } from './blame.ts';
import { buildWith, type Recipe, type Unit } from './link.ts';
import { bodiesIn, declaredBy, definitionsIn, wordsAtTop, wordsIn } from './names.ts';

interface Dialect {
  compiler(words: readonly string[]): string;
  runners: string[];
  /** The names of files that are compiled. */
  units: RegExp;
  driver: string;
  standard: 'c11' | 'c++11';
  /** Catches the exceptions of some statements, where the language has any. */
  guarded(work: string): string;
}

const MARKS = 'nim_marks.c';
const PROGRAM = `${HARNESS_FOLDER}/calls`;
// Not those about warnings, which must not stop the runner.
const KEPT_FLAG = /^-(?:[DIlLO].+|fsanitize=.*|fcommon|pthread|std=.*|ansi)$/;
// A file such as stack.tpp, which is not known for source.
const INCLUDES_UNREAD = /#\s*include\s*"(?![^"]*\.(?:h|hpp|c|cc|cpp)")/;

export function includingAdapter(dialect: Dialect): CallAdapter {
  return {
    notation: { hasCharacters: true, boolsAreNumbers: true, hasNumberTypes: dialect.standard !== 'c11' },
    hasSemicolons: true,
    programs: (named) => [dialect.compiler(named)],

    async harness(job) {
      const texts = job.files.map((file) => ({ name: file.name, text: job.textOf(file) }));
      const units = texts.filter(({ name }) => dialect.units.test(name) && name !== job.module);
      const recipe = recipeFor(job, texts, dialect);
      const command = [`./${PROGRAM}`];
      if (units.length === 0) return { ...recipe.whole, command };
      return { runners: [], files: {}, command, ...(await buildWith(units, recipe, job)) };
    },

    functionsIn: (source) => definitionsIn(source).flatMap(({ name, depth }) => (depth === 0 ? name : [])),
    mayDefine: (source, name) =>
      INCLUDES_UNREAD.test(source) ||
      definitionsIn(source).some((each) => each.name === name) ||
      new RegExp(String.raw`#\s*define\s+${name}\b|\(\s*\*\s*${name}\b|\b${name}\s*=(?!=)`).test(source),

    missingName: (message) =>
      /['‘`](\w+)['’] (?:was not declared|undeclared)|(?:undefined reference to|undeclared \w+|no member named|declaration of function) ['‘`](\w+)/
        .exec(message)
        ?.slice(1)
        .find(Boolean),

    blame,

    otherModules({ module, files, textOf, claimOf }, codes) {
      const words = new Set(codes.flatMap(wordsIn));
      const calledBodiesIn = (file: NamedFile) =>
        bodiesIn(textOf(file))
          .filter(({ name, owner }) => words.has(name) && (!owner || words.has(owner)))
          .map(({ name, owner }) => `${owner}::${name}`);
      // A backup does not make up for the module.
      const own = files.filter(({ name }) => name === module).flatMap(calledBodiesIn);
      const isAsked = ({ name }: NamedFile) => dialect.units.test(name) && claimOf(name) <= CLAIM.fitsPattern;
      const others = files.filter((file) => isAsked(file) && calledBodiesIn(file).length > 0);
      return others.filter((file) => !calledBodiesIn(file).some((each) => own.includes(each))).map(({ name }) => name);
    },
  };
}

/** Those of the spec's flags that a compilation of ours takes too. */
export function keptFlags(words: readonly string[]): string[] {
  return words.filter((word) => KEPT_FLAG.test(word));
}

function recipeFor(job: CallJob, texts: readonly Unit[], dialect: Dialect): Recipe & { whole: Step } {
  const driver = `${HARNESS_FOLDER}/${dialect.driver}`;
  const marks = `${HARNESS_FOLDER}/${MARKS}`;
  const flags = keptFlags(job.words).map((flag) => atLeast2011(flag, dialect));
  const called = new Set(job.cases.flat().flatMap((code) => code?.match(/\w+(?=\s*\()/g) ?? []));
  const compile = (made: string, ...words: string[]) => [
    ...[dialect.compiler(job.words), '-w', '-g1', '-ffunction-sections', '-iquote', '.', '-o', made],
    ...words,
    ...flags,
  ];
  // With the functions that no call reaches left out, what they lack does not matter. `-g1` has the linker name the call.
  const link = (...words: string[]) => [
    ...compile(PROGRAM, ...words, marks),
    process.platform === 'darwin' ? '-Wl,-dead_strip' : '-Wl,--gc-sections',
    '-lm',
  ];
  const ours = { runners: [...dialect.runners, MARKS], files: { [driver]: driverText(job, dialect) } };
  const calls = [driver, ...notBuiltIn(called, texts)];
  return {
    called,
    whole: { ...ours, build: link(...calls) },
    driver: (object) => ({ ...ours, build: compile(object, '-c', ...calls) }),
    compile: (unit, object, newMain) => ({
      runners: [],
      files: {},
      build: compile(object, '-c', `-Dmain=${newMain}`, `./${unit}`),
    }),
    link: (objects) => ({ runners: ours.runners, files: {}, build: link(...objects) }),
  };
}

/** The runner needs C11 or C++11. A strict standard stays strict, since it leaves names such as `getline` free. */
function atLeast2011(flag: string, { standard }: Dialect): string {
  return flag === '-ansi'
    ? `-std=${standard}`
    : flag.replace(/^(-std=\D+)(?:89|9\d|03)$/, (_, family) => `${family}11`);
}

/**
 * The compiler knows what `strlen("abc")` and `abs(-2)` give, and would never call a student's own. Other names stay built
 * in, which lets `malloc` work where its header was forgotten.
 */
function notBuiltIn(called: ReadonlySet<string>, texts: readonly Unit[]): string[] {
  const declared = new Set(texts.flatMap(({ text }) => wordsAtTop(text)));
  return [...called].filter((name) => declared.has(name)).map((name) => `-fno-builtin-${name}`);
}

function driverText({ module, cases }: CallJob, { runners, guarded }: Dialect): string {
  const includes = cases.flatMap((calls, caseIndex) =>
    calls.flatMap((code, index) => (code?.startsWith('#') ? `#line 1 "call-${caseIndex}-${index}"\n${code}` : [])),
  );
  const functions = cases.map((calls, caseIndex) => {
    const body = calls.map((code, index) => {
      if (code === null) return '';
      const wrapped = wrappedCall(code.startsWith('#') ? ';' : code, index, calls, guarded);
      return `#line 1 "call-${caseIndex}-${index}"\n${wrapped}\n`;
    });
    // A student's macro must not replace a variable of the calls.
    const names = calls.flatMap((code) => (code && isDeclaration(code) && isStatement(code) ? declaredBy(code) : []));
    return [
      ...names.map((name) => `#pragma push_macro("${name}")\n#undef ${name}`),
      `static void nim_case_${caseIndex}(void) {\n${body.join('')}#line 1 "calls"\n}`,
      ...names.map((name) => `#pragma pop_macro("${name}")`),
    ].join('\n');
  });
  const choices = cases.map((_, index) => `if (nim_case == ${index}) nim_case_${index}();`);
  return [
    // The runner comes first, so that no macro of the student's reaches it.
    ...runners.map((name) => `#include "${name}"`),
    '#define main nim_student_main',
    `#include ${JSON.stringify(module)}`,
    '#ifndef NULL\n#define NULL ((void *)0)\n#endif',
    ...includes,
    ...functions,
    // Some students redefine int as a longer type.
    '#undef main\n#undef int',
    `int main(int nim_count, char **nim_words) { int nim_case = nim_start(nim_count, nim_words); ${guarded(choices.join(' '))} return 0; }\n`,
  ].join('\n');
}

function wrappedCall(
  code: string,
  index: number,
  calls: readonly (string | null)[],
  guarded: Dialect['guarded'],
): string {
  if (isDeclaration(code) && isStatement(code)) return `nim_begin(${index}); ${code}\nnim_done();`;
  const isArray =
    /^\w+$/.test(code) &&
    calls.some((each) => each && new RegExp(`^(?!.*\\bchar\\b)[^=]*\\w[ *]+${code}\\[\\w*\\](?!\\[)`).test(each));
  const work = isStatement(code)
    ? `${code}\nnim_done();`
    : `${isArray ? 'nim_returned_array' : 'nim_returned'}((${code}\n));`;
  return `if (nim_begin(${index})) { ${guarded(work)} }`;
}
