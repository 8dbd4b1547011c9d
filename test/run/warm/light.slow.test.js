// A light run has no network or first process of its own. That may neither show, nor let one run reach another.
import { describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { folder, grade } from '../../support/nim.js';
import { gradeOn } from '../../support/systems.js';
import { expectSameAsCold, SUBMISSION } from '../../support/warm-start.js';

allNeed('bubblewrap', 'gcc', '/usr/bin/python3');

const SANDBOX = ['--sandbox', 'bubblewrap'];
const HEADERS =
  'arpa/inet assert fcntl pthread signal stdio stdlib string sys/ioctl sys/resource sys/wait termios unistd';

/** A class of one C program, with a case for each of these bodies. */
function classOf(bodies, keysOf = () => ({})) {
  const names = Object.keys(bodies);
  const source = [
    ...HEADERS.split(' ').map((name) => `#include <${name}.h>`),
    'void *greet(void *_) { puts("thread"); return 0; }',
    'int deeper(volatile int n) { return deeper(n + 1) + n; }',
    'int main(int count, char **words) { char line[999] = ""; int n = 0, ends[2]; setbuf(stdout, 0); puts("begun");',
    ...names.map((name, index) => `if (atoi(words[1]) == ${index}) { ${bodies[name]} }`),
    'puts("ended"); }',
  ];
  const cases = names.map((name, index) => ({ name, args: [`${index}`], exit: 0, ...keysOf(name) }));
  const submission = { files: ['main.c'], build: 'gcc -w main.c -o main -pthread', run: './main' };
  return folder({ 'spec.yaml': { submission, cases }, 'class/a/main.c': source.join('\n') });
}

const outcomesOf = ({ students }) =>
  Object.fromEntries(students.a.cases.map(({ name, transcript, ending }) => [name, { transcript, ending }]));

const PROBES = {
  reads: 'printf("? "); fgets(line, 99, stdin); printf("[%s]", line);',
  'reads past the end': 'while (getchar() != EOF) n++; printf("%d", n);',
  'a status': 'return 10;',
  'a status like a signal': 'return 128 + SIGSYS;',
  'its ids': 'printf("%d %d", getpid(), getppid());',
  'fails an assertion': 'assert(count == 0);',
  'signals itself': 'raise(SIGTERM);',
  'signals itself as the filter does': 'raise(SIGSYS);',
  'sets an alarm': 'ualarm(1000, 0); sleep(2);',
  'breaks a pipe': 'pipe(ends); close(ends[0]); write(ends[1], "a", 1);',
  'writes far out': 'n = open("far", O_WRONLY | O_CREAT, 0600); lseek(n, 1L << 40, SEEK_SET); write(n, "a", 1);',
  'lowers a limit': 'setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, 0}); write(creat("a", 0600), "a", 1);',
  'has no memory there': '*(volatile int *)0 = 1;',
  'has no stack left': 'deeper(0);',
  'divides by nothing': 'printf("%d", count / n);',
  forks: 'if (fork()) wait(0);',
  'starts a thread': 'pthread_t thread; pthread_create(&thread, 0, greet, 0); pthread_join(thread, 0);',
  'becomes another': 'execl("/bin/sh", "sh", "-c", "echo $$; kill $$", NULL);',
  'changes its terminal':
    'struct termios mode = {}; tcgetattr(0, &mode); mode.c_cc[VINTR] = 97; tcsetattr(0, 0, &mode); fgets(line, 99, stdin);',
  'reads the file that it is told to': 'scanf("%s", line); fgets(line, 12, fopen(line, "r")); puts(line);',
};

test.concurrent.each(['terminal', 'pipe'])('a compiled program does as in a cold start, on a %s', async (io) => {
  const cwd = classOf(PROBES, (name) => ({ io, input: [name.includes('told') ? '/proc/self/stat' : 'a'] }));
  const warm = outcomesOf(await grade(cwd, SANDBOX));
  expect(warm).toEqual(outcomesOf(await grade(cwd, [...SANDBOX, '--cold'])));
  const names = ['fails an assertion', 'signals itself', 'sets an alarm', 'breaks a pipe', 'writes far out'];
  expect(names.map((name) => warm[name].ending.signal)).toEqual([
    'SIGABRT',
    'SIGTERM',
    'SIGALRM',
    'SIGPIPE',
    'SIGXFSZ',
  ]);
  expect(warm['reads the file that it is told to'].transcript).toContain('2 (main)');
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
  const transcriptsOf = ({ results }) => results.results[0].cases.map(({ transcript }) => transcript);

  test('a small program is light, and one that opens a port has a network of its own', async () => {
    const sayId = 'sprintf(line, "/%s/self", "proc"); readlink(line, line + 50, 9); puts(line + 50);';
    // To close first leaves the port taken for a minute.
    const serve = `struct sockaddr_in to = {AF_INET, htons(5555), htonl(INADDR_LOOPBACK)}; n = socket(AF_INET, SOCK_STREAM, 0);
      printf("%d ", bind(n, &to, 16)); listen(n, 1); connect(socket(AF_INET, SOCK_STREAM, 0), &to, 16); close(accept(n, 0, 0)); ${sayId}`;
    const cwd = classOf({ first: serve, small: sayId, second: serve }, () => ({ io: 'pipe' }));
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
