import { execa } from 'execa';
import { expect, test } from 'vitest';
import { textOf } from '../../../src/base/text/transcript.ts';
import { need } from '../../support/needs.js';
import { folder } from '../../support/nim.js';
import { warmNim } from '../../support/warm.js';

/** Each is a file, less its indent, under the verdict that it should get. */
const FILES = {
  passed: [
    '$ f() {\n>   echo "$1" >&2\n> }\n$ alias g="f x"\n$ g\nx',
    '$ (exit 80)\n[80]\n$ echo $?\n0',
    '$ printf "a\\nb"\na\nb (no-eol)\n$ printf c\n? (no-eol) (glob)',
    '$ printf "\\t\\\\\\\\\\377\\n"\n\\t\\\\\\xff (esc)\n$ echo é\né\n$ echo é\n\\xc3\\xa9 (esc)\n$ printf "a\\tb\\n"\na\tb',
    '$ echo aab\n(?P<x>a)(?P=x)(?=b).\\Z (re)\n$ echo abc\na|z (re)\n$ echo "+ (re)"\n+ (re)',
    '$ echo "a*c {{any}}"\na\\*? {{any}} (glob)\n$ echo "{{lines}}"\n{{lines}}',
    '$ printf "a\\rb\\n"\na\\r (no-eol) (esc)\nb\n$ echo; echo "  "\n\n  ',
    '$ true\n$ nothing-by-this-name\n/bin/sh: 4: nothing-by-this-name: not found\n[127]',
    '$ echo "$LANG $TZ $COLUMNS $TESTFILE"; ls; test -f "$TESTDIR/$TESTFILE" -a -d "$TMPDIR" -a ! -t 1\nC GMT 80 passed-*.t (glob)\n$ pwd\n*/cramtests-*/passed-*.t (glob)',
    '$ sleep 100 >/dev/null 2>&1 &\n$ kill $!',
  ],
  failed: [
    '$ false',
    '$ true\n[1]',
    '$ echo "a "\na',
    '$ echo a\na\n',
    '$ printf a\na',
    '$ echo ab\na (re)',
    '$ echo a\n{{any}}',
    '$ echo 0.30000000000000004\n0.30000000000000000',
    '$ echo a; echo b\n* (glob)',
    '$ exit 0\n$ true\n$ true',
    'stray\n$ true',
  ],
  skipped: ['$ exit 80\n$ false', '$ echo differs\n$ exit 80'],
};

const indented = (text) => `A comment.\n${textOf(text.split('\n').map((line) => `  ${line}`))}`;
const named = Object.entries(FILES).flatMap(([verdict, all]) =>
  all.map((text, index) => [`${verdict}-${index}.t`, text]),
);
const suite = () => folder(Object.fromEntries(named.map(([name, text]) => [name, indented(text)])));
const NAMES = named.map(([name]) => name);
const WANTED = Object.fromEntries(NAMES.map((name) => [name, name.split('-')[0]]));

test.concurrent('gives each file the verdict that cram does', async (context) => {
  need(context, 'linux', 'cram');
  const cwd = suite();
  const theirs = await execa('cram3', ['--quiet', '--verbose', ...NAMES], { cwd, reject: false });
  expect(Object.fromEntries(theirs.stdout.match(/^\S+: \w+$/gm).map((line) => line.split(': ')))).toEqual(WANTED);
  const { results } = JSON.parse((await warmNim(['test', ...NAMES, '--format', 'json'], { cwd })).stdout);
  const ours = results.map(({ cases: [{ name, verdict }] }) => [name, verdict in FILES ? verdict : 'failed']);
  expect(Object.fromEntries(ours)).toEqual(WANTED);
});
