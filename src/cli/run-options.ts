// The options of every command that runs programs.
import { Option } from 'commander';
import { LAYOUT_NAMES } from '../lms/systems/index.ts';
import { SANDBOX_CHOICES, type SandboxChoice } from '../run/sandbox/setup.ts';
import { DRIVER_CHOICES, type DriverChoice } from '../run/terminal/driver.ts';
import { wholeNumber } from './invocation.ts';

export interface RunOptions {
  sandbox: SandboxChoice;
  driver: DriverChoice;
  jobs?: number;
}

export const sandboxOption = () =>
  new Option('--sandbox <kind>', 'confine submissions: auto goes without, and warns, where bubblewrap does not work')
    .choices(SANDBOX_CHOICES)
    .default('auto');

export const driverOption = () =>
  new Option(
    '--driver <kind>',
    'force a fallback: guess when the program waits (as on macOS), or also do without a terminal (as on Windows)',
  )
    .choices(DRIVER_CHOICES)
    .default('auto');

export const jobsOption = () =>
  new Option('--jobs <n>', 'how many programs run at once (default: 3 for each core)').argParser(wholeNumber(1, 256));

export const layoutOption = () =>
  new Option('--layout <lms>', 'how the download is laid out (default: recognised from its names)').choices(
    LAYOUT_NAMES,
  );

export function earlierOption(): Option {
  return new Option('--earlier <submissions>', "also compare with another year's class; may be repeated").argParser(
    (path, paths: string[] = []) => [...paths, path],
  );
}
