// Chooses how programs are driven on this machine.

import { attempt } from '../../base/attempt.ts';
import { type Libc, loadLibc } from '../process/libc.ts';
import { readOnce, statFields } from '../process/proc.ts';
import { ProcessList } from '../process/ps.ts';
import { hasProc } from '../process/tree.ts';
import type { RunRequest } from '../types.ts';
import type { Pipes } from './pipes.ts';
import { Terminal } from './pty.ts';
import { kernelCanSay } from './waiting.ts';

/** `guess` behaves as macOS does, and `no-terminal` as Windows does, or any system without koffi. */
export const DRIVER_CHOICES = ['auto', 'guess', 'no-terminal'] as const;
export type DriverChoice = (typeof DRIVER_CHOICES)[number];

/** The connection to a running program. */
export type Channel = Terminal | Pipes;

/** What a supervisor needs of one. */
export type Streams = Pick<Pipes, 'drain' | 'type' | 'endInput' | 'isSecret'>;

export interface Driver {
  name: 'exact' | 'guess' | 'no-terminal';
  libc: Libc | undefined;
  /** Undefined where there is no /proc to read processes from. */
  pageBytes: number | undefined;
  /** Set where processes are read from `ps`. All runs share it. */
  ps?: ProcessList | undefined;
}

export function chooseDriver(choice: DriverChoice): Driver {
  const libc = choice === 'no-terminal' ? undefined : loadLibc();
  const pageBytes = hasProc() ? measurePage() : undefined;
  const ps = process.platform !== 'win32' && (choice === 'guess' || !pageBytes) ? new ProcessList() : undefined;
  if (!libc || !opensTerminal(libc)) return { name: 'no-terminal', libc, pageBytes, ps };
  return { name: choice === 'auto' && pageBytes && kernelCanSay() ? 'exact' : 'guess', libc, pageBytes, ps };
}

export function hasTerminal({ input }: RunRequest, { name }: Driver): boolean {
  return input.io === 'terminal' && name !== 'no-terminal';
}

function opensTerminal(libc: Libc): boolean {
  const terminal = attempt(() => new Terminal(libc, () => true));
  terminal?.close();
  return terminal !== undefined;
}

/** Node has no call for the page size, but our own memory is known both in bytes and in pages. */
function measurePage(): number {
  const pages = Number(statFields(readOnce('/proc/self/stat') ?? '')[21]);
  return 2 ** Math.round(Math.log2(process.memoryUsage.rss() / pages));
}
