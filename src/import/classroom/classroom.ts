// GitHub Classroom's autograding, in both its forms.
//
//   .github/classroom/autograding.json   a list of tests, which the action education/autograding runs
//   .github/workflows/*.yml              a step for each test, by classroom-resources' io, command or python grader
//
// A test passes if its setup and its command both exit with 0, and its stdout, less the white space at both ends, is,
// includes or matches what is expected. All tests run one after another in the student's repository.

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { attempt } from '../../base/attempt.ts';
import { isFolder } from '../../base/disk/files.ts';
import { quote } from '../../base/text/visible.ts';
import { escapeText } from '../../compare/pattern.ts';
import type { Written } from '../../spec/keys/key.ts';
import { type Context, type Format, inputOf, namer, type WrittenCase } from '../conversion.ts';
import { fromJavaScript } from '../regex.ts';
import { readSettings } from '../settings.ts';
import { type Repository, readRepository, shareOut } from './repository.ts';
import { fromJson, fromWorkflow, isTest, type Test, workflowSchema, workflowUsing } from './steps.ts';
import { offline, standingAlone } from './workspace.ts';

const JSON_FILE = '.github/classroom/autograding.json';
const PYTEST = /^(?:\w+=[\w.:/]+ )*(?:python3? -m )?pytest(?![^ ])(?!.*(?:--junit|--cov|--co\b))[^;&|<>`$#\n]*$/;

export const classroom: Format = {
  wants: `a GitHub Classroom repository (${JSON_FILE}, or a workflow with its graders)`,

  find(path) {
    if (!isFolder(path)) return /\.(?:json|ya?ml)$/i.test(path) ? path : undefined;
    const inside = [JSON_FILE, basename(JSON_FILE)].map((name) => join(path, name)).find(existsSync);
    return workflowUsing(/\/autograding-\w+-grader@/, path) ?? inside;
  },

  read(file, context) {
    const root = /^(.*)[/\\]\.github[/\\]/.exec(file)?.[1] ?? dirname(file);
    const repository = readRepository(root);
    const workflow = file.endsWith('.json') ? workflowUsing(/\/autograding@/, root) : file;
    const json = () => fromJson(file === workflow ? join(root, JSON_FILE) : file);
    // GitHub runs no step of a workflow that it cannot read, so there is none to keep.
    const isSound = workflow && (workflow === file || attempt(() => readSettings(workflow, workflowSchema)));
    if (workflow && !isSound) context.note(`${basename(workflow)} is no valid workflow, so only the tests were read.`);
    const ofWorkflow = isSound ? fromWorkflow(workflow, json, repository, context) : [];
    const steps = ofWorkflow.some(isTest) || file === workflow ? ofWorkflow : json();
    const isScored = steps.some((step) => isTest(step) && step.points > 0);
    if (!isScored) context.note('No test has points in Classroom, so each has 1 here.');

    const nameFor = namer();
    const { jobs, needs } = offline(steps, repository, context);
    const alone = standingAlone(jobs, repository);
    const { teachers, students } = shareOut(repository, jobs, context);
    const files = Object.fromEntries(
      [...teachers.map((name) => [name, name]), ...needs.files].map(([name, from = '']) => [
        name,
        context.fromSpec(join(root, from)),
      ]),
    );
    // make would take a student's GNUmakefile before the teacher's Makefile.
    const makefile = files.Makefile ?? files.makefile;
    if (makefile) files.GNUmakefile ??= makefile;
    const cases = jobs.flatMap((test, index) => {
      if (!isTest(test)) {
        if (test.obstacle) context.leaveOut(`The workflow's step ${quote(test.run)} ${test.obstacle}.`);
        return [];
      }
      const name = nameFor(test.name);
      const obstacle = test.obstacle ?? obstacleOf(test);
      const quietly = obstacle ? { ...context, note() {}, leaveOut() {} } : context;
      const written = toCase(
        { ...test, name, points: isScored ? test.points : 1 },
        alone.before[index] ?? [],
        teachers,
        repository,
        quietly,
      );
      if (obstacle) context.leaveOut(`${quote(name)} ${obstacle}.`, written);
      return obstacle ? [] : [written];
    });
    return {
      name: basename(root),
      from: 'GitHub Classroom',
      top: {
        submission: { files: students, build: alone.build },
        files: Object.keys(files).length > 0 ? files : undefined,
        env: needs.env,
        io: 'pipe',
      },
      cases,
      candidates: repository.names.some(
        (name) => !teachers.includes(name) && !/^(?:\.|readme|license)/i.test(name) && join(root, name) !== file,
      )
        ? [root]
        : [],
    };
  },
};

function obstacleOf({ run, output, testFiles, needsOutput }: Test): string | undefined {
  if (run.trim() === '') return 'has no command';
  if (testFiles?.length === 0) return 'runs the test files, and the repository has none';
  if (!output) return undefined;
  if (needsOutput && output.text === '') return 'has no expected output, so Classroom passes nobody';
  if (!/^(?:exact|contains|regex)$/.test(output.method))
    return `compares by ${quote(output.method)}, so Classroom passes nobody`;
  const isValid = output.method !== 'regex' || attempt(() => new RegExp(output.text));
  return isValid ? undefined : 'has an invalid regular expression, so Classroom passes nobody';
}

function toCase(
  test: Test,
  before: string[],
  teachers: string[],
  repository: Repository,
  context: Context,
): WrittenCase {
  const { name, points, output, testFiles } = test;
  const run = test.run.trim();
  const time = `${Number((60 * test.minutes).toFixed(3))}s`;
  const common = { name, points, limits: { time, wall: time, memory: '2GB', output: '4MB' } };
  const script = (last: string) => (before.length > 0 ? `${[...before, last].join('\n')}\n` : last);
  const plain = { ...common, run: script(run), input: inputOf(test.input), exit: 0 };
  const guarded = /\bpytest\b/.test(run) ? { ...plain, env: withoutStudentsSettings(teachers) } : plain;
  if (output) return { ...guarded, ...comparison(output) };
  if (!PYTEST.test(run) && !testFiles) return guarded;

  // A report gives feedback on each test and brings in the guards against tampering, but it needs the tests' names.
  const tests = context.hasSolution ? undefined : testFiles && pytestNames(testFiles, repository);
  if (context.hasSolution || tests) {
    const reporting = script(`${run} ${testFiles ? '--rootdir=. ' : ''}--junitxml=report.xml`);
    return { ...common, credit: testFiles && 'parts', run: reporting, junit: 'report.xml', tests };
  }
  const fix = 'Import from a solved copy to get';
  if (testFiles)
    context.leaveOut(`The share of each test in ${quote(name)}, which passes or fails as one. ${fix} them.`);
  else
    context.note(
      `With no solution, pytest's exit status decides. ${fix} feedback on each test, and guards against tampering.`,
    );
  return guarded;
}

/** As a report has them. Undefined where only running the files would tell. */
function pytestNames(files: readonly string[], { textOf }: Repository): string[] | undefined {
  const names = new Set<string>();
  for (const file of files) {
    const code = textOf(file).replace(/("{3}|'{3})[\s\S]*?\1/g, '""');
    if (/parametrize|params *=|skip|xfail|subtest|^class \w+\((?!(?:unittest\.)?TestCase\)|(?:object)?\))/im.test(code))
      return undefined;
    let inside: string | undefined;
    for (const line of code.split('\n')) {
      if (/^\w/.test(line)) inside = /^class (Test\w*|\w+(?=\(.*TestCase))/.exec(line)?.[1];
      const [, indent, test] = /^(\s*)(?:async )?def (test\w*)/.exec(line) ?? [];
      if (test && indent && !inside) return undefined;
      if (test) names.add([...file.slice(0, -'.py'.length).split('/'), inside ?? [], test].flat().join('.'));
    }
  }
  return names.size > 0 ? [...names] : undefined;
}

/** A student's conftest.py or pytest.ini could pass every test. Where the teacher has one, it replaces theirs. */
function withoutStudentsSettings(teachers: readonly string[]): Written {
  const has = (pattern: RegExp) => teachers.some((each) => pattern.test(each));
  const options = [
    has(/conftest\.py$/) ? [] : '--noconftest',
    has(/(?:pytest\.ini|pyproject\.toml|tox\.ini|setup\.cfg)$/) ? [] : '-c /dev/null --rootdir=.',
  ];
  return { PYTEST_ADDOPTS: options.flat().join(' ') };
}

function comparison({ text, method }: { text: string; method: string }): Written {
  const compare = { as: 'text' };
  const expected = escapeText(text.replaceAll('\r\n', '\n').trim());
  if (method === 'exact') return { compare, expect: expected };
  if (method !== 'regex') return expected === '' ? {} : { compare, expect: `{{any}}${expected}{{any}}` };
  const regex = fromJavaScript(text);
  if (regex !== undefined) return { compare, expect: `{{any}}{{/${regex}/}}{{any}}` };
  // Look-around and back-references are beyond RE2, so JavaScript itself decides.
  const script = [
    `const regex = ${attempt(() => new RegExp(text))};`,
    'const output = fs.readFileSync(process.env.NIM_ACTUAL, "utf8").replaceAll("\\r\\n", "\\n").trim();',
    'if (!regex.test(output)) { console.log("The output does not match " + regex); process.exitCode = 1; }',
  ];
  return { judge: ['node', '-e', script.join(' ')] };
}
