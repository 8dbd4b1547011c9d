import { chmodSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadSpec } from '../../src/spec/load.ts';
import { allNeed } from '../support/needs.js';
import { folder, read, write } from '../support/nim.js';
import { warmNim } from '../support/warm.js';

describe('a glob in files', () => {
  const names = ['a.txt', 'b[1].txt', '.dot.txt', 'main.py', 'helper.py', 'answer.py', 'texts/out.txt', 'in.txt'];
  const cwd = folder(
    Object.fromEntries([...names, 'data/c.txt', 'data/d.csv', 'data/old/e.txt'].map((name) => [name, 'x'])),
  );
  const given = (files) => {
    const submission = { files: ['main.py'], run: 'python3 main.py' };
    const cases = [{ name: 'a', files, 'input-file': 'in.txt', transcript: 'texts/out.txt' }];
    write(cwd, { 'spec.yaml': { submission, solution: 'answer.py', cases } });
    return loadSpec(join(cwd, 'spec.yaml')).cases[0].files.map(({ name }) => name);
  };

  test.each([
    [['data/*.txt'], 'c.txt'],
    [['./data/*.{txt,csv}'], 'c.txt d.csv'],
    [['data\\?.csv'], 'd.csv'],
    [['data/**/*.txt'], 'c.txt old/e.txt'],
    [['data/*'], 'c.txt d.csv old/e.txt'],
    [['*/*.csv'], 'data/d.csv'],
    [{ input: 'data/*.txt' }, 'input/c.txt'],
    [['b[1].txt'], 'b[1].txt'],
    [['*.txt'], 'a.txt b[1].txt'],
    [['*.py'], 'helper.py'],
    [['*'], 'a.txt b[1].txt data/c.txt data/d.csv data/old/e.txt helper.py'],
  ])('%j gives %s', (files, expected) => {
    expect(given(files).join(' ')).toBe(expected);
  });

  test.each(['*.json', 'nowhere/*', 'texts/*.txt'])('%s, which gives nothing, is a mistake', (glob) => {
    expect(() => given([glob])).toThrow(`Nothing matches ${glob}.`);
  });
});

describe('the copies of files', () => {
  allNeed('linux');
  const setUp = (spec) => {
    const cwd = folder({
      'spec.yaml': { files: ['proj', 'empty'], ...spec },
      'proj/key': 'secret\n',
      'proj/f': 'one\n',
      'proj/go.sh': 'echo went\n',
      'proj/build/': '',
      'empty/': '',
      outside: 'mine\n',
      'work/main.sh': '',
    });
    const modes = { key: 0o600, f: 0o644, 'go.sh': 0o644, build: 0o750 };
    for (const [name, mode] of Object.entries(modes)) chmodSync(join(cwd, 'proj', name), mode);
    const links = { link: 'f', whole: join(cwd, 'proj/f'), out: '../outside', broken: 'gone', loop: '.' };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, 'proj', name));
    utimesSync(join(cwd, 'proj/f'), 1000, 1000);
    return cwd;
  };

  test("are exact for the user's own command, which cannot reach the originals through them", async () => {
    const cases = [
      ['stat -c %a proj/key proj/f proj/build; stat -c %Y proj/f; ls', '600\n644\n750\n1000\nempty  proj'],
      ['cd proj; readlink link whole broken loop', 'f\nf\ngone\n.'],
      ['cp proj/f proj/build; ls proj/build', 'f'],
      ['echo two | tee -a proj/whole proj/out; cat proj/f proj/out', 'two\none\ntwo\nmine\ntwo'],
      ['proj/go.sh', 'went'],
      ['cd empty && cp /bin/echo say && ./say hi', 'hi'],
    ];
    const cwd = setUp({ cases: cases.map(([run, expected]) => ({ name: run, run, expect: expected })) });
    const { stdout, stderr } = await warmNim(['test', 'spec.yaml'], { cwd });
    expect(stdout + stderr).toContain('6 of 6 cases passed');
    expect([read(cwd, 'proj/f'), read(cwd, 'outside'), readdirSync(join(cwd, 'proj/build'))]).toEqual([
      'one\n',
      'mine\n',
      [],
    ]);
  });

  test('are plain and executable for a submission', async () => {
    const submission = { run: 'proj/go.sh; stat -c "%a %F" proj/key proj/link' };
    const cwd = setUp({ submission, cases: [{ name: 'a', expect: 'went\n755 regular file\n755 regular file' }] });
    expect((await warmNim(['test', 'spec.yaml', '--submission', 'work'], { cwd })).stdout).toContain(
      '1 of 1 case passed',
    );
  });
});
