import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { specJsonSchema } from '../src/spec/schema.ts';
import { PAGES } from './support/docs.js';
import { ROOT, read } from './support/nim.js';

test('every link leads to a file and heading that exist', () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...PAGES, 'CHANGELOG.md', 'examples/quiz/README.md'].flatMap((page) =>
    [...read(ROOT, page).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(ROOT, dirname(page), file) : join(ROOT, page);
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test('the tables of keys and options are those that `npm run generate` writes', async () => {
  // It loads all of the source, which bundled, as there, takes a fraction of the time that vitest would.
  const contents = "import { manualFiles } from './manual.js'; console.log(JSON.stringify(await manualFiles('.')))";
  const stdin = { contents, resolveDir: join(ROOT, 'scripts') };
  const bundle = await build({
    stdin,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    write: false,
  });
  const { stdout } = await execa(process.execPath, ['--input-type=module'], {
    cwd: ROOT,
    input: bundle.outputFiles[0].text,
  });
  const pages = Object.entries(JSON.parse(stdout));
  expect(pages.map(([path]) => path)).toEqual(expect.arrayContaining(['docs/spec.md', 'docs/commands.md']));
  for (const [path, text] of pages) expect(read(ROOT, path), `${path} is stale: run \`npm run generate\``).toBe(text);
});

test('the reference names every key of a spec, and every value that a key lists', () => {
  const names = new Set();
  JSON.stringify(specJsonSchema(), (key, value) => {
    if (key === 'properties') for (const name of Object.keys(value)) names.add(name);
    if (key === 'enum') for (const name of value) names.add(name);
    return value;
  });
  const pages = ['spec', 'comparing', 'screens', 'checks', 'late'];
  const reference = pages.map((page) => read(ROOT, `docs/${page}.md`)).join('');
  expect([...names].filter((name) => !new RegExp(`\`(\\{ |\\w+\\.)?${name}[\`:.]`).test(reference))).toEqual([]);
});

test('the README lists every page', () => {
  expect(PAGES.slice(1).filter((page) => !read(ROOT, 'README.md').includes(`](${page})`))).toEqual([]);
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
      .filter((file) => /\.tsx?$/.test(file))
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
