// C and C++. A generated file includes the student's, with its main renamed, so static functions can be called too.

import { basename, dirname } from 'pathe';
import { linesOf } from '../../base/text/transcript.ts';
import {
  type BlamedCall,
  type CallAdapter,
  type CallJob,
  HARNESS_FOLDER,
  isDeclaration,
  isStatement,
} from '../call-adapter.ts';
import { declaredBy, definitionsIn, wordsAtTop } from './names.ts';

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

interface SourceText {
  name: string;
  text: string;
}

const MARKS = 'nim_marks.c';
const PROGRAM = `${HARNESS_FOLDER}/calls`;
// Not those about warnings, which must not stop the runner.
const KEPT_FLAG = /^-(?:[DIlLO].+|fsanitize=.*|pthread|std=.*|ansi)$/;
// A file such as stack.tpp, which is not known for source.
const INCLUDES_UNREAD = /#\s*include\s*"(?![^"]*\.(?:h|hpp|c|cc|cpp)")/;
const CALL_PLACE = /^call-(\d+)-(\d+):/;

export function includingAdapter(dialect: Dialect): CallAdapter {
  return {
    notation: { hasCharacters: true, boolsAreNumbers: true, hasNumberTypes: dialect.standard !== 'c11' },
    hasSemicolons: true,
    programs: (named) => [dialect.compiler(named)],

    harness(job) {
      const driver = `${HARNESS_FOLDER}/${dialect.driver}`;
      const flags = job.words.filter((word) => KEPT_FLAG.test(word)).map((flag) => atLeast2011(flag, dialect));
      const texts = job.files.map((file) => ({ name: file.name, text: job.textOf(file) }));
      const sources = [driver, `${HARNESS_FOLDER}/${MARKS}`, ...otherUnits(job, texts, dialect)];
      return {
        runners: [...dialect.runners, MARKS],
        files: { [driver]: driverText(job, dialect) },
        build: [
          dialect.compiler(job.words),
          '-w',
          '-iquote',
          '.',
          '-o',
          PROGRAM,
          ...sources,
          ...flags,
          ...notBuiltIn(job, texts),
          '-lm',
        ],
        command: [`./${PROGRAM}`],
      };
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

    blame: (log, job) => [...blamedByCompiler(linesOf(log)), ...blamedByLinker(log, job)],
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
function notBuiltIn({ cases }: CallJob, texts: readonly SourceText[]): string[] {
  const called = new Set(cases.flat().flatMap((code) => code?.match(/\w+(?=\s*\()/g) ?? []));
  const declared = new Set(texts.flatMap(({ text }) => wordsAtTop(text)));
  return [...called].filter((name) => declared.has(name)).map((name) => `-fno-builtin-${name}`);
}

/** Those that have no main of their own, and that no other includes. */
function otherUnits({ module }: CallJob, texts: readonly SourceText[], { units }: Dialect): string[] {
  const isIncluded = (name: string) => texts.some(({ text }) => text.includes(`#include "${basename(name)}"`));
  const isBeside = (name: string) => dirname(name) === dirname(module);
  return texts
    .filter(
      ({ name, text }) =>
        units.test(name) && name !== module && isBeside(name) && !isIncluded(name) && !/\bmain\s*\(/.test(text),
    )
    .map(({ name }) => `./${name}`);
}

function driverText({ module, cases }: CallJob, { runners, guarded }: Dialect): string {
  const includes = cases.flat().filter((code) => code?.startsWith('#'));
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

/** An error in a macro or template names the call in a line before or after it. */
function blamedByCompiler(lines: string[]): BlamedCall[] {
  const causeIn = (line: string | undefined) => /\berror: (.*)/.exec(line ?? '')?.[1];
  return lines.flatMap((line, at) => {
    const [, caseIndex, callIndex] = CALL_PLACE.exec(line) ?? [];
    const nearby = /required from/.test(line) ? lines.slice(at) : lines.slice(0, at + 1).reverse();
    const isFault = /error: |required from|in expansion of|in instantiation of/.test(line);
    const message = causeIn(nearby.find(causeIn));
    if (caseIndex === undefined || !isFault || !message) return [];
    return {
      caseIndex: Number(caseIndex),
      callIndex: Number(callIndex),
      message,
      isVoid: /void (?:expression|value)|type .void.|declared void/.test(message),
    };
  });
}

function blamedByLinker(log: string, { cases }: CallJob): BlamedCall[] {
  const names = new Set(
    [...log.matchAll(/undefined reference to [`'‘](?:\w+::)*(\w+)|^ +"_?(\w+).*referenced from/gm)].map(
      (found) => found[1] ?? found[2],
    ),
  );
  return cases.flatMap((calls, caseIndex) =>
    calls.flatMap((code, callIndex) => {
      const name = code?.match(/\w+/g)?.find((word) => names.has(word));
      return name ? { caseIndex, callIndex, message: `undefined reference to '${name}'` } : [];
    }),
  );
}
