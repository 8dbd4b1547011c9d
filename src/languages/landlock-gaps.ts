// bubblewrap gives a run its own /tmp, sockets, terminals, message queues and passwd, and Landlock cannot. These are the
// signs that a program has failed for want of those.

/** What depends on the version of Landlock, and on the user. */
export interface LandlockGaps {
  /** A file cannot be renamed or linked into another folder. */
  cannotMove: boolean;
  /** Sending a signal waits for the warden, and so fails if another signal comes meanwhile. */
  interruptsSignals: boolean;
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'g');

export const NEEDS_MORE = anyOf(
  /(?<![\w./~}-])\/(?:tmp|dev\/shm|etc\/(?:passwd|group|hosts))\b/,
  /\b(?:socket|\w*Server(?:Socket)?|createServer|Manager|(?:open|fork)pty|tmpnam|inotify_init1?|os\.userInfo)(?= ?\()/,
  /\b(?:(?:msg|sem)get|(?:mq|sem|shm)_open|getpw(?:uid|nam)|getgr(?:gid|nam)|getlogin)\b|\bwhoami\b|\bid -[ugnG]{2}/,
  /\.(?:owner|group)\(\)(?<=path.{0,60})|\bgetppid\(\) ?[=!]= ?1\b/,
  // The run's folder has a longer name than /tmp/work.
  /\bchar +(?<buffer>\w{1,40})\[\d{1,2}\](?=[\s\S]{0,2000}?\bgetcwd ?\( ?\k<buffer>\b)/,
);

export const MOVES_FILES = /\b(?:rename\w*|os\.replace|link|ATOMIC_MOVE|ln)\b/g;
export const SENDS_SIGNALS = /\b(?:kill(?:pg)?|terminate|send_signal|sigqueue)\b/g;

const ELSEWHERE = String.raw`/(?:tmp(?!/work|/home)|dev|etc|proc)\b`;
const DENIED = '(?:Permission denied|AccessDenied|EACCES)';

/** How the system words what the sandbox refuses. */
export const REFUSED = new RegExp(
  `Address family not supported|EAFNOSUPPORT|Function not implemented|Interrupted system call|cross-device link|out of pty|[ug]id not found|${ELSEWHERE}.{0,200}${DENIED}|${DENIED}.{0,200}${ELSEWHERE}`,
);
