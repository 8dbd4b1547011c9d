// The few C calls that Node does not offer. koffi is optional: without it there is no terminal, and pipes stand in.
import { createRequire } from 'node:module';
import type Koffi from 'koffi';
import { attempt } from '../../base/attempt.ts';

export type Libc = ReturnType<typeof bind>;

const [POLLIN, POLLHUP, POLLNVAL] = [1, 0x10, 0x20];
const ECHO = 8;
const ICANON = process.platform === 'linux' ? 0x2 : 0x100;
const ISIG = process.platform === 'linux' ? 0x1 : 0x80;
const CAPABILITIES_VERSION = 0x20080522;
const O_CLOEXEC = 0x80000;

export function loadLibc(): Libc | undefined {
  if (process.platform !== 'linux' && process.platform !== 'darwin') return undefined;
  const koffi = attempt(() => createRequire(import.meta.url)('koffi'));
  return koffi && bind(koffi);
}

function bind(koffi: typeof Koffi) {
  const linux = process.platform === 'linux';
  const library = koffi.load(linux ? null : 'libSystem.B.dylib');
  const grantpt = library.func('int grantpt(int)');
  const unlockpt = library.func('int unlockpt(int)');
  const ptsname = library.func('const char *ptsname(int)');
  const ioctl = library.func('int ioctl(int, unsigned long, ...)');
  const poll = library.func('int poll(void *, unsigned long, int)');
  const tcgetattr = library.func('int tcgetattr(int, void *)');
  const tcsetattr = library.func('int tcsetattr(int, int, void *)');
  const tcflush = library.func('int tcflush(int, int)');
  const tcgetpgrp = library.func('int tcgetpgrp(int)');
  const clockGettime = library.func('int clock_gettime(int, void *)');
  const pipe2 = linux ? library.func('int pipe2(void *, int)') : undefined;
  const idSetters = linux
    ? [library.func('int setfsgid(unsigned int)'), library.func('int setfsuid(unsigned int)')]
    : [];
  const [capget, capset] = linux ? ['capget', 'capset'].map((name) => library.func(`int ${name}(void *, void *)`)) : [];
  const buffer = Buffer.alloc(128);
  const check = (name: string, result: number) => {
    if (result < 0) throw new Error(`${name} failed with error number ${koffi.errno()}`);
  };
  /** macOS revokes a terminal when its program ends, and we may ask of it before we hear of that end. */
  const isRevoked = (name: string, result: number) => {
    const { EIO, ENOTTY, EBADF, ENXIO } = koffi.os.errno;
    if (result < 0 && [EIO, ENOTTY, EBADF, ENXIO].includes(koffi.errno())) return true;
    check(name, result);
    return false;
  };
  /** `c_lflag` */
  const localFlags = (terminal: number) =>
    isRevoked('tcgetattr', tcgetattr(terminal, buffer)) ? ICANON | ECHO : buffer.readUInt32LE(linux ? 12 : 24);

  return {
    /** Readies a pseudo-terminal, and gives the path of its other end. */
    unlockTerminal(master: number): string {
      check('grantpt', grantpt(master));
      check('unlockpt', unlockpt(master));
      return ptsname(master);
    },
    setWindowSize(terminal: number, rows: number, columns: number) {
      isRevoked(
        'ioctl',
        ioctl(terminal, linux ? 0x5414 : 0x80087467, 'void *', new Uint16Array([rows, columns, 0, 0])),
      );
    },
    /** `unlessRevoked`: a terminal that has been revoked says that it is readable, though it has nothing. */
    isReadable(descriptor: number, { unlessRevoked = false } = {}) {
      buffer.writeInt32LE(descriptor, 0);
      buffer.writeInt32LE(POLLIN, 4);
      // A signal can interrupt even a poll that does not wait.
      while (poll(buffer, 1, 0) < 0) if (koffi.errno() !== koffi.os.errno.EINTR) check('poll', -1);
      const events = buffer.readInt16LE(6);
      return (events & POLLIN) !== 0 && !(unlessRevoked && events & (POLLHUP | POLLNVAL));
    },
    /** Whether the terminal edits input a line at a time, as it does unless a program turns that off. */
    isLineMode: (terminal: number) => (localFlags(terminal) & ICANON) !== 0,
    /** Whether it edits a line without showing it, as for a password. */
    isSecret: (terminal: number) => (localFlags(terminal) & (ICANON | ECHO)) === ICANON,
    makesSignals: (terminal: number) => (localFlags(terminal) & ISIG) !== 0,
    settingsOf(terminal: number): Buffer {
      isRevoked('tcgetattr', tcgetattr(terminal, buffer));
      return Buffer.from(buffer);
    },
    /** Applies the settings at once, and throws away what has not been read. */
    resetTerminal(terminal: number, settings: Buffer) {
      isRevoked('tcsetattr', tcsetattr(terminal, 0, settings));
      isRevoked('tcflush', tcflush(terminal, linux ? 0 : 1));
    },
    /** The process group that may read it. */
    foregroundOf: (terminal: number): number => tcgetpgrp(terminal),
    /** Linux only. The ends for reading and for writing. */
    pipe(): [number, number] {
      check('pipe2', pipe2?.(buffer, O_CLOEXEC) ?? -1);
      return [buffer.readInt32LE(0), buffer.readInt32LE(4)];
    },
    /** Keeps a descriptor from the programs that we start. */
    closeOnExec(descriptor: number) {
      ioctl(descriptor, linux ? 0x5451 : 0x20006601);
    },
    /** Linux only. Root in a container may not inspect another user's process, except with that user's file rights. */
    asUser<Result>(uid: number, inspect: () => Result): Result {
      const [header, capabilities] = [new Uint32Array([CAPABILITIES_VERSION, 0]), new Uint32Array(6)];
      capget?.(header, capabilities);
      const before = idSetters.map((set) => set(uid));
      // That has dropped some of our capabilities, and we may not inspect a process that has one which we lack.
      capset?.(header, capabilities);
      try {
        return inspect();
      } finally {
        for (const [index, set] of idSetters.entries()) set(before[index]);
      }
    },
    /** Linux only. All that a process has used, in nanoseconds; -1 if it is gone. */
    cpuNs(pid: number) {
      // The clock id that clock_getcpuclockid(3) would give.
      if (clockGettime((~pid << 3) | 2, buffer) < 0) return -1;
      return buffer.readUInt32LE(0) * 1e9 + buffer.readUInt32LE(8);
    },
  };
}
