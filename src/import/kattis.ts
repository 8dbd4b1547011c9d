// A Kattis problem package, in the legacy format or a later one (Kattis/problem-package-format).
//
//   problem.yaml                     the type, the limits and the validator's flags
//   data/sample, data/secret         NAME.in and NAME.ans, in groups that testdata.yaml or test_group.yaml set up
//   output_validator(s)              a program that exits with 42 for a right output and 43 for a wrong one
//   include, submissions/accepted    files that each submission is given; solutions
//
// The statement, the input validators and the visualizers judge no submission, and are not read.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { readText } from '../base/disk/files.ts';
import { linesOf, textOf } from '../base/text/transcript.ts';
import { quote } from '../base/text/visible.ts';
import { sizeInWords } from '../base/text/words.ts';
import { escapeLine } from '../compare/pattern.ts';
import { sourceText } from '../languages/uses.ts';
import { MAX_TEXT_BYTES, readOutputFile } from '../spec/case-files.ts';
import { filesBelow } from '../spec/given-files.ts';
import type { Written } from '../spec/keys/key.ts';
import { anyLanguage, languageRank } from './any-language.ts';
import { type Award, type Context, type Format, type WrittenCase, withAwards } from './conversion.ts';
import { judgeOf } from './kattis-validator.ts';
import { readSettings, scalar } from './settings.ts';

const words = z
  .union([z.array(scalar), scalar.transform((text) => text.split(/\s+/).filter(Boolean))], 'Write words, or a list')
  .optional();
const positive = z.coerce.number().positive().optional();

const problemSchema = z.object({
  problem_format_version: scalar,
  name: z.union([z.record(z.string(), scalar), scalar]),
  type: words,
  validation: z
    .union([z.record(z.string(), z.unknown()).transform((map) => Object.keys(map).filter((key) => map[key])), words])
    .optional(),
  validator_flags: words,
  languages: words,
  limits: z.object({ time_limit: positive, memory: positive, output: positive, code: positive }).nullish(),
  grading: z.object({ objective: scalar }).nullish(),
  constants: z.record(z.string(), z.unknown()).nullish(),
});

/** Of a group, or of one case. */
const settingsSchema = z.object({
  args: words,
  output_validator_args: words,
  output_validator_flags: z.union([words, z.object({ flags: words }).transform(({ flags }) => flags)]).optional(),
  full_feedback: z.boolean().optional(),
  hint: z.string().optional(),
  on_reject: z.string().optional(),
  grading: z.string().optional(),
  grader_flags: words,
  accept_score: z.coerce.number().optional(),
  reject_score: z.coerce.number().optional(),
  max_score: z.unknown().optional(),
  score_aggregation: z.string().optional(),
  require_pass: words,
  // The draft of 2023 had those three under one key.
  scoring: z
    .object({ score: z.unknown().optional(), aggregation: z.string().optional(), require_pass: words })
    .optional(),
});

type Problem = z.output<typeof problemSchema>;
type Settings = z.output<typeof settingsSchema>;

/** A group, or with no `children` a case. Its name is its path in data/. */
interface Node {
  name: string;
  own: Settings | undefined;
  /** With those that it inherits. */
  settings: Settings;
  children?: Node[];
}

const MIB = 2 ** 20;
const FLAGS = { c: '-O2 -std=gnu17', cpp: '-O2 -std=gnu++20', java: '-Xss64m -XX:+UseSerialGC -Dfile.encoding=UTF-8' };

export const kattis: Format = {
  wants: 'a Kattis problem package (problem.yaml, or data/secret)',

  find(path, isFolder) {
    if (!isFolder) return basename(path) === 'problem.yaml' ? path : undefined;
    return ['problem.yaml', 'data/secret'].some((name) => existsSync(join(path, name)))
      ? join(path, 'problem.yaml')
      : undefined;
  },

  read(file, context) {
    const root = dirname(file);
    const problem = existsSync(file) ? readSettings(file, problemSchema) : problemSchema.parse({});
    const traits = [...(problem.type ?? []), ...(problem.validation ?? [])];
    const validators = validatorsIn(root, problem);
    const validator = validators.length > 0 ? judgeOf(validators, context) : undefined;
    const kind = traits.find((each) => /^(?:interactive|multi-?pass|submit-answer)$/.test(each));
    const lacksValidator = !validator && (validators.length > 0 || traits.includes('custom'));
    const unsupported = kind !== undefined || lacksValidator;
    if (kind)
      context.leaveOut(`Every case, since the problem is ${kind}, and a case runs a program once on fixed input.`);
    else if (lacksValidator)
      context.leaveOut('Every case, since the output validator is missing, or is not in C, C++, Java or Python.');
    const data = readGroup(join(root, 'data'), '', {}, context);
    const cases = unsupported ? [] : casesIn(data).map((each) => toCase(each, root, problem, validator, context));
    if (entries(join(root, 'static_validator')).length > 0)
      context.leaveOut('The static validator. Write it as "checks".');
    const codeIn = (paths: string[]) =>
      paths
        .flatMap((path) => filesBelow({ name: path, path }))
        .map(sourceText)
        .join('\n');
    const code = codeIn([...validators, join(root, 'include')]);
    if (Object.keys(problem.constants ?? {}).some((name) => code.includes(`{{${name}`))) {
      context.leaveOut('The constants in the validator or the included files. Write their values in.');
    }
    const isScored = traits.includes('scoring') && !unsupported;
    if (
      isScored &&
      (isLegacy(problem) ? traits.includes('score') : /score(?:_multiplier)?\.txt/.test(codeIn(validators)))
    ) {
      context.leaveOut("The scores that the validator gives. Here an accepted output earns all of its case's points.");
    }
    const awards = isScored ? scoring(data, problem, context) : undefined;
    const memory = problem.limits?.memory ?? 2048;
    const included = entries(join(root, 'include'));
    const building = {
      program: 'program',
      memoryBytes: memory * MIB,
      flags: FLAGS,
      allows: (code: string) => problem.languages?.some((each) => each === 'all' || each === code) ?? true,
      before(code: string) {
        const folder = [code, 'default'].find((each) => included.includes(each));
        return folder && `cp -R .include/${folder}/. .`;
      },
    };
    const { name } = problem;
    return {
      name: (typeof name === 'string' ? name : (name.en ?? Object.values(name)[0])) || basename(root),
      from: 'Kattis',
      top: {
        // Kattis lets the stack take all the memory.
        submission: { ...anyLanguage(building, context), run: 'ulimit -s "$(ulimit -Hs)"; exec ./program' },
        files: included.length > 0 ? { '.include': context.fromSpec(join(root, 'include')) } : undefined,
        io: 'pipe',
        // A judge has as long as `wall`, and its first run may have to build the validator.
        limits: { ...timeAndOutput(root, problem, context), memory: `${memory}MB`, wall: validator && '120s' },
      },
      cases: withAwards(cases, awards ?? [{ points: 100, cases: cases.map(({ name }) => name) }]),
      candidates: unsupported ? [] : accepted(join(root, 'submissions', 'accepted')),
    };
  },
};

function entries(folder: string): string[] {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  return isFolder
    ? readdirSync(folder)
        .filter((name) => !name.startsWith('.'))
        .sort()
    : [];
}

function readGroup(folder: string, name: string, inherited: Settings, context: Context): Node {
  const read = (...files: string[]) => {
    const file = files.map((each) => join(folder, each)).find(existsSync);
    return file === undefined ? undefined : readSettings(file, settingsSchema);
  };
  const own = read('test_group.yaml', 'testdata.yaml');
  const settings = { ...inherited, ...own };
  const children = entries(folder).flatMap((entry): Node[] => {
    const path = join(folder, entry);
    const stem = entry.replace(/\.in$/, '');
    const below = name === '' ? stem : `${name}/${stem}`;
    if (name === '' ? /^(?:sample|secret)$/.test(entry) : entries(path).length > 0 && !entry.endsWith('.files')) {
      return [readGroup(path, below, settings, context)];
    }
    if (name === '' || stem === entry) return [];
    const sizes = [path, join(folder, `${stem}.ans`)].map((each) => statSync(each, { throwIfNoEntry: false })?.size);
    if (sizes.every((size) => size !== undefined && size <= MAX_TEXT_BYTES)) {
      return [{ name: below, own: undefined, settings: { ...settings, ...read(`${stem}.yaml`) } }];
    }
    const cause = sizes.includes(undefined)
      ? 'lacks its .in or .ans file'
      : `has a file of more than ${sizeInWords(MAX_TEXT_BYTES)}`;
    context.leaveOut(`${quote(below)} ${cause}.`);
    return [];
  });
  return { name, own, settings, children: children.filter((each) => casesIn(each).length > 0) };
}

function casesIn(node: Node): Node[] {
  return node.children?.flatMap(casesIn) ?? [node];
}

function namesIn(node: Node): string[] {
  return casesIn(node).map(({ name }) => name);
}

function toCase(
  { name, settings }: Node,
  root: string,
  problem: Problem,
  validator: Validator,
  context: Context,
): WrittenCase {
  const stem = join(root, 'data', name);
  const flags = [
    ...(problem.validator_flags ?? []),
    ...(settings.output_validator_args ?? settings.output_validator_flags ?? []),
  ];
  const answer = readOutputFile(`${stem}.ans`).text;
  const escaped = validator || !answer.includes('{{') ? answer : textOf(linesOf(answer).map(escapeLine));
  const given = filesBelow({ name: '', path: `${stem}.files` });
  const hint = existsSync(`${stem}.hint`) ? readText(`${stem}.hint`, MAX_TEXT_BYTES) : settings.hint;
  return {
    name,
    hidden: (settings.full_feedback ?? name.startsWith('sample/')) ? undefined : true,
    'input-file': context.fromSpec(`${stem}.in`),
    ...(escaped === answer ? { transcript: context.fromSpec(`${stem}.ans`) } : { expect: escaped }),
    args: settings.args?.length ? settings.args : undefined,
    files:
      given.length > 0 ? Object.fromEntries(given.map(({ name, path }) => [name, context.fromSpec(path)])) : undefined,
    hint: hint?.trim() || undefined,
    ...(validator ? { judge: validator(flags) } : { compare: compareOf(flags, context) }),
  };
}

/** The default validator's flags. */
function compareOf(flags: string[], { leaveOut }: Context): Written {
  const tolerances: { absolute?: number; relative?: number } = {};
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at] ?? '';
    const [isTolerance, kind] = /^float_(?:(absolute|relative)_)?tolerance$/.exec(flag) ?? [];
    const value = isTolerance ? Number(flags[++at]) : Number.NaN;
    if (value >= 0 && kind !== 'relative') tolerances.absolute = value;
    if (value >= 0 && kind !== 'absolute') tolerances.relative = value;
    if (!(value >= 0) && !/^(?:case|space_change)_sensitive$/.test(flag)) {
      leaveOut(`The default validator cannot read the flag ${quote(flag)} either.`);
    }
  }
  const { absolute, relative } = tolerances;
  const tolerance = relative === undefined ? absolute : [absolute ?? 0, `${Number((100 * relative).toPrecision(15))}%`];
  const letterCase = flags.includes('case_sensitive') ? undefined : 'ignore';
  if (!flags.includes('space_change_sensitive')) return { as: 'tokens', 'letter-case': letterCase, tolerance };
  if (!letterCase && tolerance === undefined) return { bytes: 'exact' };
  return { as: 'text', spaces: 'exact', 'letter-case': letterCase, tolerance };
}

/** Its flags → the value of `judge`. */
type Validator = ((flags: string[]) => string) | undefined;

/** In a legacy package, they count only if problem.yaml says so. */
function validatorsIn(root: string, problem: Problem): string[] {
  if (isLegacy(problem) && !problem.validation?.includes('custom')) return [];
  const within = (folder: string) => entries(join(root, folder)).map((name) => join(root, folder, name));
  const [only, ...others] = within('output_validator');
  if (!only) return within('output_validators');
  return others.length === 0 && entries(only).length > 0 ? [only] : [join(root, 'output_validator')];
}

function isLegacy({ problem_format_version: version }: Problem): boolean {
  return version === '' || version.startsWith('legacy');
}

function timeAndOutput(root: string, { limits }: Problem, { note, leaveOut }: Context): Written {
  // Legacy packages leave the time to the judge's machine, and its tools keep what they found in these.
  const stated = ['.timelimit', 'domjudge-problem.ini']
    .filter((name) => existsSync(join(root, name)))
    .map((name) => /^(?:timelimit *= *['"]?)?(\d[\d.]*)/m.exec(readText(join(root, name), MIB))?.[1]);
  const seconds = limits?.time_limit ?? stated.map(Number).find((each) => each > 0);
  if (!seconds)
    note('The package leaves the time limit to the judge, so it is 5 s. Set "limits.time" to suit your machine.');
  if (limits?.code) leaveOut(`The limit of ${limits.code} KiB on a submission's source.`);
  const output = limits?.output ?? 8;
  if (output > 64) leaveOut(`The output may be ${output} MiB there, and at most 64 here.`);
  return { time: `${seconds ?? 5}s`, output: `${Math.min(output, 64)}MB` };
}

function accepted(folder: string): string[] {
  const rankOf = (path: string) =>
    Math.min(...filesBelow({ name: path, path }).map(({ name }) => languageRank(name) ?? Infinity));
  return entries(folder)
    .map((name) => join(folder, name))
    .filter((path) => rankOf(path) < Infinity)
    .sort((a, b) => rankOf(a) - rankOf(b));
}

/** Undefined, and named, where points for passing sets of cases cannot say it. */
function scoring(data: Node, problem: Problem, { leaveOut }: Context): Award[] | undefined {
  const usesGraders = (node: Node): boolean =>
    node.settings.grader_flags !== undefined ||
    node.settings.accept_score !== undefined ||
    (node.children ?? []).some(usesGraders);
  const unsayable: string[] = problem.grading?.objective === 'min' ? ['a lower score is better'] : [];
  const awards =
    isLegacy(problem) || usesGraders(data) ? rootAwards(graded(data, unsayable)) : aggregated(data, unsayable);
  const holders = awards.filter(({ points }) => points > 0).map(({ cases }) => cases.at(-1));
  if (new Set(holders).size < holders.length) unsayable.push('one case ends several groups');
  if (unsayable.length === 0) return awards;
  leaveOut(
    `The scores, since ${unsayable[0]}. The spec gives 100 points for passing every case. Set "points" and "needs".`,
  );
  return undefined;
}

/** The later formats. */
function aggregated(data: Node, unsayable: string[]): Award[] {
  const groups = (node: Node): Node[] => (node.children ? [node, ...node.children.flatMap(groups)] : []);
  const awardsOf = (node: Node, above: string[]): Award[] => {
    const { name, own = {}, children = [] } = node;
    const isTop = name === 'secret';
    const mode = own.score_aggregation ?? own.scoring?.aggregation ?? (isTop ? 'sum' : 'pass-fail');
    const points = Number(own.max_score ?? own.scoring?.score ?? (isTop ? 100 : Number.NaN));
    const required = (own.require_pass ?? own.scoring?.require_pass ?? []).flatMap((wanted) => {
      const group = groups(data).find((each) => each.name === wanted || each.name === `secret/${wanted}`);
      return group ? namesIn(group) : [];
    });
    const needed = [...above, ...required];
    // A folder without settings only sorts the cases.
    const inner = children.filter((each) => each.own);
    if (inner.length > 0 && mode === 'sum') return inner.flatMap((each) => awardsOf(each, needed));
    if (inner.length > 0 && mode === 'min') unsayable.push(`${quote(name)} takes the least of its groups`);
    if (Number.isNaN(points)) unsayable.push(`${quote(name)} has no greatest score`);
    const names = namesIn(node);
    if (mode !== 'sum') return [{ points, cases: [...needed, ...names] }];
    return names.map((each) => ({ points: points / names.length, cases: [...needed, each] }));
  };
  return (data.children ?? []).filter(({ name }) => name === 'secret').flatMap((each) => awardsOf(each, []));
}

/** What the legacy default grader makes of a group. It is accepted if all of `required` pass, or with `isAny`, some. */
interface Graded {
  awards: Award[];
  required: string[];
  isAny?: boolean;
}

function graded({ name, settings, children }: Node, unsayable: string[]): Graded {
  const { accept_score: points = 1, reject_score, grading, on_reject, grader_flags: flags = [] } = settings;
  const refuse = (cause: string) => unsayable.push(`${quote(name || 'data')} ${cause}`);
  if (reject_score) refuse('gives points for a wrong answer');
  if (!children) return { awards: [{ points, cases: [name] }], required: [name] };
  if (grading === 'custom') refuse('has a grader of its own');
  const isIgnored = (each: Node) => each.name === 'sample' && flags.includes('ignore_sample');
  const parts = children.filter((each) => !isIgnored(each)).map((each) => graded(each, unsayable));
  const breaks = on_reject !== 'continue';
  const mode = flags.findLast((flag) => /^(?:sum|avg|min|max)$/.test(flag)) ?? 'sum';
  let awards = parts.flatMap((part, index) => {
    const earlier = breaks && mode !== 'min' ? parts.slice(0, index) : [];
    if (earlier.some(({ isAny }) => isAny)) refuse('stops at a group that any one case passes');
    const before = earlier.flatMap(({ required }) => required);
    return part.awards.map(({ points, cases }) => ({
      points: mode === 'avg' ? points / parts.length : points,
      cases: [...before, ...cases],
    }));
  });
  if (
    parts.length > 1 &&
    (mode === 'max' || (mode === 'avg' && breaks) || (mode === 'min' && awards.length > parts.length))
  ) {
    refuse(`takes the ${mode} of its scores`);
  }
  if (mode === 'min')
    awards = [{ points: Math.min(...awards.map(({ points }) => points)), cases: awards.flatMap(({ cases }) => cases) }];
  if (flags.findLast((flag) => /_errors?$|^always_accept$/.test(flag)) === 'always_accept')
    return { awards, required: [] };
  // Points then show that some part was accepted, unless a rejected part can have them too.
  const provesAccepted = ({ awards, required }: Graded) =>
    awards.every(({ points, cases }) => points === 0 || required.every((each) => cases.includes(each)));
  if (flags.includes('accept_if_any_accepted') && parts.length > 1) {
    if (!parts.every(provesAccepted)) refuse('counts the points of rejected groups if another is accepted');
    return { awards, required: [], isAny: true };
  }
  if (
    parts
      .filter(({ isAny }) => isAny)
      .some(
        (part) =>
          awards.length > part.awards.length &&
          parts.some((other) => other !== part && other.awards.some(({ points }) => points > 0)),
      )
  ) {
    refuse('needs any one case of a group');
  }
  return { awards, required: parts.flatMap(({ required }) => required), isAny: parts.some(({ isAny }) => isAny) };
}

/** A submission that is not accepted has no score. */
function rootAwards({ awards, required }: Graded): Award[] {
  if (awards.some(({ cases }) => cases.some((each) => !required.includes(each)))) {
    return awards.map(({ points, cases }) => ({ points, cases: [...required, ...cases] }));
  }
  return [{ points: awards.reduce((total, { points }) => total + points, 0), cases: required }];
}
