// A run's standard streams, as devices of Emscripten's file system, so that `dup2` and `isatty` work on them.
import { USUAL_SIZE } from '../../base/terminal/size.ts';
import type { Ending } from '../../run/types.ts';
import type { Happening, Job, Lack } from './protocol.ts';

/** What nim_page.py writes to /dev/worker. */
export type Message =
  | { kind: 'exit'; status: number }
  | { kind: 'sleep'; ms: number }
  | { kind: 'lack'; lack: Lack }
  | { kind: 'compiled'; name: string };

// biome-ignore lint/suspicious/noExplicitAny: Pyodide's types leave devices out.
type FileSystem = any;

const DEVICES = 90;
const ECHO = 0o10;
const LINE_MODE = 0o2;
const NOT_SEEKABLE = 70;

export function attachStreams(
  FS: FileSystem,
  { input, limits }: Job,
  note: (happening: Happening) => void,
  stop: (ending: Ending) => never,
  hear: (message: Message) => void,
): void {
  const answers = Array.isArray(input) ? [...input] : undefined;
  let unread = Array.isArray(input) ? new Uint8Array() : input;
  let settings = { c_lflag: ECHO | LINE_MODE, c_cc: [] };
  const terminal = {
    ops: {
      ioctl_tiocgwinsz: () => [USUAL_SIZE.rows, USUAL_SIZE.columns],
      ioctl_tcgets: () => settings,
      ioctl_tcsets(_terminal: unknown, _when: number, changed: typeof settings) {
        settings = changed;
        return 0;
      },
    },
  };

  const read = (_stream: unknown, heap: Int8Array, offset: number, length: number) => {
    if (answers && unread.length === 0 && length > 0) {
      const text = answers.shift();
      if (text === undefined) return stop({ kind: 'waiting' });
      note({ kind: 'typed', text, isSecret: !(settings.c_lflag & ECHO) });
      unread = new TextEncoder().encode(text === null ? '' : `${text}\n`);
    }
    const taken = unread.subarray(0, length);
    heap.set(taken, offset);
    unread = unread.subarray(taken.length);
    return taken.length;
  };
  const printer = (kind: 'stdout' | 'stderr') => {
    let room = limits.outputBytes;
    return (bytes: Uint8Array) => {
      if (bytes.length > 0) note({ kind, bytes: bytes.length > room ? bytes.slice(0, room) : bytes });
      room -= bytes.length;
      if (room < 0) stop({ kind: 'too-much-output' });
    };
  };
  let count = 0;
  const device = (name: string, take: (bytes: Uint8Array) => void, tty?: typeof terminal) => {
    const number = FS.makedev(DEVICES, count++);
    FS.registerDevice(number, {
      open: (stream: object) => Object.assign(stream, { tty, seekable: false }),
      read,
      write(_stream: unknown, heap: Int8Array, offset: number, length: number) {
        take(new Uint8Array(heap.slice(offset, offset + length).buffer));
        return length;
      },
      llseek() {
        throw new FS.ErrnoError(NOT_SEEKABLE);
      },
    });
    if (FS.analyzePath(name, true).exists) FS.unlink(name);
    FS.mkdev(name, 0o666, number);
    return name;
  };

  device('/dev/worker', (bytes) => hear(JSON.parse(new TextDecoder().decode(bytes))));
  const stdout = printer('stdout');
  const tty = answers && terminal;
  if (tty) device('/dev/tty', stdout, tty);
  const paths = [
    device('/dev/stdin', stdout, tty),
    device('/dev/stdout', stdout, tty),
    device('/dev/stderr', tty ? stdout : printer('stderr'), tty),
  ];
  for (const [number, path] of paths.entries()) {
    FS.close(FS.getStream(number));
    FS.open(path, 'r+');
  }
}
