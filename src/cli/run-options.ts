// The options that several commands share.
import { type Command, Option } from 'commander';
import { LAYOUT_NAMES } from '../lms/systems/index.ts';
import { SANDBOX_CHOICES, type SandboxChoice } from '../run/sandbox/setup.ts';
import { DRIVER_CHOICES, type DriverChoice } from '../run/terminal/driver.ts';
import { repeated, wholeNumber } from './option-values.ts';

export interface RunOptions {
  sandbox: SandboxChoice;
  driver: DriverChoice;
  cold?: boolean;
  jobs?: number;
}

const SHARED = {
  earlier: new Option(
    '--earlier <submissions>',
    "another year's submissions, to look for similar programs in; may be repeated",
  ).argParser(repeated),
  format: formatOption(['text', 'json']),
  layout: new Option(
    '--layout <lms>',
    'which system the submissions were downloaded from (default: recognised from the file names)',
  ).choices(LAYOUT_NAMES),
  sandbox: new Option(
    '--sandbox <kind>',
    'how to confine submissions; auto takes bubblewrap, or else landlock, and runs none of them where neither works',
  )
    .choices(SANDBOX_CHOICES)
    .default('auto'),
  jobs: new Option(
    '--jobs <n>',
    'how many programs run at once (default: 3 for each core, but at most 1 for each GB of memory, and from 2 to 32)',
  ).argParser(wholeNumber(1, 256)),
  driver: new Option(
    '--driver <kind>',
    'how to tell when a program waits; guess works as on macOS, and no-terminal as on Windows',
  )
    .choices(DRIVER_CHOICES)
    .default('auto'),
  cold: new Option('--cold', 'start every run of a submission from nothing, which is slower'),
};

export function addShared(command: Command, ...names: (keyof typeof SHARED)[]): void {
  for (const name of names) command.addOption(SHARED[name]);
}

export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'the format of the report').choices(formats).default('text');
}
