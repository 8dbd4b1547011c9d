import { constants } from 'node:os';
import type { Ending } from '../types.ts';

/** The statuses with which Windows ends a program, as the signals that end it elsewhere for the same mistake. */
const WINDOWS_CRASHES: Record<number, string> = {
  3221225477: 'SIGSEGV',
  3221225725: 'SIGSEGV',
  3221225501: 'SIGILL',
  3221225620: 'SIGFPE',
  3221226356: 'SIGABRT',
  3221226505: 'SIGABRT',
};

export const SANDBOX_KILLED: Ending = {
  kind: 'error',
  reason: 'The program could not be run: its sandbox was killed.',
};

/** `indirect`: the status came through a shell or sandbox, which gives signal n as 128 + n. */
export function endingOf(status: number | null, signal: string | null, indirect = false): Ending {
  if (process.platform === 'win32') {
    const crash = WINDOWS_CRASHES[status ?? 0];
    return crash ? signalled(crash) : { kind: 'exited', status: status ?? 1 };
  }
  const name = signal ?? (indirect && status !== null && status > 128 ? signalName(status - 128) : undefined);
  return name === undefined ? { kind: 'exited', status: status ?? 0 } : signalled(name);
}

function signalled(signal: string): Ending {
  const number: number | undefined = Object(constants.signals)[signal];
  return { kind: 'signalled', signal, status: number && 128 + number };
}

/** A sandbox passes on its program's signal as a status. So one of its own is another's doing, unless a key sent it. */
export function sandboxEndingOf(status: number | null, signal: string | null): Ending {
  const isKilled = signal !== null && signal !== 'SIGINT' && signal !== 'SIGQUIT';
  return isKilled ? SANDBOX_KILLED : endingOf(status, signal, true);
}

export function signalName(number: number): string | undefined {
  return Object.entries(constants.signals).find(([, each]) => each === number)?.[0];
}
