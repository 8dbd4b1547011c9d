// Loaded cases and checks → the keys that a spec would give them.
import type { NamedFile } from '../base/files.ts';
import type { Check } from '../checks/check.ts';
import type { Case, Expected } from './types.ts';

type Written = Record<string, unknown>;

/** What to write for a text or a file: the text itself, `{ file }`, or a path. */
export interface Places {
  expected(expected: Expected): unknown;
  file(file: NamedFile): unknown;
}

/** Only the keys in which the case differs from `defaults`. */
export function caseKeys(each: Case, defaults: Case, places: Places): Written {
  return changedKeys(writtenCase(each, places), writtenCase(defaults, places));
}

function writtenCase(each: Case, places: Places): Written {
  const { compare, limits } = each;
  const transcript = each.transcript && places.expected(each.transcript);
  const checksOnlyExit =
    each.name !== '' && !each.transcript && !each.contains && !each.stderr && Object.keys(each.writes).length === 0;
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

export function checkKeys(check: Check): Written {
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

export function pick(object: Written, keep: (key: string, value: unknown) => boolean): Written {
  return Object.fromEntries(Object.entries(object).filter(([key, value]) => keep(key, value)));
}
