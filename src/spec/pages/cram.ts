// The examples of a cram file. A line that is indented by two spaces is a command after "$ ", continues one after "> ", and is
// otherwise output. All other lines are comments. compare/cram.ts has the notation of output.

import { escapeLine, withoutPatterns } from '../../compare/pattern.ts';
import type { Example, Notation } from './notation.ts';

const MARGIN = '  ';

/** Gives a test the folders and variables that cram does. It stands first, and any output above the first command is its. */
const SET_UP = `export CRAMTMP="$PWD/cramtests-nim"; export TMPDIR="$CRAMTMP/tmp"; export TEMP="$TMPDIR" TMP="$TMPDIR"
command -p mkdir -p "$TMPDIR" "$CRAMTMP/$TESTFILE" && cd "$CRAMTMP/$TESTFILE"`;

export const CRAM_ENV = {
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
  read(lines) {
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
  },

  write(text) {
    const line = withoutPatterns(text);
    if (!/^[$>] /.test(line)) return line;
    const rest = line.endsWith(' (esc)') ? line.slice(1) : `${line.slice(1).replaceAll('\\', '\\\\')} (esc)`;
    return `\\x${line.charCodeAt(0).toString(16)}${rest}`;
  },
};
