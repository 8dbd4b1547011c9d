// A light run has no network or first process of its own. That may neither show, nor let one run reach another.
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, grade } from '../../support/nim.js';
import { gradeOn } from '../../support/systems.js';
import { expectSameAsCold, SUBMISSION } from '../../support/warm-start.js';

allNeed('bubblewrap', 'gcc', '/usr/bin/python3');

const SANDBOX = ['--sandbox', 'bubblewrap'];
const HEADERS = 'arpa/inet assert fcntl signal stdio sys/syscall sys/wait termios unistd';

/** A class with a C program for each of these bodies. */
function classOf(bodies, cases) {
  const sourceOf = (body) =>
    [
      ...HEADERS.split(' ').map((name) => `#include <${name}.h>`),
      'int deeper(volatile int n) { return deeper(n + 1) + n; }',
      `int main(void) { char line[999] = ""; int n = 0, ends[2]; setbuf(stdout, 0); puts("begun"); ${body} puts("ended"); }`,
    ].join('\n');
  const submission = { files: ['main.c'], build: 'gcc -w main.c -o main', run: './main' };
  const sources = Object.entries(bodies).map(([id, body]) => [`class/${id}/main.c`, sourceOf(body)]);
  return folder({ 'spec.yaml': { submission, cases }, ...Object.fromEntries(sources) });
}

const outcomesOf = ({ students }) =>
  Object.fromEntries(
    Object.entries(students).map(([id, { cases }]) => [
      id,
      cases.map(({ transcript, ending }) => ({ transcript, ending })),
    ]),
  );

// By `syscall`, nothing is ruled out by a look at the program.
const OPEN = (path, flags) => `syscall(SYS_openat, AT_FDCWD, ${path}, ${flags}, 0600)`;
const SPELL_PROC = 'sprintf(line, "/%sc/self/stat", "pro");';
const PROBES = {
  reads: 'printf("? "); fgets(line, 99, stdin); printf("[%s]", line); while (getchar() != EOF) n++;',
  'status-like-a-signal': 'return 128 + SIGSYS;',
  ids: 'printf("%ld %ld", syscall(SYS_getpid), syscall(SYS_getppid));',
  assertion: 'assert(n);',
  signal: 'raise(SIGTERM);',
  'signal-of-the-filter': 'raise(SIGSYS);',
  alarm: 'ualarm(1000, 0); sleep(2);',
  pipe: 'pipe(ends); close(ends[0]); write(ends[1], "a", 1);',
  'far-out': `n = ${OPEN('"far"', 'O_WRONLY | O_CREAT')}; lseek(n, 1L << 40, SEEK_SET); write(n, "a", 1);`,
  'no-memory-there': '*(volatile int *)0 = 1;',
  'no-stack': 'deeper(0);',
  child: 'if (syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)) wait(0);',
  exec: 'execl("/bin/sh", "sh", "-c", "echo $$; kill $$", NULL);',
  terminal: 'struct termios mode = {}; tcgetattr(0, &mode); mode.c_cc[VINTR] = 97; tcsetattr(0, 0, &mode); getchar();',
  proc: `${SPELL_PROC} write(1, line, read(${OPEN('line', 'O_RDONLY')}, line, 8));`,
};

test.concurrent('a compiled program does as in a cold start', async () => {
  const cases = ['terminal', 'pipe'].map((io) => ({ name: io, io, input: ['a'], exit: 0 }));
  const cwd = classOf(PROBES, cases);
  const warm = outcomesOf(await grade(cwd, SANDBOX));
  expect(warm).toEqual(outcomesOf(await grade(cwd, [...SANDBOX, '--cold'])));
  const signals = ['assertion', 'signal', 'alarm', 'pipe', 'far-out'].map((id) => warm[id][0].ending.signal);
  expect(signals).toEqual(['SIGABRT', 'SIGTERM', 'SIGALRM', 'SIGPIPE', 'SIGXFSZ']);
  expect(warm.proc[0].transcript).toContain('2 (main)');
});

test.concurrent('a simple Python program does as in a cold start', async () => {
  const programs = {
    'its ids': 'import os; print(input(), os.getpid(), os.getppid(), input())',
    aborts: 'import os; input(); os.abort()',
    'writes, renames and removes':
      'import os\nwith open("a", "w") as a: a.write(input())\nos.rename("a", "b"); print(open("b").read()); os.remove("b")',
  };
  const warm = await expectSameAsCold(programs, { cases: [{ name: 'a', input: ['a', 'b'], exit: 0 }] }, SANDBOX);
  expect(warm['its-ids'][0].transcript).toBe('a\nb\na 2 1 b\n');
  expect(warm.aborts[0].ending.signal).toBe('SIGABRT');
});

describe.concurrent.each([
  ['us', (cwd) => grade(cwd, [...SANDBOX, '--jobs', '1'])],
  ['an ordinary user', (cwd) => gradeOn(cwd, { isOrdinary: true }, [...SANDBOX, '--jobs', '1'])],
])('graded by %s', (_, gradeIn) => {
  const transcriptsOf = ({ results }) =>
    results.results.flatMap(({ cases }) => cases.map(({ transcript }) => transcript));

  test('a small program is light, and one that opens a port has a network of its own', async () => {
    const sayId = `${SPELL_PROC} read(${OPEN('line', 'O_CLOEXEC')}, line, 1); printf("%c\\n", *line);`;
    // To close first leaves the port taken for a minute.
    const serve = `struct sockaddr_in to = {AF_INET, htons(5555), htonl(INADDR_LOOPBACK)}; n = socket(AF_INET, SOCK_STREAM, 0);
      printf("%d ", bind(n, &to, 16)); listen(n, 1); connect(socket(AF_INET, SOCK_STREAM, 0), &to, 16); close(accept(n, 0, 0)); ${sayId}`;
    const cwd = classOf({ a: serve, b: sayId, c: `${serve};` }, [{ name: 'a', io: 'pipe', exit: 0 }]);
    const said = transcriptsOf(await gradeIn(cwd));
    expect(said).toEqual(['0 2', '1', '0 2'].map((line) => `begun\n${line}\nended\n`));
  });

  test('a light run has no rights, and finds nothing that another left', async () => {
    const source = `import os
here = "/pr" + "oc"
places = ["/tmp", "/tmp/work", "/tmp/home", "/dev/shm", "/dev", "/etc", "/"]
found = lambda: [place for place in places if os.path.exists(place + "/left")]
print([name for name in os.listdir(here) if name.isdigit()], "CapPrm:\\t" + "0" * 16 in open(here + "/1/status").read(), found())
for path in [place + "/left" for place in places] + [here + "/sys/net/ipv4/ip_forward"]:
    try:
        with open(path, "w") as file: print(path)
    except OSError: pass
`;
    const cases = ['a', 'b'].map((name) => ({ name, args: [name], exit: 0 }));
    const submission = { ...SUBMISSION, run: '/usr/bin/python3 main.py' };
    const cwd = folder({ 'spec.yaml': { submission, cases }, 'class/a/main.py': source });
    const said = "['1'] True []\n/tmp/left\n/tmp/work/left\n/tmp/home/left\n/dev/shm/left\n";
    expect(transcriptsOf(await gradeIn(cwd))).toEqual([said, said]);
  });
});
