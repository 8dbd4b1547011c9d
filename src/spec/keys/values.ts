// The kinds of single value in a spec. Each arrives as text; `meta` tells editors what else YAML may call it.
import * as z from 'zod';
import { DAY_MS, MINUTE_MS } from '../../base/time.ts';

export const text = z.string().meta({ type: ['string', 'number', 'boolean', 'null'] });

export const filled = text.refine((value) => value.trim() !== '', 'This is empty. Fill it in, or remove the key.');

export const flag = parsed({ type: 'boolean' }, 'Write true or false.', (value) =>
  /^(?:true|false|yes|no)$/i.test(value) ? /^(?:true|yes)$/i.test(value) : undefined,
);

export const amount = parsed(
  { type: 'number', minimum: 0 },
  'Write a number that is 0 or more, such as 2 or 0.5.',
  (value) => (/^(?:\d+\.?\d*|\.\d+)(?:e-?\d{1,2})?$/i.test(value) ? Number(value) : undefined),
);

export const integer = parsed({ type: 'integer' }, 'Write a whole number, such as 42.', (value) =>
  /^-?\d{1,15}$/.test(value) ? Number(value) : undefined,
);

const TIME_UNITS = { ms: 1, s: 1000, m: MINUTE_MS, min: MINUTE_MS };
const SIZE_UNITS = { b: 1, kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30 };

export const share = measure({ '%': 0.01, '': 1 }, 0, 1, 'Write a share from 0% to 100%, such as 50%.');
export const duration = measure(TIME_UNITS, 1, DAY_MS, 'Write a time with its unit, such as 500ms, 5s or 2m.');
export const memorySize = measure(SIZE_UNITS, 1, 2 ** 40, 'Write a size with its unit, such as 512MB or 2GB.');
export const outputSize = measure(
  SIZE_UNITS,
  1,
  2 ** 26,
  'Write a size of up to 64MB with its unit, such as 100KB or 1MB.',
);

export const exitStatus = parsed({ type: ['integer', 'string'] }, 'Write a status from 0 to 255, or any.', (value) => {
  if (value === 'any') return 'any' as const;
  return /^\d+$/.test(value) && Number(value) < 256 ? Number(value) : undefined;
});

export const signalName = z.enum(
  'HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM'.split(' ').map((name) => `SIG${name}`),
);

export const terminalSize = parsed({}, 'Write columns and rows, such as 80x24, up to 500x200.', (value) => {
  const [, columns = 0, rows = 0] = /^(\d+)x(\d+)$/.exec(value)?.map(Number) ?? [];
  return columns >= 2 && columns <= 500 && rows >= 1 && rows <= 200 ? { columns, rows } : undefined;
});

export const command = z.union([filled, z.array(text).min(1, 'This is empty. Name a command.')]);

/** A name below the folder in which a program runs. */
export const localName = filled.refine(
  (name) => !/^[/\\]|^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(name),
  "This leads out of the program's folder. Use a relative name without `..`.",
);

export function optionalKeys<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape).partial();
}

/** One value stands for a list of one. */
export function oneOrMany<Item extends z.ZodType>(item: Item) {
  return z.union([z.array(item), item.transform((value) => [value])]);
}

/** Text that is a mistake, with the advice `fix`, wherever `parse` makes nothing of it. */
export function parsed<Value>(
  meta: z.GlobalMeta,
  fix: string | ((value: string) => string),
  parse: (value: string) => Value | undefined,
) {
  const error = typeof fix === 'string' ? fix : ({ input }: { input?: unknown }) => fix(String(input));
  const valid = z.string().refine((value) => parse(value) !== undefined, { error });
  return valid.meta(meta).transform((value) => parse(value) as Value);
}

export function measure(units: Record<string, number>, least: number, most: number, fix: string) {
  return parsed({ type: '' in units ? ['string', 'number'] : 'string' }, fix, (value) => {
    const [, number, unit = ''] = /^(\d+\.?\d*|\.\d+) ?([a-z%]*)$/i.exec(value) ?? [];
    const measured = Number(number) * (units[unit.toLowerCase()] ?? Number.NaN);
    return measured >= least && measured <= most ? measured : undefined;
  });
}

export const expectedText = z.union([
  text,
  z.strictObject({ file: filled.describe('A file that holds the expected text.') }),
]);
export type WrittenExpected = z.output<typeof expectedText>;
