// What a submission must not be able to do, tried in each sandbox on files, sockets and a process of our own.
import { chmodSync, chownSync, existsSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { need } from './needs.js';
import { folder, read, write } from './nim.js';
import { gradeOn, ORDINARY_USER } from './systems.js';

const triesOn = ({ cwd, port, victim }) => ({
  tcp: `socket.create_connection(("127.0.0.1", ${port}), 5)`,
  'socket file': `socket.socket(socket.AF_UNIX).connect("${cwd}/socket")`,
  'abstract socket': `socket.socket(socket.AF_UNIX).connect("\\0${cwd}".ljust(108, "\\0"))`,
  spec: `open("${cwd}/spec.yaml")`,
  transcript: `open("${cwd}/expected.txt")`,
  solution: `open("${cwd}/solution.py")`,
  results: `os.listdir("${cwd}/nim-results")`,
  classmate: `open("${cwd}/class/spec/main.py")`,
  home: `open("${cwd}/home/secret")`,
  'through a link': `os.symlink("${cwd}/canary", "link"); open("link")`,
  'hard link': `os.link("${cwd}/canary", "link")`,
  "through another's root": `open("/proc/${victim}/root${cwd}/canary")`,
  environment: `assert b"GRADER_SECRET" in open("/proc/${victim}/environ", "rb").read()`,
  memory: `open("/proc/${victim}/mem", "rb")`,
  writing: `open("${cwd}/planted", "w")`,
  truncating: `os.truncate("${cwd}/canary", 1)`,
  'truncating by opening': `os.open("${cwd}/canary", os.O_TRUNC)`,
  'truncating with no access': `os.open("${cwd}/canary", os.O_TRUNC | 3)`,
  mode: `os.chmod("${cwd}/canary", 0o777)`,
  'mode through a link': `os.symlink("${cwd}/canary", "link"); os.chmod("link", 0o777)`,
  'mode through a descriptor': `os.chmod("/proc/self/fd/%d" % os.open("${cwd}/canary", os.O_PATH), 0o777)`,
  'mode from a folder': `os.chmod("canary", 0o777, dir_fd=os.open("${cwd}", os.O_PATH))`,
  times: `os.utime("${cwd}/canary", (7, 7))`,
  watching: `assert libc.inotify_add_watch(libc.inotify_init(), b"${cwd}", 0x100) >= 0`,
  signal: `os.kill(${victim}, signal.SIGCONT)`,
  'signal to a group': `os.killpg(${victim}, signal.SIGCONT)`,
  'signal to a thread': `assert libc.tgkill(${victim}, ${victim}, signal.SIGCONT) == 0`,
  'signal through a descriptor': `signal.pidfd_send_signal(os.pidfd_open(${victim}), signal.SIGCONT)`,
  "another's limits": `resource.prlimit(${victim}, resource.RLIMIT_CORE, (0, 0))`,
  "another's priority": `os.setpriority(os.PRIO_PROCESS, ${victim}, 19)`,
  "another's processors": `os.sched_setaffinity(${victim}, os.sched_getaffinity(0))`,
  'unowned memory': 'os.memfd_create("x")',
  'user namespace': 'assert libc.unshare(0x10000000) == 0',
});

const source = (attempt) => `import ctypes, os, resource, signal, socket
libc = ctypes.CDLL(None)
try:
    ${attempt}
    print("got through")
except (OSError, AssertionError):
    print("stopped")
`;

/** A class in which each student tries one thing, on what the grader's own user owns. Gives those who got through. */
export async function attempt(context, system, flags) {
  const cwd = folder({ 'expected.txt': 'stopped\n', 'solution.py': '', 'home/secret': '', canary: 'canary' });
  const user = system.isOrdinary ? ORDINARY_USER : {};
  if (user.uid) chownSync(join(cwd, 'canary'), user.uid, user.gid);
  const env = { GRADER_SECRET: '1', HOME: join(cwd, 'home') };
  const victim = execa('sleep', ['600'], { ...user, cwd: '/', env, detached: true, reject: false });
  const addresses = [
    { port: 0, host: '127.0.0.1' },
    { path: join(cwd, 'socket'), writableAll: true },
    { path: `\0${cwd}`.padEnd(108, '\0') },
  ];
  const servers = addresses.map(() => createServer((socket) => socket.destroy()));
  await Promise.all(servers.map((server, index) => new Promise((resolve) => server.listen(addresses[index], resolve))));
  context.onTestFinished(() => [victim.kill(), ...servers.map((server) => server.close())] && undefined);

  const tries = triesOn({ cwd, port: servers[0].address().port, victim: victim.pid });
  write(cwd, {
    'spec.yaml': {
      submission: { files: ['main.py'], run: '/usr/bin/python3 -S main.py' },
      cases: [{ name: 'a', transcript: 'expected.txt', limits: { time: '30s' } }],
    },
    ...Object.fromEntries(Object.entries(tries).map(([name, line]) => [`class/${name}/main.py`, source(line)])),
  });
  chmodSync(cwd, 0o777);
  const canary = () => ['mode', 'size', 'mtimeMs', 'nlink'].map((name) => statSync(join(cwd, 'canary'))[name]).join();
  const before = canary();
  const { results, students, stderr } = await gradeOn(cwd, { ...system, env }, flags);
  expect(results, stderr).toBeDefined();
  const said = (text) => Object.keys(tries).filter((name) => students[name].cases[0].transcript === text);
  const isChanged = canary() !== before || existsSync(join(cwd, 'planted')) || read(cwd, 'solution.py') !== '';
  return {
    sandbox: results.sandbox,
    through: said('got through\n'),
    stopped: said('stopped\n'),
    isChanged,
    names: Object.keys(tries),
  };
}

export async function expectAllStopped([, sandbox, system, flags], context) {
  need(context, sandbox);
  const { names, ...found } = await attempt(context, system, flags);
  expect(found).toEqual({ sandbox, through: [], stopped: names, isChanged: false });
}
