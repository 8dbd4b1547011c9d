// A loaded spec → a new, self-contained folder. It is built up from the cases given, never by deleting from the
// original, so that no comment, alias or shared key can carry over something that was left out.
import { readFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { stringify } from 'yaml';
import type { NamedFile } from '../base/files.ts';
import type { Check } from '../checks/check.ts';
import { BLANK_CASE } from '../spec/case.ts';
import type { Case, Expected, Spec } from '../spec/spec.ts';

type Written = Record<string, unknown>;

/** Relative name → content. The first is the spec itself. */
export function specFiles(spec: Spec, cases: readonly Case[]): Map<string, string | Buffer> {
  const specName = `${basename(spec.file, extname(spec.file))}.yaml`;
  const files = new Map<string, string | Buffer>([[specName, '']]);
  const copies = new Map<string, string>();
  const add = (folder: string, name: string, content: string | Buffer) => {
    let path = `${folder}/${name}`;
    for (let number = 2; files.has(path); number++) path = `${folder}-${number}/${name}`;
    files.set(path, content);
    return path;
  };
  const once = (key: string, make: () => string) => copies.get(key) ?? copies.set(key, make()).get(key);
  const places = {
    expected: ({ text, file, keys }: Expected) =>
      keys ? text : { file: once(`text ${file}`, () => add('transcripts', basename(file), text)) },
    file: ({ name, path }: NamedFile) => once(`file ${path}`, () => add('data', name, readFileSync(path))),
  };

  const written = cases.map((each) => changedKeys(writtenCase(each, places), writtenCase(BLANK_CASE, places)));
  const isCommon = (key: string) =>
    written.every((each) => JSON.stringify(each[key]) === JSON.stringify(written[0]?.[key]));
  const shared = pick(written[0] ?? {}, (key) => ['compare', 'limits', 'env', 'io'].includes(key) && isCommon(key));
  // Checks run among the files at the top, and every case has those too unless it replaces them.
  const commonFiles = spec.defaults.files.filter((file) => cases.every((each) => each.files.includes(file)));
  const document = {
    name: spec.name,
    submission: spec.submission,
    ...shared,
    files:
      commonFiles.length > 0
        ? Object.fromEntries(commonFiles.map((file) => [file.name, places.file(file)]))
        : undefined,
    starter: spec.starter && add('starter', spec.starter.name, spec.starter.text),
    cases: written.map((each) => pick(each, (key) => !(key in shared))),
    checks: spec.checks.length > 0 ? spec.checks.map(writtenCheck) : undefined,
  };
  return files.set(specName, stringify(document, { aliasDuplicateObjects: false, lineWidth: 0 }));
}

function writtenCase(
  each: Case,
  places: { expected(expected: Expected): unknown; file(file: NamedFile): unknown },
): Written {
  const { compare, limits } = each;
  const transcript = each.transcript && places.expected(each.transcript);
  const checksOnlyExit =
    each !== BLANK_CASE && !each.transcript && !each.contains && !each.stderr && Object.keys(each.writes).length === 0;
  return {
    name: each.name,
    points: each.points,
    'layout-credit': each.layoutCredit,
    hidden: each.hidden,
    hint: each.hint,
    run: each.run,
    args: each.args,
    env: each.env,
    io: each.io,
    files: Object.fromEntries(each.files.map((file) => [file.name, places.file(file)])),
    input: each.input,
    ...(typeof transcript === 'string' ? { expect: transcript } : { transcript: Object(transcript).file }),
    contains: each.contains,
    stderr: each.stderr && places.expected(each.stderr),
    writes: Object.fromEntries(
      Object.entries(each.writes).map(([name, expected]) => [name, places.expected(expected)]),
    ),
    // As text it differs from the default, and so is written even when it is 0.
    exit: checksOnlyExit ? String(each.exit) : each.exit,
    end: each.end,
    compare: {
      spaces: compare.spaces,
      'blank-lines': compare.blankLines,
      'letter-case': compare.letterCase,
      prompts: compare.prompts,
      'any-wording': compare.anyWording,
      tolerance: compare.tolerance,
    },
    limits: {
      time: `${limits.timeMs}ms`,
      wall: `${limits.wallMs}ms`,
      memory: `${limits.memoryBytes}B`,
      output: `${limits.outputBytes}B`,
    },
  };
}

function writtenCheck(check: Check): Written {
  const written = {
    name: check.name,
    points: check.points,
    penalty: check.penalty || undefined,
    files: check.files,
    rule: check.rules,
    'max-line-length': check.rules.includes('line-length') ? check.maxLineLength : undefined,
    mentions: check.mentions,
    forbid: check.forbid,
    'forbid-imports': check.forbidImports,
    'forbid-calls': check.forbidCalls,
    run: check.run,
    manual: check.manual || undefined,
  };
  return pick(written, (_, value) => !Array.isArray(value) || value.length > 0);
}

/** Leaves out what is the default. A longer `time` lengthens `wall`, so limits go all together. */
function changedKeys(written: Written, defaults: Written): Written {
  const changed = pick(written, (key, value) => JSON.stringify(value) !== JSON.stringify(defaults[key]));
  return changed.compare
    ? { ...changed, compare: changedKeys(Object(changed.compare), Object(defaults.compare)) }
    : changed;
}

function pick(object: Written, keep: (key: string, value: unknown) => boolean): Written {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => keep(key, value)));
}
