import { expect, test } from 'vitest';
import { need } from '../support/needs.js';
import { folder, grade, processesWith, verdicts } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

const DRIVERS = ['auto', 'guess', 'no-terminal'];

async function tested(cases, { files = {}, flags = [] } = {}) {
  const cwd = folder({ 'spec.yaml': { cases }, ...files });
  const { stdout, stderr } = await warmNim(['test', 'spec.yaml', '--format', 'json', ...flags], { cwd });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).results[0].cases;
}

const failuresOf = (cases) => cases.filter(({ verdict }) => verdict !== 'passed');
const casesOf = (stepsByName) => Object.entries(stepsByName).map(([name, steps]) => ({ name, steps }));

// A server on a socket in its own folder, which says how many it has served.
const SERVER = `import socket
server = socket.socket(socket.AF_UNIX); server.bind("early"); server.listen()
import os; os.rename("early", "socket")
for count in range(1, 9):
    client, _ = server.accept(); client.send(b"%d" % count); client.close()
`;
const CLIENT = `import socket
name = input("Name? ")
client = socket.socket(socket.AF_UNIX); client.connect("socket"); print(name, client.recv(9).decode())
`;

const SHARED = casesOf({
  'folder and variables': [
    { run: 'mkdir sub; cd sub; export A=1; B=2' },
    { run: 'echo "$(basename "$PWD") $B"; sh -c \'echo "$A$B"\'', expect: 'sub 2\n1\n' },
  ],
  'functions and aliases': [
    { run: 'greet() { echo "Hello $1"; }; alias hi="greet you"' },
    { run: 'greet me', expect: 'Hello me\n' },
    { run: 'hi', io: 'pipe', expect: 'Hello you\n' },
    { run: 'unalias hi' },
    { run: 'command -v hi || echo gone', expect: 'gone\n' },
  ],
  'the last status': [
    { run: 'sh -c "exit 3"', exit: 3 },
    { run: 'echo $?', expect: '3\n' },
  ],
  'each step has its own input': [
    { run: 'read first; echo "$first"', io: 'pipe', input: ['a', 'left over'], expect: 'a\n' },
    { run: 'sleep 0.05; cat /dev/stdin; echo no >&2', io: 'pipe', input: ['b'], expect: 'b\n', stderr: 'no\n' },
    { run: 'wc -c', io: 'pipe', input: ['a'.repeat(200_000)], expect: '200001\n' },
    { run: 'printf "Name? "; read name', input: ['Al'], expect: 'Name? Al\n' },
    { run: 'cat; echo "$first $name"', io: 'pipe', expect: 'a Al\n' },
  ],
  "a step's env is its own": [
    { run: 'export A=shell' },
    { run: 'echo "$A $B"', env: { A: "it's", B: 'b' }, expect: "it's b\n" },
    { run: 'echo "[$A]"', unset: ['A'], expect: '[]\n' },
    { run: 'echo "$A [$B]"', expect: 'shell []\n' },
    { run: 'printenv a.b', env: { 'a.b': 'dotted' }, expect: 'dotted\n' },
  ],
  'a syntax error spoils nothing': [
    { run: 'A=kept' },
    { run: 'echo "open', exit: 2 },
    { run: 'echo $A', expect: 'kept\n' },
  ],
  'after exit there is a new shell': [
    { run: 'A=1; echo left > file; exit 4', exit: 4 },
    { run: 'echo "[$A]"; cat file', expect: '[]\nleft\n' },
  ],
  'a program that is left waiting is stopped': [
    { run: 'A=kept' },
    { run: 'printf "More? "; head -n 1; touch too-far', end: 'waiting', expect: 'More? ' },
    { run: 'echo $A', expect: 'kept\n', absent: ['too-far'] },
  ],
  'the shell does not remark on a signal': [
    { run: ['sh', '-c', 'echo last; kill -SEGV $$'], signal: 'SIGSEGV', expect: 'last\n' },
  ],
});

test.concurrent.for(DRIVERS)('steps share a shell with the driver %s', async (driver, context) => {
  need(context, 'linux');
  expect(failuresOf(await tested(SHARED, { flags: ['--driver', driver] }))).toEqual([]);
});

test.concurrent('a step runs in the folder that the last one went to, and finds its programs there', async () => {
  const cases = casesOf({
    junk: [{ run: 'mkdir sub; touch sub/junk' }, { run: 'cd sub' }, { run: 'test ! -e junk' }],
    made: [{ run: 'mkdir sub; cd sub; echo echo made > a.sh' }, { run: 'sh a.sh', expect: 'made\n' }],
    found: [{ run: 'mkdir sub; cd sub' }, { run: 'sh ../a.sh; sh a.sh', expect: 'beside\nbeside\n' }],
    beside: [{ run: 'cat "$NIM_SPEC_DIR/a.sh"', expect: 'echo beside\n' }],
    missing: [{ run: 'true' }, { run: 'no-such-tool --now', exit: 'any' }],
  });
  const [junk, made, found, beside, missing] = await tested(cases, { files: { 'a.sh': 'echo beside\n' } });
  expect(junk).toMatchObject({ verdict: 'crashed', step: { number: 3 } });
  expect(failuresOf([made, found, beside])).toEqual([]);
  expect(missing).toMatchObject({ verdict: 'error', message: expect.stringContaining('"no-such-tool": it is not') });
});

test.concurrent('Ctrl-C, a raw terminal and a long loop each end with their step', async (context) => {
  need(context, 'linux');
  const interrupt = { input: [{ keys: ['Ctrl-C'] }], signal: 'SIGINT' };
  const [kept, looping] = await tested([
    {
      name: 'kept',
      steps: [
        { run: 'A=kept; stty -echo' },
        { run: 'cat', ...interrupt },
        { run: 'while :; do cat; done', ...interrupt },
        { run: 'read b; echo $A', input: ['shown'], expect: 'shown\nkept\n' },
      ],
    },
    { name: 'looping', limits: { time: '200ms' }, steps: [{ run: 'true' }, { run: 'while :; do :; done' }] },
  ]);
  expect(failuresOf([kept])).toEqual([]);
  expect(looping).toMatchObject({ verdict: 'timed-out', step: { number: 2 } });
});

test.concurrent('no step passes because the shell gave it up, or was lost', async (context) => {
  need(context, 'linux', 'bash');
  const moved = { run: 'mkdir a; cd a; touch junk' };
  const cases = await tested(
    casesOf({
      signalled: [{ run: `sh -c 'kill -USR1 $PPID'; false` }],
      broken: [{ run: 'break; false' }],
      'taken over': [moved, { run: 'bash --norc -i', end: 'waiting' }, { run: 'test ! -e junk' }],
      strict: [moved, { run: 'set -e; false', exit: 1 }, { run: 'test ! -e junk' }],
    }),
  );
  expect(cases.map(({ verdict, step }) => `${verdict} ${step?.number}`)).toEqual([
    'crashed 1',
    'crashed 1',
    'crashed 3',
    'error undefined',
  ]);
});

test.concurrent("Ctrl-C does not reach an earlier step's server", async (context) => {
  need(context, 'linux');
  const server = `${process.execPath} -e 'fs.mkdirSync("up"); setInterval(() => fs.existsSync("ask") && fs.mkdirSync("told", { recursive: true }), 9)' &`;
  const steps = [
    { run: `${server} until [ -e up ]; do sleep 0.02; done` },
    { run: 'cat', input: [{ keys: ['Ctrl-C'] }], signal: 'SIGINT', expect: '^C' },
    { run: 'touch ask; until [ -e told ]; do kill -0 $! && sleep 0.02 || break; done; ls told', expect: '' },
  ];
  expect(failuresOf(await tested([{ name: 'a', steps }]))).toEqual([]);
});

test.concurrent('a trap runs when the case ends', async () => {
  const cwd = folder({
    'a.yaml': { cases: casesOf({ a: [{ run: `trap 'sleep 1.5; mkdir "$NIM_SPEC_DIR/ran"' EXIT` }] }) },
  });
  await warmNim(['test', 'a.yaml'], { cwd });
  expect((await warmNim(['test', 'ran'], { cwd })).stderr).toContain('There is no .yaml file in ran');
});

test.concurrent.for(['bubblewrap', 'landlock', 'none'])(
  'a server answers in the next step, and ends with the case, in the sandbox %s',
  async (sandbox, context) => {
    need(context, 'linux', 'python3', ...(sandbox === 'none' ? [] : [sandbox]));
    const mark = `server-${process.pid}-${sandbox}`;
    // Landlock allows no socket by a name, so there a file stands in for it.
    const files =
      sandbox === 'landlock'
        ? {
            'server.py':
              'import os\nos.mkfifo("socket")\nimport time\nfor n in range(1, 9):\n    with open("socket", "w") as out: out.write(str(n))\n    while not os.path.exists(str(n)): time.sleep(0.01)\n',
            'client.py': 'name = input("Name? ")\nn = open("socket").read()\nopen(n, "w").close()\nprint(name, n)\n',
          }
        : { 'server.py': SERVER, 'client.py': CLIENT };
    const steps = [
      { run: `ask() { python3 client.py; }; python3 server.py ${mark} &` },
      // Empty files are tried too, and their server never comes.
      { run: 'until [ -e socket ] || [ ! -s server.py ]; do sleep 0.02; done' },
      { run: 'ask', input: ['Al'], expect: 'Name? Al\nAl 1\n' },
      { run: 'ask > log', io: 'pipe', input: ['Bo'], writes: { log: 'Name? Bo 2\n' }, judge: 'true' },
    ];
    const within = (name, own) =>
      Object.entries({ ...files, ...own }).map(([file, text]) => [`class/${name}/${file}`, text]);
    const cwd = folder({
      'spec.yaml': {
        submission: { files: ['server.py', 'client.py'], run: 'python3 client.py' },
        cases: [{ name: 'serves', steps }],
      },
      ...Object.fromEntries([...within('right'), ...within('wrong', { 'client.py': 'print(input("Name? "), 1)' })]),
    });
    // With one job, a judge that waited for a turn of its own would wait for ever.
    const { students, stderr } = await grade(cwd, ['--sandbox', sandbox, '--jobs', '1']);
    expect(failuresOf(students?.right.cases ?? [stderr])).toEqual([]);
    expect(verdicts(students.wrong)).toEqual(['wrong-output']);
    expect(processesWith(mark)).toEqual([]);
  },
);

test.concurrent('what runs in the background is held to the limits of the step that it runs beside', async (context) => {
  need(context, 'linux');
  const steps = [
    { run: '(until [ -e go ]; do sleep 0.02; done; while :; do :; done) &' },
    { run: 'touch go; sleep 100' },
  ];
  const [result] = await tested([{ name: 'a', limits: { time: '300ms', wall: '100s' }, steps }]);
  expect(result).toMatchObject({ ending: { kind: 'timed-out', clock: 'cpu' }, step: { number: 2 } });
});

test.concurrent("a spec that reaches into its own folder is not graded, since a student's work cannot", async () => {
  const cases = casesOf({ a: [{ run: 'cat $NIM_SPEC_DIR/data' }] });
  const cwd = folder({ 'spec.yaml': { submission: { files: ['a'], run: 'cat a' }, cases }, 'class/al/a': '' });
  const { exitCode, stderr } = await grade(cwd);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('cannot reach NIM_SPEC_DIR. List what')]);
});
