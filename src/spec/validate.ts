// Checks data against the schema, words each mistake, and salvages the rest so that later checks can still run.
import * as z from 'zod';
import { quote } from '../base/text/visible.ts';
import { nearest, suggest } from '../base/text/words.ts';
import type { SpecReader } from './reader.ts';
import type { Keys } from './types.ts';

interface KeyMistake {
  keys: Keys;
  message: string;
  part?: 'key';
  /** The known key that an unknown one is a slip for. */
  meant?: string | undefined;
  /** YAML read keys where text was meant. */
  isText?: true;
}

const CHECKING_KEY = /^(?:expect|transcript|contains|lacks|judge|writes|exit|signal|absent|steps)$/;

/** What is salvaged serves only to find more mistakes: it is never run. */
export function validate<Written>(
  schema: z.ZodType<Written>,
  data: unknown,
  report: SpecReader['report'],
): Written | undefined {
  for (let round = 0; round < 4; round++) {
    const parsed = schema.safeParse(data, { reportInput: true });
    if (parsed.success) return parsed.data;
    const mistakes = parsed.error.issues.flatMap((issue) => mistakesOf(schema, issue, []));
    const meant = new Set(
      mistakes.map((mistake) => mistake.meant && [...mistake.keys.slice(0, -1), mistake.meant].join('\0')),
    );
    for (const mistake of mistakes) {
      if (round === 0 && !meant.has(mistake.keys.join('\0'))) report(mistake.keys, mistake.message, mistake.part);
    }
    for (const mistake of mistakes) salvage(data, mistake);
  }
  return undefined;
}

function mistakesOf(schema: z.ZodType, issue: z.core.$ZodIssue, above: Keys): KeyMistake[] {
  const keys = [...above, ...issue.path.filter((key) => typeof key !== 'symbol')];
  switch (issue.code) {
    case 'unrecognized_keys': {
      const known = knownKeys(schema, keys);
      // As a rule, this is a line with a colon in it.
      if (
        (keys.at(-2) === 'input' || keys.at(-2) === 'any-of' || keys.at(-1) === 'expect') &&
        !issue.keys.some((key) => nearest(key, known))
      ) {
        return [{ keys, message: wrongShape(keys, 'string', issue.input), isText: true }];
      }
      return issue.keys.map((key) => ({
        keys: [...keys, key],
        message: `Unknown key ${quote(key)}. ${suggest(key, known)}`,
        part: 'key',
        meant: nearest(key, known),
      }));
    }
    case 'invalid_union': {
      const branches = issue.errors.map((branch) => branch.flatMap((inner) => mistakesOf(schema, inner, keys)));
      // Keys that are none of ours are text with a colon in it, and nothing is missing from that.
      const isText = (mistake: KeyMistake) => mistake.isText && mistake.keys.length === keys.length;
      const asText = branches.flat().find(isText);
      if (asText) return [asText];
      const fitting = issue.errors.findIndex((branch) => !branch.every(isWrongShape));
      return branches[Math.max(fitting, 0)] ?? [];
    }
    case 'invalid_key':
      return issue.issues
        .flatMap((inner) => mistakesOf(schema, inner, keys))
        .map((mistake) => ({ ...mistake, part: 'key' }));
    case 'invalid_value': {
      const value = String(issue.input);
      return [{ keys, message: `${quote(value)} is not allowed here. ${suggest(value, issue.values.map(String))}` }];
    }
    case 'invalid_type':
      return [{ keys, message: wrongShape(keys, issue.expected, issue.input) }];
    default:
      return [{ keys, message: issue.message }];
  }
}

function isWrongShape(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  return issue.code === 'invalid_type' || (issue.code === 'invalid_union' && issue.errors.flat().every(isWrongShape));
}

function wrongShape(keys: Keys, expected: string, input: unknown): string {
  const key = keys.findLast((each) => typeof each === 'string');
  if (key === undefined) return 'A spec is made of keys such as "name:" and "cases:". Run `nim init` for a start.';
  if (input === undefined) return `The key "${key}" is missing here. Add it.`;
  const subject = key === keys.at(-1) ? `"${key}"` : `An item of "${key}"`;
  if (expected === 'array') return `${subject} must be a list. Write [a, b], or begin each item's line with "- ".`;
  if (expected !== 'string') return `${subject} must hold keys. Write them as "key: value" on indented lines.`;
  return `${subject} must be text, but YAML reads ${Array.isArray(input) ? 'a list' : 'keys'} here. Put it in quotes.`;
}

function knownKeys(whole: z.ZodType, keys: Keys): string[] {
  const withBranches = (schema: unknown): z.core.JSONSchema.BaseSchema[] => {
    if (typeof schema !== 'object' || schema === null) return [];
    const object: z.core.JSONSchema.BaseSchema = { ...schema };
    return [object, ...(object.anyOf ?? []).flatMap(withBranches)];
  };
  let schemas = withBranches(z.toJSONSchema(whole, { io: 'input' }));
  for (const key of keys) {
    schemas = schemas.flatMap((schema) =>
      withBranches(typeof key === 'number' ? schema.items : (schema.properties?.[key] ?? schema.additionalProperties)),
    );
  }
  return schemas.flatMap((schema) => Object.keys(schema.properties ?? {}));
}

/** A valid item for the list that the keys lead into. */
function standIn(keys: Keys, name: string): unknown {
  const [list, , key] = keys;
  if (keys.at(-2) === 'steps') return {};
  if (key === undefined && list === 'cases') return { name, exit: '0' };
  if (key === undefined && list === 'checks') return { name, manual: 'true' };
  if (key === 'rule') return 'line-length';
  return key === 'forbid' ? 'list' : '0';
}

/** Renames a misspelt key, or drops a bad value. An item of a list keeps its place, so that positions stay true. */
function salvage(data: unknown, { keys, meant }: KeyMistake): void {
  const parent = keys.slice(0, -1).reduce<unknown>((value, key) => Object(value)[key], data);
  const last = keys.at(-1);
  if (typeof parent !== 'object' || parent === null || last === undefined) return;
  const value: unknown = Reflect.get(parent, last);
  const unique = `\0${keys.join()}`;
  const isRule = keys[0] === 'checks' && (last === 'rule' || last === 'forbid');
  if (typeof last === 'number') Reflect.set(parent, last, standIn(keys, unique));
  else if (value === undefined) Reflect.set(parent, last, last === 'cases' ? [] : unique);
  else if (isRule) Reflect.set(parent, last, standIn(keys, unique));
  else Reflect.deleteProperty(parent, last);
  if (meant && !(meant in parent)) Reflect.set(parent, meant, value);
  // Dropping these would only draw a second message, that the case checks nothing.
  const isCheckOfCase = keys.length === 3 && keys[0] === 'cases' && CHECKING_KEY.test(String(last));
  if (isCheckOfCase && !meant) Reflect.set(parent, 'exit', '0');
}
