// The calls become the methods of a generated class, which is compiled with the student's.

import { delimiter, dirname } from 'pathe';
import { linesOf } from '../../base/text/transcript.ts';
import { type CallAdapter, type CallJob, HARNESS_FOLDER, isDeclaration, isStatement } from '../call-adapter.ts';
import { CLASS_PATH_FLAG } from './command.ts';

export const JAVA_PACKAGE_LINE = /^[ \t]*package\s+([\w.]+)\s*;/m;

const DRIVER = `${HARNESS_FOLDER}/NimCalls.java`;
const CLASSES = `${HARNESS_FOLDER}/classes`;
const RUNNER = 'NimRunner.java';
const QUICKLY = ['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC', '-J-Duser.language=en', '-proc:none'];
const COMPILE = ['-encoding', 'UTF-8', '-nowarn', '-Xmaxerrs', '1000'];

export const javaCalls: CallAdapter = {
  notation: { hasCharacters: true, hasNumberTypes: true },
  hasSemicolons: true,
  programs: () => ['javac', 'java'],

  harness(job) {
    const { module, files } = job;
    const folder = packageOf(job)?.replaceAll('.', '/');
    const root = dirname(module).slice(0, folder ? -folder.length : undefined) || '.';
    const jars = files.map(({ name }) => name).filter((name) => name.endsWith('.jar'));
    const named = job.words.filter((_, index) => CLASS_PATH_FLAG.test(job.words[index - 1] ?? ''));
    const classPath = [CLASSES, ...jars, ...named].join(delimiter);
    const paths = ['-d', CLASSES, '-cp', classPath, '-sourcepath', root];
    const driver = driverLines(job).map(({ text }) => text);
    return {
      runners: [RUNNER],
      files: { [DRIVER]: driver.join('\n') },
      build: ['javac', ...QUICKLY, ...COMPILE, ...paths, module, `${HARNESS_FOLDER}/${RUNNER}`, DRIVER],
      command: ['java', '-XX:+UseSerialGC', '-cp', classPath, [packageOf(job), 'NimCalls'].filter(Boolean).join('.')],
    };
  },

  missingName: (message) => /symbol: +(?:method|variable|class) (\w+)/.exec(message)?.[1],

  blame(log, job) {
    const lines = driverLines(job);
    return log.split(/^(?=\S+\.java:\d+: )|^\d+ errors?$/m).flatMap((error) => {
      const [heading = '', , , ...details] = linesOf(error);
      const [, number, cause = ''] = /NimCalls\.java:(\d+): error: (.*)/.exec(heading) ?? [];
      const call = lines[Number(number) - 1]?.call;
      const message = [cause, ...details.map((line) => line.trim()).filter((line) => !line.includes('NimCalls'))].join(
        '; ',
      );
      return call ? { ...call, message, isVoid: cause.includes("'void' type") } : [];
    });
  },
};

function packageOf({ module, files, textOf }: CallJob): string | undefined {
  const file = files.find(({ name }) => name === module);
  return file && JAVA_PACKAGE_LINE.exec(textOf(file))?.[1];
}

function driverLines(job: CallJob): { text: string; call?: { caseIndex: number; callIndex: number } }[] {
  const own = (...texts: string[]) => texts.map((text) => ({ text }));
  const imports: ReturnType<typeof driverLines> = [];
  const methods = job.cases.flatMap((calls, caseIndex) => {
    const body = calls.flatMap((code, callIndex) => {
      const linesFor = (text: string) =>
        text.split('\n').map((line) => ({ text: line, call: { caseIndex, callIndex } }));
      if (code === null) return [];
      if (!/^\s*import\s/.test(code)) return linesFor(wrapped(code, callIndex));
      imports.push(...linesFor(code));
      return linesFor(wrapped(';', callIndex));
    });
    return [...own(`static void case${caseIndex}() throws Throwable {`), ...body, ...own('}')];
  });
  const name = packageOf(job);
  const choices = job.cases.map((_, index) => `if (args[1].equals("${index}")) case${index}();`);
  return [
    ...own(name ? `package ${name};` : '', 'import java.util.*;', 'import nim.NimRunner;'),
    ...imports,
    ...own(
      'public class NimCalls {',
      'public static void main(String[] args) {',
      'NimRunner.start(args);',
      'try {',
      ...choices,
    ),
    ...own('} catch (Throwable error) { NimRunner.raised(error); }', 'NimRunner.end();', '}'),
    ...methods,
    ...own('}'),
  ];
}

function wrapped(code: string, index: number): string {
  if (isDeclaration(code) && isStatement(code)) return `NimRunner.begin(${index}); ${code}\nNimRunner.done();`;
  const work = isStatement(code) ? `if (true) { ${code}\n} NimRunner.done();` : `NimRunner.returned(${code}\n);`;
  return `if (NimRunner.begin(${index})) try { ${work} } catch (Throwable nimError) { NimRunner.raised(nimError); }`;
}
