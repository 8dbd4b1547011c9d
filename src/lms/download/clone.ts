// What was committed in a student's clone. Its configuration and hooks can name commands, so git never sees them: it works
// in a repository of ours, which borrows only the clone's objects and branches. A list of settings to turn off could
// never be complete.

import { cpSync, existsSync, lstatSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { attempt } from '../../base/attempt.ts';
import { readText } from '../../base/disk/files.ts';
import { once } from '../../base/once.ts';
import { UserError } from '../../base/user-error.ts';
import { type Entry, isJunk, SUBMISSION_LIMITS } from './entry.ts';

export interface Committed {
  entries: Entry[];
  /** Undefined if the student has committed nothing. */
  commit?: string | undefined;
  /** The commits that it builds on. */
  history?: string[];
  /** As the student's computer had it. */
  time?: string | undefined;
}

type Git = (words: string[], input?: string) => Promise<Buffer>;

const TIMEOUT_MS = 60_000;
const MAX_COMMITS = 2000;
const LISTED = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s;

export function isClone(path: string | undefined): path is string {
  return path !== undefined && attempt(() => lstatSync(join(path, '.git'))) !== undefined;
}

/** `own` is a free path. Throws a UserError if git cannot be run, and another error if the clone cannot be read. */
export async function readClone(path: string, own: string): Promise<Committed> {
  const git = borrow(join(path, '.git'), own);
  const text = async (...words: string[]) => (await git(words)).toString();
  const commit = (await text('log', '-1', '--format=%H', '--ignore-missing', 'HEAD', '--')).trim();
  if (!commit) {
    if (await text('for-each-ref', '--count=1')) throw new Error('no branch is checked out in its clone');
    return { entries: [] };
  }
  const [listing, history] = await Promise.all([
    text('ls-tree', '-r', '-l', '-z', commit),
    text('log', `-${MAX_COMMITS}`, '--no-merges', '--format=%cI %H %an', commit, '--', '.', ':!.github'),
  ]);
  // Classroom commits too, and work cannot be older than what it builds on.
  const times = history
    .split('\n')
    .flatMap((line) => (line === '' || line.endsWith('[bot]') ? [] : line.split(' ', 1)));
  const time = times.sort((a, b) => Date.parse(b) - Date.parse(a))[0];
  if (!time) return { entries: [] };
  return { entries: entriesOf(listing, git, own), commit, history: history.match(/(?<=^\S+ )\w+/gm) ?? [], time };
}

function borrow(theirs: string, own: string): Git {
  const isPlain = (name: string) => !attempt(() => lstatSync(join(theirs, name)))?.isSymbolicLink();
  const leadsElsewhere = !['.', 'objects', 'refs', 'reftable', 'HEAD', 'packed-refs', 'shallow'].every(isPlain);
  if (leadsElsewhere || !lstatSync(theirs).isDirectory() || existsSync(join(theirs, 'objects/info/alternates'))) {
    throw new Error('its .git leads to another repository. Clone it afresh');
  }
  const has = (name: string) => existsSync(join(theirs, name));
  mkdirSync(own);
  for (const name of ['objects', 'refs', 'reftable'].filter(has))
    symlinkSync(join(theirs, name), join(own, name), 'junction');
  for (const name of ['HEAD', 'packed-refs', 'shallow'].filter(has)) cpSync(join(theirs, name), join(own, name));
  const isSha256 = /objectformat\s*=\s*sha256/i.test(attempt(() => readText(join(theirs, 'config'), 2 ** 20)) ?? '');
  const extensions = [isSha256 && 'objectFormat = sha256', has('reftable') && 'refStorage = reftable'].filter(Boolean);
  writeFileSync(
    join(own, 'config'),
    ['[core]', 'repositoryFormatVersion = 1', 'bare = true', '[extensions]', ...extensions, ''].join('\n'),
  );

  const { PATH, SystemRoot } = process.env;
  const env = {
    PATH,
    SystemRoot,
    GIT_DIR: own,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: devNull,
    GIT_NO_REPLACE_OBJECTS: '1',
  };
  return async (words, input = '') => {
    const { stdout, stderr, failed, code, timedOut } = await execa('git', words, {
      cwd: own,
      env,
      extendEnv: false,
      input,
      encoding: 'buffer',
      stripFinalNewline: false,
      maxBuffer: 2 * SUBMISSION_LIMITS.bytes,
      timeout: TIMEOUT_MS,
      reject: false,
    });
    if (code === 'ENOENT') {
      throw new UserError(
        'These are git clones, and git is not installed. Install it, or grade the files as they lie with --layout plain.',
      );
    }
    if (!failed) return Buffer.from(stdout);
    const said = timedOut ? 'it took too long' : Buffer.from(stderr).toString().split('\n', 1)[0]?.slice(0, 200);
    throw new Error(`git cannot read its clone (${said})`);
  };
}

/** The files are written out together, once the first is asked for. By then their sizes are known to be within the limits. */
function entriesOf(listing: string, git: Git, own: string): Entry[] {
  const listed = listing.split('\0').flatMap((line, index) => {
    const [, mode = '', hash = '', size = '', name = ''] = LISTED.exec(line) ?? [];
    const kind = mode.startsWith('100') ? ('file' as const) : ('link' as const);
    const entry = {
      name: name.normalize('NFC'),
      kind,
      bytes: Number(size) || 0,
      hash,
      path: join(own, `file-${index}`),
    };
    return name === '' || isJunk(name) ? [] : entry;
  });
  const files = listed.filter(({ kind }) => kind === 'file');
  const writeAll = once(async () => {
    const all = await git(['cat-file', '--batch'], files.map(({ hash }) => `${hash}\n`).join(''));
    let at = 0;
    for (const { hash, bytes, path, name } of files) {
      const header = `${hash} blob ${bytes}\n`;
      if (all.toString('latin1', at, at + header.length) !== header)
        throw new Error(`its clone lacks the content of ${name}`);
      writeFileSync(path, all.subarray(at + header.length, at + header.length + bytes));
      at += header.length + bytes + 1;
    }
  });
  return listed.map(({ name, kind, bytes, path }) => ({ name, kind, bytes, save: () => writeAll().then(() => path) }));
}
