// The examples of a cram file. A line that is indented by two spaces is a command after "$ ", continues one after "> ", and is
// otherwise output. All other lines are comments. compare/cram.ts has the notation of output.

import { basename, dirname } from 'node:path';
import { BYTE_FOR_BYTE } from '../../compare/options.ts';
import { escapeLine, withoutPatterns } from '../../compare/pattern.ts';
import type { DialogueCase } from '../types.ts';
import { type Example, type Notation, stepOf } from './notation.ts';

const MARGIN = '  ';

/** Gives a test the folders and variables that cram does. It stands first, and any output above the first command is its. */
const SET_UP = `export CRAMTMP="$PWD/cramtests-nim"; export TMPDIR="$CRAMTMP/tmp"; export TEMP="$TMPDIR" TMP="$TMPDIR"
command -p mkdir -p "$TMPDIR" "$CRAMTMP/$TESTFILE" && cd "$CRAMTMP/$TESTFILE"`;

const ENV = {
  TESTSHELL: '/bin/sh',
  LANG: 'C',
  LC_ALL: 'C',
  LANGUAGE: 'C',
  TZ: 'GMT',
  CDPATH: '',
  COLUMNS: '80',
  GREP_OPTIONS: '',
};

export const cram: Notation = {
  ending: /\.t$/i,
  // cram itself has none.
  limits: { timeMs: 600_000, wallMs: 600_000, memoryBytes: 2 ** 40, outputBytes: 2 ** 26 },
  whyEmpty: 'The file is empty.',
  examplesIn,
  stepsIn,
  write: (text, margin) => margin + written(withoutPatterns(text)),
};

function examplesIn(lines: readonly string[]): Example[] {
  let last: Example = { command: SET_UP, line: 1, lastLine: 0, margin: MARGIN, shown: [] };
  const examples = [last];
  for (const [index, whole] of lines.entries()) {
    const [line, text] = [index + 1, whole.slice(MARGIN.length)];
    if (!whole.startsWith(MARGIN)) continue;
    if (text.startsWith('$ ')) {
      last = { command: text.slice(2), line, lastLine: line, margin: MARGIN, shown: [] };
      examples.push(last);
    } else if (text.startsWith('> ')) {
      last.command += `\n${text.slice(2)}`;
      last.lastLine = line;
    } else {
      last.shown.push({ line, text: escapeLine(text) });
    }
  }
  return examples;
}

function stepsIn(lines: readonly string[], file: string, base: DialogueCase): DialogueCase[] {
  const env = { ...ENV, TESTDIR: dirname(file), TESTFILE: basename(file) };
  // cram's script has a line of its own before each command, and the shell's messages count those.
  let read = 0;
  return examplesIn(lines).map((example, index, all) => {
    const linesBefore = index === 0 ? 0 : read + 1;
    if (index > 0) read = linesBefore + example.command.split('\n').length;
    return {
      ...base,
      ...stepOf(example, file),
      ...{ io: 'pipe', env, compare: BYTE_FOR_BYTE },
      page: { kind: 'cram', linesBefore, isLast: index === all.length - 1 },
    };
  });
}

/** A line that begins like a command is escaped. */
function written(line: string): string {
  if (!/^[$>] /.test(line)) return line;
  const rest = line.endsWith(' (esc)') ? line.slice(1) : `${line.slice(1).replaceAll('\\', '\\\\')} (esc)`;
  return `\\x${line.charCodeAt(0).toString(16)}${rest}`;
}
