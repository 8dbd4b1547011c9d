// The kinds of single value in a spec. Each arrives as text; `meta` tells editors what else YAML may call it.
import * as z from 'zod';

export const text = z.string().meta({ type: ['string', 'number', 'boolean', 'null'] });

export const filled = text.refine((value) => value.trim() !== '', 'This is empty. Fill it in, or remove the key.');

export const flag = z
  .string()
  .refine((value) => /^(?:true|false|yes|no)$/i.test(value), 'Write true or false.')
  .meta({ type: 'boolean' })
  .transform((value) => /^(?:true|yes)$/i.test(value));

export const amount = z
  .string()
  .refine(
    (value) => /^(?:\d+\.?\d*|\.\d+)(?:e-?\d{1,2})?$/i.test(value),
    'Write a number that is 0 or more, such as 2 or 0.5.',
  )
  .meta({ type: 'number', minimum: 0 })
  .transform(Number);

export const share = measure({ '%': 0.01, '': 1 }, 'Write a share from 0% to 100%, such as 50%.', {
  least: 0,
  most: 1,
});

export const duration = measure(
  { ms: 1, s: 1000, m: 60_000, min: 60_000 },
  'Write a time with its unit, such as 500ms, 5s or 2m.',
  {
    least: 1,
    most: 86_400_000,
  },
);

const SIZE_UNITS = { b: 1, kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30 };

export const memorySize = measure(SIZE_UNITS, 'Write a size with its unit, such as 512MB or 2GB.', {
  least: 1,
  most: 2 ** 40,
});

export const outputSize = measure(SIZE_UNITS, 'Write a size of up to 64MB with its unit, such as 100KB or 1MB.', {
  least: 1,
  most: 2 ** 26,
});

export const exitStatus = z
  .string()
  .refine(
    (value) => value === 'any' || (/^\d+$/.test(value) && Number(value) < 256),
    'Write a status from 0 to 255, or any.',
  )
  .meta({ type: ['integer', 'string'] })
  .transform((value) => (value === 'any' ? ('any' as const) : Number(value)));

export const signalName = z.enum(
  'HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM'.split(' ').map((name) => `SIG${name}`),
);

export const terminalSize = z
  .string()
  .refine((value) => {
    const [, columns = 0, rows = 0] = /^(\d+)x(\d+)$/.exec(value)?.map(Number) ?? [];
    return columns >= 2 && columns <= 500 && rows >= 1 && rows <= 200;
  }, 'Write columns and rows, such as 80x24, up to 500x200.')
  .transform((value) => {
    const [columns = 0, rows = 0] = value.split('x').map(Number);
    return { columns, rows };
  });

export const command = z.union([filled, z.array(text).min(1, 'This is empty. Name a command.')]);

/** A name below the folder in which a program runs. */
export const localName = filled.refine(
  (name) => !/^[/\\]|^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(name),
  "This leads out of the program's folder. Use a relative name without `..`.",
);

/** One value stands for a list of one. */
export function oneOrMany<Item extends z.ZodType>(item: Item) {
  return z.union([z.array(item), item.transform((value) => [value])]);
}

export function measure(units: Record<string, number>, fix: string, range: { least: number; most: number }) {
  const parse = (value: string) => {
    const [, number, unit = ''] = /^(\d+\.?\d*|\.\d+) ?([a-z%]*)$/i.exec(value) ?? [];
    return Number(number) * (units[unit.toLowerCase()] ?? Number.NaN);
  };
  return z
    .string()
    .refine((value) => parse(value) >= range.least && parse(value) <= range.most, fix)
    .meta({ type: '' in units ? ['string', 'number'] : 'string' })
    .transform(parse);
}

export const expectedText = z.union([
  text,
  z.strictObject({ file: filled.describe('A file that holds the expected text.') }),
]);
export type WrittenExpected = z.output<typeof expectedText>;

export const integer = z
  .string()
  .refine((value) => /^-?\d{1,15}$/.test(value), 'Write a whole number, such as 42.')
  .meta({ type: 'integer' })
  .transform(Number);
