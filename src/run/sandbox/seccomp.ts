// The sandboxes' seccomp filters, in classic BPF. A refused call mostly looks like one that the kernel lacks, which runtimes
// know how to do without.
import { constants as files } from 'node:fs';
import { constants } from 'node:os';
import { ARCHITECTURE, CALLS, type Call, SOLITARY_CALLS } from './calls.ts';

type Code = [operation: number, ifTrue: number, ifFalse: number, operand: number][];

const [LOAD, AND, JUMP, EQUALS, AT_LEAST, HAS_BITS, RETURN] = [0x20, 0x54, 0x05, 0x15, 0x35, 0x45, 0x06];
const load = (offset: number): Code => [[LOAD, 0, 0, offset]];
const give = (action: number): Code => [[RETURN, 0, 0, action]];
const fail = (name: keyof typeof constants.errno) => give(0x50000 | constants.errno[name]);
const [ALLOW, ASK_WARDEN, PRETEND, ABSENT] = [give(0x7fff0000), give(0x7fc00000), give(0x50000), fail('ENOSYS')];
const KILL = give(0x80000000);
const I386 = 0x40000003;
const X32_CALL = 0x40000000;
const [O_CLOEXEC, O_TMPFILE] = [0x80000, 0x400000];
const CLONE_NEWUSER = 0x10000000;
// The warden puts the program's id in its place.
const PROGRAMS_ID = Buffer.from('!PID').readUInt32LE();

/** In a user namespace, a program could mount a folder with no cap. A filter cannot see the flags of clone3. */
const NO_USER_NAMESPACE = [...argument(0, HAS_BITS, CLONE_NEWUSER, ABSENT), ...ALLOW];

/** What both sandboxes refuse: user namespaces, memory that belongs to no process, and the kernel's keyrings. */
const SHARED: Code = [
  ...when(HAS_BITS, X32_CALL, ABSENT),
  ...on(['clone', 'unshare'], NO_USER_NAMESPACE),
  ...on(['clone3', 'memfd_create', 'memfd_secret', 'shmget', 'add_key', 'request_key', 'keyctl'], ABSENT),
];

/** Undefined on a processor whose call numbers we do not know. */
export function bubblewrapFilter(): Buffer | undefined {
  // The same calls, by their 32-bit numbers.
  const i386 = [
    ...[120, 310].flatMap((call) => when(EQUALS, call, NO_USER_NAMESPACE)),
    ...[435, 356, 447, 395, 117, 286, 287, 288].flatMap((call) => when(EQUALS, call, ABSENT)),
  ];
  return ARCHITECTURE === undefined ? undefined : assemble([...SHARED, ...ALLOW], [...i386, ...ALLOW]);
}

/**
 * Ends a light run at the first call that it may not make. Writing a file can lead to SIGXFSZ, which a first process ignores, as
 * Python does anyway. Any other program may open files only as the loader does, and so not /proc by `fopen`.
 */
export function lightFilter(isPython: boolean): Buffer {
  const [TCGETS, TCGETS2, TIOCGWINSZ, FIOCLEX] = [0x5401, 0x802c542a, 0x5413, 0x5451];
  const [F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC] = [1, 2, 3, 1030];
  const MOST_USED = 7;
  const PYTHONS_CALLS: Call[] = [
    'mkdir',
    'mkdirat',
    'rename',
    'renameat',
    'unlink',
    'unlinkat',
    'readlink',
    'readlinkat',
  ];
  const only = (index: number, values: number[]) => [
    ...values.flatMap((value) => argument(index, EQUALS, value, ALLOW)),
    ...KILL,
  ];
  const opening = (flags: number) => (isPython ? ALLOW : only(flags, [O_CLOEXEC]));
  const own: Code = [
    ...anyOf(SOLITARY_CALLS.slice(0, MOST_USED), ALLOW),
    // For each run, the kernel follows every call's way through the filter until it loads an argument. This idle load cuts that short.
    ...load(16),
    ...load(0),
    ...anyOf(SOLITARY_CALLS.slice(MOST_USED), ALLOW),
    ...on(['open'], opening(1)),
    ...on(['openat'], opening(2)),
    ...on(['ioctl'], only(1, [TCGETS, TCGETS2, TIOCGWINSZ, FIOCLEX])),
    ...on(['fcntl'], only(1, [F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC])),
    // With no new limit, it only asks.
    ...on(['prlimit64'], only(2, [0])),
    ...on(isPython ? PYTHONS_CALLS : [], ALLOW),
  ];
  return assemble([...own, ...KILL], KILL);
}

/** Closes what Landlock leaves open. A signal can interrupt a call that waits for the warden, so it is asked only where it must be. */
export function landlockFilter(asksFor: { signals: boolean; truncation: boolean; semaphores: boolean }): Buffer {
  const [SOCK_STREAM, TIOCSTI, TIOCLINUX, TIOCSETD] = [1, 0x5412, 0x541c, 0x5423];
  const [F_SETOWN, F_SETOWN_EX, F_SETLEASE] = [8, 15, 1024];
  const { O_RDWR, O_TRUNC, O_EXCL, O_NOFOLLOW } = files;
  const ifOther = (pid: number) => [...argument(pid, EQUALS, 0, ALLOW), ...ASK_WARDEN];
  const opening = (flags: number) => [
    // Landlock before its third version lets a file be emptied by an `open` that asks for no writing.
    ...[0, 3].flatMap((access) => argument(flags, EQUALS, O_TRUNC | access, fail('EACCES'), O_TRUNC | 3)),
    // The C library opens `tmpfile` and semaphores so, and the warden moves those.
    ...[O_TMPFILE, ...(asksFor.semaphores ? [O_EXCL, O_NOFOLLOW] : [])].flatMap((flag) =>
      argument(flags, EQUALS, O_RDWR | flag, ASK_WARDEN, O_RDWR | flag),
    ),
    ...ALLOW,
  ];
  const own = [
    ...SHARED,
    // Newer calls, such as fchmodat2 and setxattrat, would each be a way round the rules below.
    ...when(AT_LEAST, CALLS.get('fchmodat2') ?? 0, ABSENT),
    ...on(['open'], opening(1)),
    ...on(['openat'], opening(2)),
    ...on(['chmod', 'fchmod', 'fchmodat', 'utimensat'], ASK_WARDEN),
    ...on(asksFor.semaphores ? ['link', 'linkat', 'unlink', 'unlinkat'] : [], ASK_WARDEN),
    ...on(asksFor.truncation ? ['truncate'] : [], ASK_WARDEN),
    ...on(asksFor.signals ? ['kill', 'tkill', 'tgkill', 'rt_sigqueueinfo', 'rt_tgsigqueueinfo'] : [], ifOther(0)),
    ...on(['prlimit64', 'sched_setaffinity', 'sched_setattr', 'sched_setparam', 'sched_setscheduler'], ifOther(0)),
    ...on(['setpgid'], [...[0, PROGRAMS_ID].flatMap((pid) => argument(0, EQUALS, pid, ASK_WARDEN)), ...ALLOW]),
    // Their first argument says whether the second is one process, a group or a whole user.
    ...on(['setpriority'], [...argument(0, EQUALS, 0, ifOther(1)), ...fail('EPERM')]),
    ...on(['ioprio_set'], [...argument(0, EQUALS, 1, ifOther(1)), ...fail('EPERM')]),
    ...on(
      ['fcntl'],
      [
        ...argument(1, EQUALS, F_SETOWN, ifOther(2)),
        ...[F_SETOWN_EX, F_SETLEASE].flatMap((command) => argument(1, EQUALS, command, fail('EPERM'))),
        ...ALLOW,
      ],
    ),
    // Only a terminal's requests pass. Others set a file's flags, or have a socket send signals.
    ...on(
      ['ioctl'],
      [
        ...[TIOCSTI, TIOCLINUX, TIOCSETD].flatMap((request) => argument(1, EQUALS, request, fail('EPERM'))),
        ...argument(1, EQUALS, 0x5400, ALLOW, 0xff00),
        ...fail('ENOTTY'),
      ],
    ),
    // A pair of datagram sockets can still send to any address.
    ...on(['socketpair'], [...argument(1, EQUALS, SOCK_STREAM, ALLOW, 0xb), ...fail('EAFNOSUPPORT')]),
    ...on(['socket'], fail('EAFNOSUPPORT')),
    ...on(['getxattr', 'lgetxattr', 'listxattr', 'llistxattr'], fail('EOPNOTSUPP')),
    ...on(['chown', 'fchown', 'lchown', 'fchownat'], PRETEND),
    ...on(
      ['setxattr', 'lsetxattr', 'fsetxattr', 'removexattr', 'lremovexattr', 'fremovexattr', 'fallocate'],
      fail('EOPNOTSUPP'),
    ),
    ...on(
      ['shmat', 'shmctl', 'semget', 'semop', 'semctl', 'semtimedop', 'msgget', 'msgsnd', 'msgrcv', 'msgctl'],
      ABSENT,
    ),
    ...on(
      ['mq_open', 'mq_unlink', 'utime', 'utimes', 'futimesat', 'openat2', 'open_by_handle_at', 'io_uring_setup'],
      ABSENT,
    ),
    ...on(['inotify_add_watch', 'fanotify_init', 'pidfd_send_signal', 'perf_event_open', 'bpf', 'syslog'], ABSENT),
  ];
  // A first program in assembly makes 32-bit calls: exit, read, write, close, brk and exit_group.
  const i386 = [1, 3, 4, 6, 45, 252].flatMap((call) => when(EQUALS, call, ALLOW));
  return assemble([...own, ...ALLOW], [...i386, ...ABSENT]);
}

function when(test: number, operand: number, body: Code): Code {
  return [[test, 1, 0, operand], [JUMP, 0, 0, body.length], ...body];
}

/** As short as can be, for a filter that is compiled for each run. */
function anyOf(numbers: readonly number[], body: Code): Code {
  const tests: Code = numbers.map((number, index) => [EQUALS, numbers.length - index, 0, number]);
  return [...tests, [JUMP, 0, 0, body.length], ...body];
}

/** `body` must return, since it may load something in place of the call's number. */
function on(calls: readonly Call[], body: Code): Code {
  return calls.flatMap((call) => {
    const number = CALLS.get(call);
    return number === undefined ? [] : when(EQUALS, number, body);
  });
}

/** Tests the bits of `mask` in the lower half of an argument, which is all that the kernel reads of an `int`. */
function argument(index: number, test: number, operand: number, body: Code, mask = 0xffffffff): Code {
  return [...load(16 + 8 * index), [AND, 0, 0, mask], ...when(test, operand, body)];
}

function assemble(own: Code, i386: Code): Buffer {
  const forArchitecture = (id: number, body: Code) => when(EQUALS, id, [...load(0), ...body]);
  const program = [...load(4), ...forArchitecture(ARCHITECTURE ?? 0, own), ...forArchitecture(I386, i386), ...ABSENT];
  const bytes = Buffer.alloc(8 * program.length);
  for (const [index, [operation, ifTrue, ifFalse, operand]] of program.entries()) {
    bytes.writeUInt16LE(operation, 8 * index);
    bytes.writeUInt8(ifTrue, 8 * index + 2);
    bytes.writeUInt8(ifFalse, 8 * index + 3);
    bytes.writeUInt32LE(operand, 8 * index + 4);
  }
  return bytes;
}
