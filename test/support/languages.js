import { expect } from 'vitest';
import { need } from './needs.js';
import { folder } from './nim.js';
import { warmNim } from './warm.js';

// Each asks for two numbers in the way that is usual, and hardest to drive, in its language.
export const PROGRAMS = {
  Python: {
    tools: ['python3'],
    run: 'python3 main.py',
    'main.py': 'if 1 is 1: a = int(input("First: "))\nb = int(input("Second: "))\nprint("Sum é", a + b)\n',
  },
  C: {
    tools: ['gcc'],
    build: 'gcc main.c',
    run: './a.out',
    'main.c':
      '#include <stdio.h>\nint main() { int a, b; printf("First: "); scanf("%d", &a); printf("Second: "); scanf("%d", &b); printf("Sum é %d\\n", a + b); }',
  },
  'C with AddressSanitizer': {
    tools: ['gcc'],
    build: 'gcc -fsanitize=address main.c',
    run: './a.out',
    'main.c':
      '#include <stdio.h>\nint main() { int a, b; printf("First: "); scanf("%d", &a); printf("Second: "); scanf("%d", &b); printf("Sum é %d\\n", a + b); }',
  },
  'C++': {
    tools: ['g++'],
    build: 'g++ main.cc',
    run: './a.out',
    'main.cc':
      '#include <iostream>\nint main() { int a, b; std::cout << "First: "; std::cin >> a; std::cout << "Second: "; std::cin >> b; std::cout << "Sum é " << a + b << "\\n"; }',
  },
  'Java with a Scanner for each prompt': {
    tools: ['javac'],
    build: 'javac Main.java',
    run: 'java Main',
    'Main.java': `class Main {
      static int ask(String prompt) { System.out.print(prompt); return new java.util.Scanner(System.in).nextInt(); }
      public static void main(String[] args) { int a = ask("First: "); System.out.println("Sum é " + (a + ask("Second: "))); } }`,
  },
  Node: {
    tools: [],
    run: 'node main.mjs',
    'main.mjs': `import { createInterface } from 'node:readline/promises';
      const lines = createInterface({ input: process.stdin, output: process.stdout });
      console.log('Sum é', Number(await lines.question('First: ')) + Number(await lines.question('Second: ')));
      lines.close();`,
  },
  bash: {
    tools: ['bash'],
    run: 'bash main.sh',
    'main.sh': 'printf "First: " >&2; read -t 600 a; printf "Second: "; b=$(head -n 1); echo "Sum é $((a + b))"',
  },
};

export const WAYS = {
  exactly: { flags: ['--sandbox', 'none'], tool: 'linux' },
  'exactly, in bubblewrap': { flags: ['--sandbox', 'bubblewrap'], tool: 'bubblewrap' },
  'exactly, in Landlock': { flags: ['--sandbox', 'landlock'], tool: 'landlock' },
  'by guessing': { flags: ['--sandbox', 'none', '--driver', 'guess', '--cold'], tool: 'sh' },
  'with no terminal': { flags: ['--sandbox', 'none', '--driver', 'no-terminal'], tool: 'stdbuf' },
};

export async function expectDialogue(context, language, way) {
  const { tools, build, run, ...files } = PROGRAMS[language];
  const { flags, tool } = WAYS[way];
  need(context, tool, ...tools);
  const transcript = 'First: 20\nSecond: 22\nSum é 42\n';
  const cwd = folder({
    'spec.yaml': { submission: { build, run }, cases: [{ name: 'sum', input: [20, 22], expect: transcript }] },
  });
  const { stdout, stderr } = await warmNim(
    ['test', 'spec.yaml', '--submission', folder(files), '--format', 'json', ...flags],
    { cwd },
  );
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).results[0].cases[0]).toMatchObject({
    verdict: 'passed',
    transcript,
    guessed: flags.includes('--driver') && language !== 'Python',
  });
}
