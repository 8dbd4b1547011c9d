// One server forks for one run after another. Each program here looks for what an earlier run left, and then leaves all it can.
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, grade } from '../../support/nim.js';
import { gradeOn } from '../../support/systems.js';
import { SAY_HOW_STARTED, SUBMISSION } from '../../support/warm-start.js';

allNeed('bubblewrap', '/usr/bin/python3');

const TRACES = String.raw`import ctypes, os, resource, socket, sys, termios, time
libc = ctypes.CDLL(None)
PLACES = ["/tmp", "/tmp/work", "/tmp/home", "/dev/shm", "/dev/pts", "/dev", "/", "/etc", "/usr/lib"]

def tried(work):
    try: return work()
    except (OSError, ValueError): return False

def find():
    found = {
        "file": any(os.path.exists(place + "/left") for place in PLACES),
        "time": any(os.stat(place).st_mtime == 7 for place in PLACES + ["/dev/pts/ptmx", "/dev/console"]),
        "process": sorted(each for each in os.listdir("/proc") if each.isdigit()) != ["1", "2"],
        "port": not tried(lambda: socket.socket().bind(("127.0.0.1", 5555)) or True),
        "queue": libc.msgget(77, 0) >= 0,
        "terminal": termios.tcgetattr(0)[6][termios.VEOL] == b"!",
        "module": hasattr(os, "left") or "LEFT" in os.environ,
        "limit": resource.getrlimit(resource.RLIMIT_NOFILE)[0] == 77 or os.nice(0) == 19,
        "first process": tried(lambda: os.listdir("/proc/1/root")) or tried(lambda: open("/proc/1/mem")),
        "rights": "CapPrm:\t0000000000000000" not in open("/proc/self/status").read(),
        "descriptor": len(os.listdir("/proc/self/fd")) > 4,
    }
    return [name for name in found if found[name]]

def leave():
    for place in PLACES + ["/dev/pts/ptmx", "/dev/console"]:
        tried(lambda: open(place + "/left", "w").close())
        tried(lambda: os.utime(place, (7, 7)))
    server = socket.create_server(("127.0.0.1", 5555))
    client = socket.create_connection(("127.0.0.1", 5555))
    server.accept()[0].close()
    libc.msgget(77, 0o1666)
    modes = termios.tcgetattr(0)
    modes[6][termios.VEOL] = b"!"
    termios.tcsetattr(0, termios.TCSANOW, modes)
    os.left = os.environ["LEFT"] = "1"
    for pid in 1, 0:
        tried(lambda: resource.prlimit(pid, resource.RLIMIT_NOFILE, (77, 77)))
        tried(lambda: os.setpriority(os.PRIO_PROCESS, pid, 19))
    if os.fork() == 0:
        os.setsid()
        time.sleep(60)
    return server, client

print(find())
kept = leave()
print(find())
`;

/** Searches its own memory, which is a copy of the server's, for a word of which it holds only the halves. */
const SEARCH = `import re, sys
print(input())
count = 0
for line in list(open("/pr" + "oc/self/maps")):
    start, end = (int(each, 16) for each in line.split()[0].split("-"))
    if line.split()[1].startswith("rw"):
        with open("/pr" + "oc/self/mem", "rb") as memory:
            memory.seek(start)
            count += len(re.findall(rb"sec[r]et-4711", memory.read(end - start)))
print("found" if count else "none")
`;

const transcriptsOf = ({ results }) => results.results.map(({ cases }) => cases.map(({ transcript }) => transcript));

describe.concurrent.each([
  ['us', (cwd) => grade(cwd, ['--sandbox', 'bubblewrap', '--jobs', '1'])],
  ['an ordinary user', (cwd) => gradeOn(cwd, { isOrdinary: true }, ['--sandbox', 'bubblewrap', '--jobs', '1'])],
])('graded by %s', (_, gradeIn) => {
  const classOf = (cases, source) =>
    folder({
      'spec.yaml': { submission: { files: ['main.py'], run: '/usr/bin/python3 main.py' }, cases },
      'class/a/main.py': `${SAY_HOW_STARTED}\n${source}`,
      'class/b/main.py': `${SAY_HOW_STARTED}\n${source}\n`,
    });

  test('no submission finds anything that another left, though each finds its own', async () => {
    const cwd = classOf([{ name: 'a', exit: 0 }], TRACES);
    const own = "['file', 'time', 'process', 'port', 'queue', 'terminal', 'module', 'limit', 'descriptor']";
    expect(transcriptsOf(await gradeIn(cwd))).toEqual([[`warm\n[]\n${own}\n`], [`warm\n[]\n${own}\n`]]);
  });

  test("a hidden case's arguments and input are not in the memory of any later run", async () => {
    const secret = 'secret-4711';
    const cases = [
      { name: 'visible', input: ['open'], args: ['open'], contains: ['none'] },
      { name: 'hidden', hidden: true, input: [secret], args: [secret], contains: ['found'] },
    ];
    // With one job, b's visible case runs in the server that a's hidden one has just used.
    const own = ['warm\nopen\nopen\nnone\n', `warm\n${secret}\n${secret}\nfound\n`];
    expect(transcriptsOf(await gradeIn(classOf(cases, SEARCH)))).toEqual([own, own]);
  });
});

test.concurrent('submissions that run at the same time cannot see each other', async () => {
  const source = `import os, socket, time
${SAY_HOW_STARTED}
port = socket.create_server(("127.0.0.1", 5555))
name = socket.socket(socket.AF_UNIX); name.bind("\\0name")
for path in "/dev/shm/mine", "/tmp/mine": open(path, "x")
time.sleep(1)
print(sorted(each for each in os.listdir("/proc") if each.isdigit()), sorted(os.listdir("/dev/pts")))`;
  const cwd = folder({
    'spec.yaml': { submission: SUBMISSION, cases: [{ name: 'a', exit: 0 }] },
    ...Object.fromEntries(['a', 'b', 'c'].map((id) => [`class/${id}/main.py`, `${source} # ${id}`])),
  });
  const run = await grade(cwd, ['--sandbox', 'bubblewrap', '--jobs', '3']);
  expect(transcriptsOf(run).flat()).toEqual(Array(3).fill("warm\n['1', '2'] ['0', 'ptmx']\n"));
});
