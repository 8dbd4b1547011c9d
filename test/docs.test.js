import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { compare } from 'nim-grader';
import { expect, test } from 'vitest';
import { specJsonSchema } from '../src/spec/schema.ts';
import { need } from './support/needs.js';
import { BIN, folder, nim, ROOT, read, write } from './support/nim.js';

const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test.concurrent.for(PAGES.filter((page) => read(ROOT, page).includes('```console')))(
  'the examples in %s do what it says',
  async (page, context) => {
    need(context, 'python3');
    const cwd = folder({ 'path/': '' });
    cpSync(join(ROOT, 'examples'), join(cwd, 'examples'), { recursive: true });
    symlinkSync(BIN, join(cwd, 'path/nim'));
    const env = { PATH: `${cwd}/path:${process.env.PATH}`, GITHUB_ACTIONS: undefined };
    for (const [, language, file, body] of read(ROOT, page).matchAll(/^```(\w+)(?: file=(\S+))?\n(.*?)^```$/gms)) {
      if (file) write(cwd, { [file]: body });
      if (language !== 'console') continue;
      const [, command, shown] = /^\$ (.*)\n([\s\S]*)/.exec(body);
      const { stdout, stderr } = await execa('sh', ['-c', command], { cwd, env, reject: false });
      expect(
        compare(shown.replace(/^\.\.\.$/gm, '{{lines}}'), stdout)?.diagnosis,
        `${command}\n${stdout}\n${stderr}`,
      ).toBeUndefined();
    }
  },
);

test('every link leads to a file and heading that exist', () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(ROOT, page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the reference names every key of a spec, and every option of a command', async () => {
  const keys = new Set();
  JSON.stringify(specJsonSchema(), (key, value) => {
    if (key === 'properties') for (const name of Object.keys(value)) keys.add(name);
    if (key === 'enum') for (const name of value) keys.add(name);
    return value;
  });
  const reference = read(ROOT, 'docs/spec.md') + read(ROOT, 'docs/checks.md');
  expect([...keys].filter((key) => !new RegExp(`\`(\\{ )?${key}[\`:]`).test(reference))).toEqual([]);

  const commands = [
    'play',
    'test',
    'grade',
    'explore',
    'init',
    'record',
    'doctor',
    'export gradebook',
    'export student',
    'export gradescope',
  ];
  const helps = await Promise.all(commands.map((command) => nim([...command.split(' '), '--help'])));
  const options = helps.flatMap(({ stdout }) => stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? []);
  expect(options.length).toBeGreaterThan(30);
  expect(options.filter((option) => !read(ROOT, 'docs/commands.md').includes(`\`${option}`))).toEqual([]);
});

test('the library page shows the example that the tests run', () => {
  expect(read(ROOT, 'docs/library.md')).toContain(read(ROOT, 'examples/todo-cli/todo.test.js'));
});

test('the folders of src/ import one way, as docs/architecture.md says', () => {
  const table = [...read(ROOT, 'docs/architecture.md').matchAll(/^\| `(\w+)` \| [^|]*\|([^|]*)\|$/gm)].map(
    ([, name, imports]) => [name, imports.match(/\w+/g) ?? []],
  );
  const importsOf = (name) =>
    readdirSync(join(ROOT, 'src', name), { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .flatMap((file) =>
        [...read(ROOT, 'src', name, file).matchAll(/(?:from |import\()'(\.[^']*)'/g)].map(
          ([, path]) => join(name, dirname(file), path).split('/')[0],
        ),
      );
  const names = table.map(([name]) => name);
  expect([...names, 'index.ts'].sort()).toEqual(readdirSync(join(ROOT, 'src')).sort());
  expect(table).toEqual(
    names.map((name) => [
      name,
      [...names, 'index.ts'].filter((other) => other !== name && importsOf(name).includes(other)),
    ]),
  );
  expect(table.filter(([, imports], index) => imports.some((other) => names.indexOf(other) > index))).toEqual([]);
});
