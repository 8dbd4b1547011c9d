// Asks Linux whether a program is waiting for its terminal. It is when one of its tasks is blocked on the terminal
// (in read, poll, select or epoll) and none is running or about to wake.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import type { ProcReader } from '../process/proc.ts';
import type { Process } from '../process/tree.ts';

/**
 * `soon`: it waits for the terminal, but also for a timer that runs out in `timerMs` and may make it print first.
 * `unknown`: the kernel will not say.
 */
export type Waiting = { answer: 'yes' | 'no' | 'unknown' } | { answer: 'soon'; timerMs: number };

type Call = 'read' | 'poll' | 'ppoll' | 'select' | 'pselect' | 'epoll' | 'epoll2' | 'nanosleep' | 'clockSleep';

const CALLS: Record<string, Record<number, Call>> = {
  // 3 is read for 32-bit programs. For the others it is close, which does not block.
  x64: {
    0: 'read',
    3: 'read',
    19: 'read',
    275: 'read',
    40: 'read',
    7: 'poll',
    271: 'ppoll',
    23: 'select',
    270: 'pselect',
    232: 'epoll',
    281: 'epoll',
    441: 'epoll2',
    35: 'nanosleep',
    230: 'clockSleep',
  },
  arm64: {
    63: 'read',
    65: 'read',
    76: 'read',
    73: 'ppoll',
    72: 'pselect',
    22: 'epoll',
    441: 'epoll2',
    101: 'nanosleep',
    115: 'clockSleep',
  },
};

// An idle Node program sits in epoll with a timeout of about 8 s.
const LONGEST_TIMER_MS = 5000;
const DEV_TTY = 5 << 8;
const POLLIN = 1;
const TIMER_ABSTIME = 1;
const CLOCK_REALTIME = 0;
const MAX_WATCHED = 1024;

export function kernelCanSay(proc: ProcReader): boolean {
  return process.arch in CALLS && /^\d+ 0x/.test(proc.read('/proc/self/syscall') ?? '');
}

/** The caller has seen that no process is busy, and makes sure that none ran during this scan. */
export function askKernel(processes: Process[], device: number, proc: ProcReader): Waiting {
  let onTerminal = false;
  let refused = false;
  let timerMs: number | undefined;
  for (const { pid, tasks } of processes) {
    for (const task of tasks) {
      const text = proc.read(`/proc/${pid}/task/${task}/syscall`);
      if (text?.startsWith('running')) return { answer: 'no' };
      const blocked = text === undefined ? undefined : attempt(() => inspect(new Task(pid, device, proc), text));
      refused ||= !blocked;
      onTerminal ||= blocked?.onTerminal ?? false;
      if (blocked && blocked.timerMs <= LONGEST_TIMER_MS) timerMs = Math.max(timerMs ?? 0, blocked.timerMs);
    }
  }
  if (!onTerminal) return { answer: refused ? 'unknown' : 'no' };
  return timerMs === undefined ? { answer: 'yes' } : { answer: 'soon', timerMs };
}

function inspect(task: Task, syscall: string): { onTerminal: boolean; timerMs: number } {
  const [number, ...words] = syscall.split(' ', 6);
  const pointer = (index: number) => BigInt(words[index] ?? 0);
  const integer = (index: number) => Number(BigInt.asIntN(32, pointer(index)));
  const milliseconds = (index: number) => (integer(index) < 0 ? Infinity : integer(index));
  // A timer on a wait for something else is housekeeping, such as a runtime's collector.
  const waitsOn = (onTerminal: boolean, timerMs: number) => ({ onTerminal, timerMs: onTerminal ? timerMs : Infinity });

  switch (CALLS[process.arch]?.[Number(number)]) {
    case 'read':
      // sendfile names its source second.
      return waitsOn(task.isTerminal(integer(number === '40' ? 1 : 0)), Infinity);
    case 'poll':
      return waitsOn(task.polls(pointer(0), integer(1)), milliseconds(2));
    case 'ppoll':
      return waitsOn(task.polls(pointer(0), integer(1)), task.timeMs(pointer(2)));
    case 'select':
      return { onTerminal: task.selects(pointer(1), integer(0)), timerMs: task.timeMs(pointer(4), 1000) };
    case 'pselect':
      return { onTerminal: task.selects(pointer(1), integer(0)), timerMs: task.timeMs(pointer(4)) };
    case 'epoll':
      return waitsOn(task.epolls(integer(0)), milliseconds(3));
    case 'epoll2':
      return waitsOn(task.epolls(integer(0)), task.timeMs(pointer(3)));
    case 'nanosleep':
      return { onTerminal: false, timerMs: task.timeMs(pointer(0)) };
    case 'clockSleep': {
      const nowMs = integer(0) === CLOCK_REALTIME ? Date.now() : Number(process.hrtime.bigint()) / 1e6;
      return { onTerminal: false, timerMs: task.timeMs(pointer(2)) - (integer(1) & TIMER_ABSTIME ? nowMs : 0) };
    }
    default:
      return waitsOn(false, Infinity);
  }
}

/** What the arguments of a blocked call refer to. Each method throws if the kernel will not say. */
class Task {
  private readonly pid: number;
  private readonly device: number;
  private readonly proc: ProcReader;

  constructor(pid: number, device: number, proc: ProcReader) {
    this.pid = pid;
    this.device = device;
    this.proc = proc;
  }

  isTerminal(descriptor: number): boolean {
    const device = statSync(`/proc/${this.pid}/fd/${descriptor}`, { throwIfNoEntry: false })?.rdev;
    return device === this.device || device === DEV_TTY;
  }

  polls(address: bigint, count: number): boolean {
    const entries = this.memory(address, 8 * Math.min(count, MAX_WATCHED));
    for (let at = 0; at < entries.length; at += 8) {
      if (entries.readInt16LE(at + 4) & POLLIN && this.isTerminal(entries.readInt32LE(at))) return true;
    }
    return false;
  }

  selects(address: bigint, count: number): boolean {
    const bits = this.memory(address, Math.ceil(Math.min(count, MAX_WATCHED) / 8));
    for (let descriptor = 0; descriptor < 8 * bits.length; descriptor++) {
      if (bits.readUInt8(descriptor >> 3) & (1 << (descriptor & 7)) && this.isTerminal(descriptor)) return true;
    }
    return false;
  }

  epolls(descriptor: number): boolean {
    const watched = this.proc.read(`/proc/${this.pid}/fdinfo/${descriptor}`) ?? '';
    return [...watched.matchAll(/^tfd: +(\d+) events: +(\w+)/gm)].some(
      ([, target, events = '']) => Number.parseInt(events, 16) & POLLIN && this.isTerminal(Number(target)),
    );
  }

  /** A timespec or, with `partsPerMs` of 1000, a timeval. A null pointer means for ever. */
  timeMs(address: bigint, partsPerMs = 1e6): number {
    if (address === 0n) return Infinity;
    const time = this.memory(address, 16);
    return Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / partsPerMs;
  }

  private memory(address: bigint, length: number): Buffer {
    if (address === 0n || length <= 0) return Buffer.alloc(0);
    const bytes = Buffer.alloc(length);
    const descriptor = openSync(`/proc/${this.pid}/mem`, 'r');
    try {
      readSync(descriptor, bytes, 0, length, address);
      return bytes;
    } finally {
      closeSync(descriptor);
    }
  }
}
