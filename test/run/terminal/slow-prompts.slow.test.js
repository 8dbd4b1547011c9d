import { createServer } from 'node:net';
import { afterAll, describe, expect, test } from 'vitest';
import { allNeed } from '../../support/needs.js';
import { replay } from '../../support/replay.js';
import { unhooked } from '../../support/waiting.js';

allNeed('linux', 'bash', '/usr/bin/python3');

const python = (source) => ['/usr/bin/python3', '-c', source];

describe.concurrent.each(['auto', 'guess'])('with --driver %s, readline shows long lines as typed', (driver) => {
  const prompts = [
    'Say: ',
    'Say: ',
    `${'Say it '.repeat(10)}: `,
    `${'Say it all '.repeat(20)}: `,
    '<Enter> or: ',
    '言って: ',
  ];
  const input = ['the quick brown fox '.repeat(9).trim(), 'short', 'just over the edge', 'ok', '', '速い狐'.repeat(15)];
  const expected = prompts.map((prompt, index) => `${prompt}${input[index]}\n${input[index].length} 80\n`).join('');

  test.each([
    [
      'Python',
      python('import os, readline, sys\nfor each in sys.argv[1:]: print(len(input(each)), os.get_terminal_size()[0])'),
    ],
    [
      'bash',
      [
        'bash',
        '-c',
        'for each; do read -e -p "$each" line; echo $(printf %s "$line" | wc -m) $(stty size | cut -c4-); done',
        'bash',
      ],
    ],
  ])('%s', async (_, command) => {
    const { transcript } = await replay([...command, ...prompts], { input, expect: expected }, { driver });
    expect(transcript.replace(/ +$/gm, '')).toBe(expected.replace(/ +$/gm, ''));
  });
});

describe.concurrent.each(['guess', 'no-terminal'])(
  'with --driver %s, a prompt may come a character at a time',
  (driver) => {
    const slowly = (prompt) =>
      unhooked(
        `import time\nfor each in "${prompt}": print(each, end="", flush=True); time.sleep(0.06)\nprint("Hi", input())`,
      );

    test.each([
      ['before a word', 'Name: ', { input: ['Al'], expect: 'Name: Al\nHi Al' }],
      ['before a bare Enter', 'Go:  ', { input: [''], expect: 'Go:\nHi' }],
      [
        'in its own words',
        'Name: (first) ',
        { input: ['Al'], expect: 'Name: Al\nHi Al', compare: { prompts: 'ignore' } },
      ],
    ])('%s', async (_, prompt, testCase) => {
      expect(await replay(slowly(prompt), testCase, { driver })).toMatchObject({ verdict: 'passed' });
    });
  },
);

describe.concurrent('a program that listens to the terminal is not typed to while it awaits', async () => {
  const server = createServer((socket) =>
    socket.on('error', () => {}).once('data', () => setTimeout(() => socket.end('x'), 300)),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  afterAll(() => server.close());
  const { port } = server.address();
  const node = (wait) => [
    process.execPath,
    '-e',
    `const lines = require('readline/promises').createInterface(process.stdin, process.stdout);
    const wait = () => new Promise((done) => { ${wait} });
    wait().then(() => lines.question('n? ')).then(console.log).then(wait).then(() => { console.log('bye'); lines.close(); });`,
  ];
  const threads = `import queue, socket, threading
typed = queue.Queue()
threading.Thread(target=lambda: typed.put(input())).start()
link = socket.create_connection(("127.0.0.1", ${port})); link.send(b"?"); link.recv(1)
print("n? ", end="", flush=True); print(typed.get()); print("bye")`;

  test.each([
    ['a socket, in Node', node(`require('net').connect(${port}, '127.0.0.1').on('data', done).write('?')`)],
    [
      "a child's timer, in Node",
      node("require('child_process').execFile(process.execPath, ['-e', 'setTimeout(Date, 300)'], done)"),
    ],
    ['a socket, in another thread', python(threads)],
  ])('%s', async (_, command) => {
    const result = await replay(command, { input: [7], expect: 'n? 7\n7\nbye' });
    expect(result).toMatchObject({ verdict: 'passed', transcript: 'n? 7\n7\nbye\n' });
  });

  test('but the pair of sockets with which an event loop wakes itself is no cause to guess', async () => {
    const source =
      'import asyncio\nloop = asyncio.new_event_loop(); loop.add_reader(0, lambda: (print(input()), loop.stop())); loop.run_forever()';
    expect(await replay(python(source), { input: [7], expect: '7\n7' })).toMatchObject({
      verdict: 'passed',
      guessed: false,
    });
  });
});
