// The calls become the methods of a generated class, which is compiled with the student's.

import { delimiter, dirname, normalize } from 'pathe';
import { linesOf } from '../../base/text/transcript.ts';
import {
  type BlamedCall,
  type CallAdapter,
  type CallJob,
  HARNESS_FOLDER,
  type Harness,
  isDeclaration,
  isStatement,
  type Rivals,
  type Step,
  withBestClaim,
} from '../call-adapter.ts';
import { JAVA_PACKAGE_LINE, type JavaFile, javaFilesOf, neededBy } from './classes.ts';
import { CLASS_PATH_FLAG } from './command.ts';

const DRIVER = `${HARNESS_FOLDER}/NimCalls.java`;
const CLASSES = `${HARNESS_FOLDER}/classes`;
const RUNNER = 'NimRunner.java';
const QUICKLY = ['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC', '-J-Duser.language=en', '-proc:none'];
const COMPILE = ['-encoding', 'UTF-8', '-nowarn', '-Xmaxerrs', '1000'];

export const javaCalls: CallAdapter = {
  notation: { hasCharacters: true, hasNumberTypes: true },
  hasSemicolons: true,
  programs: () => ['javac', 'java'],

  async harness(job) {
    const { files } = job;
    const jars = files.map(({ name }) => name).filter((name) => name.endsWith('.jar'));
    const named = job.words.filter((_, index) => CLASS_PATH_FLAG.test(job.words[index - 1] ?? ''));
    const classPath = [CLASSES, ...jars, ...named].join(delimiter);
    const paths = ['-d', CLASSES, '-cp', classPath, '-sourcepath', rootOf(job)];
    const driver = driverLines(job).map(({ text }) => text);
    const step = (sources: readonly JavaFile[]): Step => ({
      runners: [RUNNER],
      files: { [DRIVER]: driver.join('\n') },
      build: [
        'javac',
        ...QUICKLY,
        ...COMPILE,
        ...paths,
        ...sources.map(({ name }) => name.replace(/^[-@]/, './$&')),
        `${HARNESS_FOLDER}/${RUNNER}`,
        DRIVER,
      ],
    });
    const main = [packageOf(job), 'NimCalls'].filter(Boolean).join('.');
    return { ...(await buildFor(job, step)), command: ['java', '-XX:+UseSerialGC', '-cp', classPath, main] };
  },

  missingName: (message) => /symbol: +(?:method|variable|class) (\w+)/.exec(message)?.[1],

  blame(log, job, harness) {
    const forFiles = blamedForFiles(log, job, harness);
    if (forFiles.length > 0) return forFiles;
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

/** javac finds a class in the file of its name. It is told of any other file only once it has missed a class that is there. */
async function buildFor(job: CallJob, step: (sources: readonly JavaFile[]) => Step): Promise<Omit<Harness, 'command'>> {
  const files = javaFilesOf(job, rootOf(job));
  const code = job.cases.flat().join('\n');
  const module = files.filter(({ name }) => name === job.module);
  const sources = neededBy(code, files, module).filter((file) => module.includes(file));
  const rivals: Rivals[] = [];
  for (;;) {
    const others = files.filter((file) => !sources.includes(file));
    const facts = { rivals, unused: others.map(({ name }) => name) };
    const hiding = others.filter(({ classes, stem }) => classes.some((name) => name !== stem));
    if (hiding.length === 0) return { ...step(sources), ...facts };
    const built = await job.tool(step(sources));
    const declaring = (name: string) => withBestClaim(hiding.filter(({ classes }) => classes.includes(name)));
    const name = built.log
      .match(/(?<=symbol: +(?:variable|class) |error: package )\w+/g)
      ?.find((each) => declaring(each).length > 0 && !sources.some(({ classes }) => classes.includes(each)));
    if (!name) return { runners: [], files: {}, built, ...facts };
    const choices = declaring(name);
    const pick = choices.length > 1 ? (job.picks[rivals.length] ?? 0) : 0;
    if (choices.length > 1) rivals.push({ name, files: choices.map((each) => each.name) });
    sources.push(choices[pick] ?? (choices[0] as JavaFile));
  }
}

/** The calls that need a file which does not compile, or is not there. */
function blamedForFiles(log: string, job: CallJob, { unused = [] }: Harness): BlamedCall[] {
  const faulty = log.match(/^\S+\.java(?=:\d+: error)|(?<=bad source file: )\S+/gm)?.map(normalize) ?? [];
  const files = javaFilesOf(job, rootOf(job));
  const named = files.filter(({ name }) => !unused.includes(name));
  const isAbsent = (name: string) => job.files.some((file) => file.name === name && file.isStandIn);
  return job.cases.flatMap((calls, caseIndex) => {
    const needed = calls.map((code) => neededBy(code ?? '', files, named).map(({ name }) => name));
    const culprits = needed.map((names) => {
      const broken = names.filter((name) => faulty.includes(name));
      return broken.find(isAbsent) ?? broken[0];
    });
    // Where none of the student's code is left to run, what the other calls show is not their work.
    const isAnyLeft = needed.some((names, index) => names.length > 0 && !culprits[index]);
    return culprits.flatMap((own, callIndex) => {
      const file = own ?? (isAnyLeft ? undefined : culprits.find(Boolean));
      return file ? { caseIndex, callIndex, message: '', needs: isAbsent(file) ? { file } : { file, log } } : [];
    });
  });
}

/** The folder in which packages begin. */
function rootOf(job: CallJob): string {
  const folder = packageOf(job);
  return dirname(job.module).slice(0, folder ? -folder.length : undefined) || '.';
}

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
