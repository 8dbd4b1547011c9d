// The numbers of the system calls that the sandboxes name, as the kernel's unistd.h has them.

/** On x86-64, and then on arm64, which lacks the older ones. */
// biome-ignore format: a line for each would run to a hundred.
const NUMBERS = {
  open: [2], close: [3, 57], ioctl: [16, 29], shmget: [29, 194], shmat: [30, 196], shmctl: [31, 195],
  socket: [41, 198], socketpair: [53, 199], clone: [56, 220], kill: [62, 129],
  semget: [64, 190], semop: [65, 193], semctl: [66, 191], msgget: [68, 186], msgsnd: [69, 189], msgrcv: [70, 188],
  msgctl: [71, 187], fcntl: [72, 25], truncate: [76, 45], link: [86], unlink: [87], chmod: [90], fchmod: [91, 52],
  chown: [92], fchown: [93, 55], lchown: [94], syslog: [103, 116], setpgid: [109, 154], setsid: [112, 157],
  setgroups: [116, 159], setresuid: [117, 147], setresgid: [119, 149], capset: [126, 91], rt_sigqueueinfo: [129, 138], utime: [132],
  setpriority: [141, 140], sched_setparam: [142, 118], sched_setscheduler: [144, 119], prctl: [157, 167],
  setxattr: [188, 5], lsetxattr: [189, 6], fsetxattr: [190, 7], removexattr: [197, 14], lremovexattr: [198, 15],
  fremovexattr: [199, 16], tkill: [200, 130], sched_setaffinity: [203, 122], semtimedop: [220, 192], tgkill: [234, 131],
  utimes: [235], mq_open: [240, 180], mq_unlink: [241, 181], add_key: [248, 217], request_key: [249, 218],
  keyctl: [250, 219], ioprio_set: [251, 30], inotify_add_watch: [254, 27], openat: [257, 56], fchownat: [260, 54],
  futimesat: [261], unlinkat: [263, 35], linkat: [265, 37], fchmodat: [268, 53], unshare: [272, 97],
  utimensat: [280, 88], fallocate: [285, 47], dup3: [292, 24], rt_tgsigqueueinfo: [297, 240],
  perf_event_open: [298, 241], fanotify_init: [300, 262], prlimit64: [302, 261], open_by_handle_at: [304, 265],
  sched_setattr: [314, 274], seccomp: [317, 277], memfd_create: [319, 279], bpf: [321, 280],
  pidfd_send_signal: [424, 424], io_uring_setup: [425, 425], clone3: [435, 435], openat2: [437, 437],
  landlock_create_ruleset: [444, 444], landlock_add_rule: [445, 445], landlock_restrict_self: [446, 446],
  getxattr: [191, 8], lgetxattr: [192, 9], listxattr: [194, 11], llistxattr: [195, 12],
  memfd_secret: [447, 447], fchmodat2: [452, 452], mkdir: [83], mkdirat: [258, 34], rename: [82], renameat: [264, 38],
  readlink: [89], readlinkat: [267, 78],
};

/** With any arguments, these neither reach beyond one process and the files that it has open, nor lead to a signal. The most used are first. */
// biome-ignore format: as above.
const SOLITARY = {
  read: [0, 63], write: [1, 64], close: NUMBERS.close, mmap: [9, 222], munmap: [11, 215], mprotect: [10, 226], brk: [12, 214],
  readv: [19, 65], writev: [20, 66], pread64: [17, 67], lseek: [8, 62], poll: [7], ppoll: [271, 73], dup: [32, 23],
  dup2: [33], dup3: NUMBERS.dup3,
  stat: [4], fstat: [5, 80], lstat: [6], newfstatat: [262, 79], statx: [332, 291], access: [21], faccessat: [269, 48],
  faccessat2: [439, 439], getcwd: [79, 17], chdir: [80, 49], getdents64: [217, 61],
  mremap: [25, 216], madvise: [28, 233], rt_sigaction: [13, 134], rt_sigprocmask: [14, 135], rt_sigreturn: [15, 139],
  sigaltstack: [131, 132], arch_prctl: [158], set_tid_address: [218, 96], set_robust_list: [273, 99], rseq: [334, 293],
  getrandom: [318, 278], futex: [202, 98], clock_gettime: [228, 113], clock_nanosleep: [230, 115], nanosleep: [35, 101],
  times: [100, 153], getrusage: [98, 165], sysinfo: [99, 179], uname: [63, 160], getuid: [102, 174], geteuid: [107, 175],
  getgid: [104, 176], getegid: [108, 177], execve: [59, 221], exit: [60, 93], exit_group: [231, 94], restart_syscall: [219, 128],
};

export type Call = keyof typeof NUMBERS;

const COLUMN = ['x64', 'arm64'].indexOf(process.arch);

/** This processor's AUDIT_ARCH_*. Undefined on one whose numbers we do not know. */
export const ARCHITECTURE = [0xc000003e, 0xc00000b7][COLUMN];

export const CALLS: ReadonlyMap<string, number> = new Map(
  Object.entries(NUMBERS).flatMap(([name, { [COLUMN]: number }]) =>
    number === undefined ? [] : [[name, number] as const],
  ),
);

export const SOLITARY_CALLS = Object.values(SOLITARY).flatMap((numbers) => numbers[COLUMN] ?? []);

const BRIEF =
  /^(?:f?chmod(?:at)?|utimensat|truncate|(?:un)?link(?:at)?|t?g?kill|rt_\w+|prlimit64|sched_\w+|setpriority|setpgid)$/;

/** These never block by themselves. A task that sleeps in one waits for Landlock's warden, and is about to go on. */
export const BRIEF_CALLS = new Set([...CALLS].flatMap(([name, number]) => (BRIEF.test(name) ? number : [])));
