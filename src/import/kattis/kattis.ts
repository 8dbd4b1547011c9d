// A Kattis problem package, in the legacy format or a later one (Kattis/problem-package-format).
//
//   problem.yaml                     the type, the limits and the validator's flags
//   data/sample, data/secret         NAME.in and NAME.ans, in groups that testdata.yaml or test_group.yaml set up
//   output_validator(s)              a program that exits with 42 for a right output and 43 for a wrong one
//   include, submissions/accepted    files that each submission is given; solutions
//
// The statement, the input validators and the visualizers judge no submission, and are not read.

import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isFolder, readText } from '../../base/disk/files.ts';
import { linesOf, textOf } from '../../base/text/transcript.ts';
import { quote } from '../../base/text/visible.ts';
import { escapeLine } from '../../compare/pattern.ts';
import { sourceText } from '../../languages/uses.ts';
import { MAX_TEXT_BYTES, readOutputFile } from '../../spec/case-files.ts';
import { filesBelow } from '../../spec/given-files.ts';
import type { Written } from '../../spec/keys/key.ts';
import { anyLanguage, languageRank } from '../any-language.ts';
import { type Context, type Format, type WrittenCase, withAwards } from '../conversion.ts';
import { readSettings } from '../settings.ts';
import { casesIn, entries, isLegacy, type Node, type Problem, problemSchema, readGroup } from './package.ts';
import { scoring } from './scoring.ts';
import { judgeOf } from './validator.ts';

const MIB = 2 ** 20;
const FLAGS = { c: '-O2 -std=gnu17', cpp: '-O2 -std=gnu++20', java: '-Xss64m -XX:+UseSerialGC -Dfile.encoding=UTF-8' };

export const kattis: Format = {
  wants: 'a Kattis problem package (problem.yaml, or data/secret)',

  find(path) {
    if (!isFolder(path)) return basename(path) === 'problem.yaml' ? path : undefined;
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
