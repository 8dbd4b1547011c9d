// What honest programs need, and what is capped, where there are no namespaces to give it.
import { describe, expect, test } from 'vitest';
import { allNeed, need } from '../../support/needs.js';
import { folder, verdicts, write } from '../../support/nim.js';
import { gradeOn, LANDLOCKED } from '../../support/systems.js';

allNeed('landlock', '/usr/bin/python3');

const python = (source) => ['/usr/bin/python3 main.py', { 'main.py': `import os, sys\n${source}` }];

/** Each is a command and its files, and prints `fine`. */
const EVERYDAY = {
  'own files': python(`import shutil, tempfile
os.mkdir("a"); open("a/b", "w").write("text"); os.chmod("a/b", 0o604); os.utime("a/b", (5, 7)); os.truncate("a/b", 2)
shutil.copy2("a/b", "c"); shutil.move("c", "a/d"); os.symlink("/etc", "link"); os.utime("link", (1, 1), follow_symlinks=False)
assert [(s.st_mode & 0o777, s.st_size) for s in [os.stat("a/d")]] == [(0o604, 2)] and os.lstat("link").st_mtime == 1
with tempfile.TemporaryDirectory() as folder: open(folder + "/x", "w").close()
try: os.chmod("absent", 0o600)
except FileNotFoundError: print("fine")`),
  'own processes': python(`import asyncio, getpass, multiprocessing, signal, subprocess
with multiprocessing.Pool(2) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]
for kill in os.kill, os.killpg:
    child = subprocess.Popen(["sleep", "60"], start_new_session=True); kill(child.pid, 15); assert child.wait() == -15
assert subprocess.call([sys.executable, "-c", "import os; os.abort()"]) == -6
assert subprocess.call(["timeout", "0.1", "sleep", "60"]) == 124 and getpass.getuser() == "student"
asyncio.run(asyncio.sleep(0)); print("fine")`),
  Node: [
    'node main.js',
    {
      'main.js':
        'const fs = require("fs"); fs.copyFileSync("main.js", "copy"); require("child_process").execSync("touch copy"); console.log("fine")',
    },
  ],
  git: ['git init -q -b main && git status -s > /dev/null && echo fine', { a: '' }],
  'make and tmpfile': [
    'make -s -j2 && ./main',
    {
      Makefile: 'main: main.o\n',
      'main.c': '#include <stdio.h>\nint main() { puts(tmpfile() ? "fine" : "no file"); }',
    },
  ],
};

const HEAVY = {
  AddressSanitizer: [
    'gcc -w -fsanitize=address main.c && ./a.out 2>&1 | grep -q "7 byte(s) leaked" && echo fine',
    { 'main.c': '#include <stdlib.h>\nint main() { malloc(7); }' },
  ],
  Java: [
    'javac Main.java && sh run.sh',
    {
      'run.sh': 'java Main',
      'Main.java':
        'class Main { public static void main(String[] a) throws Exception { java.io.File.createTempFile("abc", "").deleteOnExit(); new java.io.FileWriter(System.getProperty("user.home") + "/a").close(); System.out.println("fine"); } }',
    },
  ],
  matplotlib: python('import matplotlib.pyplot as plot\nplot.title("Sales"); plot.savefig("a.png"); print("fine")'),
};

async function transcriptsOf(programs, system) {
  const cases = Object.entries(programs).map(([name, [run]], index) => ({
    name,
    run: `cd ${index} && ${run}`,
    expect: 'fine\n',
  }));
  const files = Object.values(programs).flatMap(([, own], index) =>
    Object.entries(own).map(([name, text]) => [`class/a/${index}/${name}`, text]),
  );
  const cwd = folder({
    'spec.yaml': { submission: { files: ['main.sh'], run: 'true' }, limits: { time: '60s' }, cases },
    'class/a/main.sh': '',
    ...Object.fromEntries(files),
  });
  const { students, results, stderr } = await gradeOn(cwd, system);
  expect(results?.sandbox, stderr).toBe('landlock');
  return students.a.cases.map(({ transcript }) => transcript);
}

describe.concurrent.each(Object.entries(LANDLOCKED))('in %s', (_, system) => {
  test('programs work', async (context) => {
    need(context, 'gcc', 'make', 'git', 'javac', 'matplotlib');
    const programs = [undefined, 1].includes(system.abi) ? { ...EVERYDAY, ...HEAVY } : EVERYDAY;
    expect(await transcriptsOf(programs, system)).toEqual(Object.keys(programs).map(() => 'fine\n'));
  });
});

describe.concurrent.each(Object.entries(LANDLOCKED).slice(0, 2))('in %s', (_, system) => {
  const graded = (work, cases, flags) => {
    const files = Object.entries(work).map(([id, source]) => [
      `class/${id}/main.py`,
      `import os, sys, time\n${source}`,
    ]);
    const spec = { submission: { run: '/usr/bin/python3 main.py' }, limits: { time: '20s' }, cases };
    return gradeOn(write(folder(Object.fromEntries(files)), { 'spec.yaml': spec }), system, flags);
  };

  test('a run that passes its share of the disk or of processes is stopped', async () => {
    const fill = (remove) => `files = [open(f"big{n}", "wb", 0) for n in range(9)]
for file in files: ${remove}; file.write(bytes(30 << 20))
time.sleep(60)`;
    const forks =
      'try: [os.fork() or os.execv("/bin/sleep", ["sleep", "60"]) for _ in range(200)]; time.sleep(60)\nexcept OSError: print("stopped")';
    const { students } = await graded({ files: fill('pass'), removed: fill('os.remove(file.name)'), forks }, [
      { name: 'a', expect: 'stopped' },
    ]);
    const isOwnUser = process.getuid() === 0 && !system.isOrdinary;
    const endings = [students.files, students.removed, students.forks].map(({ cases }) => cases[0].ending.signal);
    expect(endings).toEqual(['SIGXFSZ', 'SIGXFSZ', isOwnUser ? undefined : 'SIGKILL']);
    expect(verdicts(students.forks)).toEqual([isOwnUser ? 'passed' : 'crashed']);
  });

  test('memory that processes share counts once', async () => {
    const source =
      'text = "x" * (200 << 20)\nfor _ in range(4): os.fork() or time.sleep(60)\ntime.sleep(0.2); print("hi")';
    expect(verdicts((await graded({ a: source }, [{ name: 'a', expect: 'hi' }])).students.a)).toEqual(['passed']);
  });

  test('nothing is left for the next run, even with the folder’s time set back', async () => {
    const source = `print(os.listdir(), os.listdir(os.environ["HOME"]))
for place in ".", os.environ["HOME"]:
    times = os.stat(place); open(place + "/left", "w").close(); os.utime(place, ns=(times.st_atime_ns, times.st_mtime_ns))
for place in "/dev/shm", "/tmp", "/var/tmp":
    try: open(place + "/left", "x"); print(place)
    except PermissionError: pass`;
    const cases = ['a', 'b', 'c'].map((name) => ({ name, args: [name], expect: "['main.py'] []" }));
    expect(verdicts((await graded({ a: source }, cases, ['--jobs', '1'])).students.a)).toEqual([
      'passed',
      'passed',
      'passed',
    ]);
  });

  test('a hidden case’s arguments cannot be read from another run', async () => {
    const secret = `hush${Math.floor(Math.random() * 1e9)}`;
    const spy = `import glob
def read(path):
    try: return open(path).read()
    except OSError: return ""
until = time.time() + 0.4
while time.time() < until and "open" in sys.argv:
    if any("${secret}" in read(path) for path in glob.glob("/proc/*/cmdline")): sys.exit("seen")`;
    const cases = [
      { name: 'visible', args: ['open'], exit: 0 },
      { name: 'hidden', hidden: true, args: [secret], exit: 0 },
    ];
    const { students } = await graded({ a: 'time.sleep(0.4 * ("open" not in sys.argv))', b: spy }, cases, [
      '--jobs',
      '4',
    ]);
    expect(verdicts(students.b)).toEqual(['passed', 'passed']);
  });

  test('no signal interrupts the removing of a file', async () => {
    const source = `import signal
signal.signal(signal.SIGALRM, lambda *_: 0); signal.setitimer(0, 0.0002, 0.0002)
for _ in range(500): open("a", "w").close(); os.remove("a")
signal.setitimer(0, 0)`;
    expect(verdicts((await graded({ a: source }, [{ name: 'a', exit: 0 }])).students.a)).toEqual(['passed']);
  });

  test('no input is typed while a thread waits for the warden', async () => {
    const source = `import threading
def work(): [os.chmod("main.py", 0o700) for _ in range(300)]; print("done")
threading.Thread(target=work).start(); input()`;
    const { students } = await graded({ a: source }, [{ name: 'a', input: ['x'], expect: 'done\nx\n' }]);
    expect(verdicts(students.a)).toEqual(['passed']);
  });

  test('points that may be lost to what only bubblewrap gives are held', async () => {
    const needing = {
      notes: 'open("/tmp/notes", "w")',
      shell: 'assert os.system("(echo > /tmp/list.$$) 2>&-") == 0',
      manager: 'from multiprocessing import Manager as M; M()',
      server: 'import http.server as h; getattr(h, "HTTPServer")(("127.0.0.1", 0), None)',
      owner: 'import pathlib; getattr(pathlib.Path("."), "owner")()',
    };
    const work = Object.fromEntries(Object.entries(needing).map(([id, line]) => [id, `${line}; print("hi")`]));
    const { students } = await graded({ ...work, wrong: 'print("ho")', right: 'print("hi")' }, [
      { name: 'a', expect: 'hi' },
    ]);
    const scored = Object.entries(students).flatMap(([id, { score }]) => (score === null ? [] : [[id, score]]));
    expect(Object.fromEntries(scored)).toEqual({ wrong: 0, right: 1 });
  });
});

test.concurrent('an interpreter in a folder that only root may enter works, and shows nothing else there', async (context) => {
  context.skip(process.getuid() !== 0, 'needs root');
  const home = folder({ secret: '', 'lang/bin/lang': '#!/bin/sh\nsh "$1"', 'lang/lib/': '' });
  const cwd = folder({
    'spec.yaml': {
      submission: { run: 'lang main.sh' },
      cases: [{ name: 'a', expect: 'Al\nhidden\nnot root\n', input: ['Al'] }],
    },
    'class/a/main.sh': `read name; cat ${home}/secret /etc/shadow 2>/dev/null || echo hidden; [ $(id -u) != 0 ] && echo not root`,
  });
  const env = { HOME: home, PATH: `${home}/lang/bin:/usr/bin:/bin` };
  const { students } = await gradeOn(cwd, { forbids: ['namespaces'], env });
  expect(students.a.cases).toMatchObject([{ verdict: 'passed', guessed: false }]);
});
