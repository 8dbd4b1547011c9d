// Asks Linux whether a program is waiting for its terminal. It is when one of its tasks is blocked on the terminal
// (in read, poll, select or epoll) and none is running or about to wake.
import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { attempt } from '../../base/attempt.ts';
import { once } from '../../base/once.ts';
import { type ProcReader, readOnce } from '../process/proc.ts';
import type { Process } from '../process/tree.ts';
import { BRIEF_CALLS } from '../sandbox/calls.ts';

/**
 * `soon`: it waits for the terminal, but also for a timer or a socket, which may make it print first within `timerMs`.
 * The first of its timers was set for `nextMs`.
 * `unknown`: the kernel will not say.
 * `napMs`: it does not wait for the terminal, but is in a short sleep.
 */
export type Waiting =
  | { answer: 'yes' | 'unknown' }
  | { answer: 'no'; napMs?: number }
  | { answer: 'soon'; timerMs: number; nextMs: number };

interface Watched {
  descriptor: number;
  events: number;
}

/** The numbers of the calls in which a task may be blocked, on each processor. */
const CALLS = [
  // Any call that waits on one descriptor, such as connect and recvfrom. On x64, 3 is read for 32-bit programs. For the
  // others it is close, which does not block.
  { name: 'read', x64: [0, 3, 19, 40, 42, 45, 47, 275], arm64: [63, 65, 71, 76, 203, 207, 212] },
  { name: 'poll', x64: [7], arm64: [] },
  { name: 'ppoll', x64: [271], arm64: [73] },
  { name: 'select', x64: [23], arm64: [] },
  { name: 'pselect', x64: [270], arm64: [72] },
  { name: 'epoll', x64: [232, 281], arm64: [22] },
  { name: 'epoll2', x64: [441], arm64: [441] },
  { name: 'nanosleep', x64: [35], arm64: [101] },
  { name: 'clockSleep', x64: [230], arm64: [115] },
] as const;
const ARCH = process.arch === 'x64' || process.arch === 'arm64' ? process.arch : undefined;
const CALL_NAMES = new Map(ARCH && CALLS.flatMap((call) => call[ARCH].map((number) => [`${number}`, call.name])));

// An idle Node program sits in epoll with a timeout of about 8 s.
const LONGEST_TIMER_MS = 5000;
// Nothing says when a socket will speak. This is the wait of a first run, and a patient one waits longer.
const SOCKET_MS = 900;
const LONGEST_NAP_MS = 500;
const DEV_TTY = 5 << 8;
const [POLLIN, POLLOUT] = [1, 4];
const TIMER_ABSTIME = 1;
const CLOCK_REALTIME = 0;
const MAX_WATCHED = 1024;

export function kernelCanSay(): boolean {
  return ARCH !== undefined && /^\d+ 0x/.test(readOnce('/proc/self/syscall') ?? '');
}

/** The caller has seen that no process is busy, and makes sure that none ran during this scan. */
export function askKernel(processes: Process[], device: number, proc: ProcReader): Waiting {
  let onTerminal = false;
  let refused = false;
  let nextMs = Infinity;
  const timers: number[] = [];
  for (const { pid, tasks } of processes) {
    for (const task of tasks) {
      const text = proc.read(`/proc/${pid}/task/${task}/syscall`);
      if (text?.startsWith('running') || BRIEF_CALLS.has(Number.parseInt(text ?? '', 10))) return { answer: 'no' };
      const blocked = text === undefined ? undefined : attempt(() => inspect(new Task(pid, device, proc), text));
      refused ||= !blocked;
      onTerminal ||= blocked?.onTerminal ?? false;
      if (blocked && blocked.timerMs <= LONGEST_TIMER_MS) timers.push(Math.max(0, blocked.timerMs));
      nextMs = Math.min(nextMs, blocked?.ownMs ?? blocked?.timerMs ?? Infinity);
    }
  }
  if (!onTerminal && refused) return { answer: 'unknown' };
  if (!onTerminal) return nextMs <= LONGEST_NAP_MS ? { answer: 'no', napMs: nextMs } : { answer: 'no' };
  return timers.length === 0 ? { answer: 'yes' } : { answer: 'soon', timerMs: Math.max(...timers), nextMs };
}

/** `ownMs` is the call's own timer, where `timerMs` allows for a socket too. */
function inspect(task: Task, syscall: string): { onTerminal: boolean; timerMs: number; ownMs?: number } {
  const [number = '', ...words] = syscall.split(' ', 6);
  const pointer = (index: number) => BigInt(words[index] ?? 0);
  const integer = (index: number) => Number(BigInt.asIntN(32, pointer(index)));
  const milliseconds = (index: number) => (integer(index) < 0 ? Infinity : integer(index));
  const waitsOn = (watched: Watched[], timerMs: number, { mayBeSleep = false } = {}) => {
    const onTerminal = watched.some(({ descriptor, events }) => events & POLLIN && task.isTerminal(descriptor));
    // A timer on a wait for something else is housekeeping, such as a runtime's collector.
    const ownMs = onTerminal || mayBeSleep ? timerMs : Infinity;
    const onSocket = watched.some(({ descriptor, events }) => events & (POLLIN | POLLOUT) && task.isSocket(descriptor));
    if (!onSocket) return { onTerminal, timerMs: ownMs };
    return { onTerminal, ownMs, timerMs: ownMs <= LONGEST_TIMER_MS ? Math.max(ownMs, SOCKET_MS) : SOCKET_MS };
  };

  switch (CALL_NAMES.get(number)) {
    case 'read':
      // sendfile names its source second.
      return waitsOn([{ descriptor: integer(number === '40' || number === '71' ? 1 : 0), events: POLLIN }], Infinity);
    case 'poll':
      return waitsOn(task.polls(pointer(0), integer(1)), milliseconds(2));
    case 'ppoll':
      return waitsOn(task.polls(pointer(0), integer(1)), task.timeMs(pointer(2)));
    case 'select':
      return waitsOn(task.selects(pointer(1), integer(0)), task.timeMs(pointer(4), 1000), { mayBeSleep: true });
    case 'pselect':
      return waitsOn(task.selects(pointer(1), integer(0)), task.timeMs(pointer(4)), { mayBeSleep: true });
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
      return waitsOn([], Infinity);
  }
}

/** What the arguments of a blocked call refer to. Each method throws if the kernel will not say. */
class Task {
  private readonly stat = once((descriptor: number) =>
    statSync(`/proc/${this.pid}/fd/${descriptor}`, { throwIfNoEntry: false }),
  );

  constructor(
    private readonly pid: number,
    private readonly device: number,
    private readonly proc: ProcReader,
  ) {}

  isTerminal(descriptor: number): boolean {
    const device = this.stat(descriptor)?.rdev;
    return device === this.device || device === DEV_TTY;
  }

  /**
   * Whether it is a socket through which anything can come from elsewhere. An event loop such as Python's keeps a pair
   * with which to wake itself, and the kernel numbers the two ends of a pair one after the other.
   */
  isSocket(descriptor: number): boolean {
    const socket = this.stat(descriptor);
    if (!socket?.isSocket()) return false;
    const all = readdirSync(`/proc/${this.pid}/fd`).map((each) => this.stat(Number(each)));
    const holdsOtherEnd = all.some((each) => each?.isSocket() && Math.abs(each.ino - socket.ino) === 1);
    return !holdsOtherEnd || !readFileSync(`/proc/${this.pid}/net/unix`, 'latin1').includes(` ${socket.ino}\n`);
  }

  polls(address: bigint, count: number): Watched[] {
    const entries = this.memory(address, 8 * Math.min(count, MAX_WATCHED));
    return Array.from({ length: entries.length / 8 }, (_, index) => ({
      descriptor: entries.readInt32LE(8 * index),
      events: entries.readInt16LE(8 * index + 4),
    }));
  }

  selects(address: bigint, count: number): Watched[] {
    const bits = this.memory(address, Math.ceil(Math.min(count, MAX_WATCHED) / 8));
    const all = Array.from({ length: 8 * bits.length }, (_, descriptor) => ({ descriptor, events: POLLIN }));
    return all.filter(({ descriptor }) => bits.readUInt8(descriptor >> 3) & (1 << (descriptor & 7)));
  }

  epolls(descriptor: number): Watched[] {
    const watched = this.proc.read(`/proc/${this.pid}/fdinfo/${descriptor}`) ?? '';
    return [...watched.matchAll(/^tfd: +(\d+) events: +(\w+)/gm)].map(([, target, events = '']) => ({
      descriptor: Number(target),
      events: Number.parseInt(events, 16),
    }));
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
