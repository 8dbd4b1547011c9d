// One cell in IPython's syntax → Python, line for line. As in IPython's inputtransformer2.py, its own syntax counts only
// where a statement begins, and so not in a string, between brackets or after a backslash.

/** They run the rest of their cell as it stands. */
const RUNS_CELL = /^%%(?:time|capture|prun)(?:\s|$)/;
const RUNS_LINE = /^(\s*(?:[\w.,()[\] ]{1,200}= *)?)%(time|prun) +(?=[^-\s%!])/;
const MAGIC = /^(?:[%!?]|[,;/]\w|[\w.*[\]-]{1,200}\?\??\s*$)/;
const ASSIGNS_MAGIC = /^([\w.,*()[\]'" ]{1,200})=\s*(?:!|%[a-z])/i;
// IPython takes these with no sign too, in a cell of one line.
const BARE_MAGIC =
  /^(?:(?:pip|conda|cd|ls|cat|mkdir|run|matplotlib) +(?!(?:if|in|is|not|and|or)\b)[\w~/"'][^=(]*|ls|pwd|whos?)\s*$/;
const PROMPTS = [
  { first: /^>>>(?: |$)/, each: /^(?:>>>|\.\.\.)(?: |$)/ },
  { first: /^In \[\d+\]: /, each: /^In \[\d+\]: |^ *\.{3,}: ?/ },
];

interface Open {
  quote: string;
  brackets: number;
  isContinued: boolean;
}

export function pythonOf(cell: readonly string[]): string[] {
  const lines = withoutMargin(cell);
  const start = lines.findIndex(isFilled);
  const first = lines[start] ?? '';
  const isForeign = first.startsWith('%%') && !RUNS_CELL.test(first);
  if (isForeign || (BARE_MAGIC.test(first) && lines.filter(isFilled).length === 1)) {
    return lines.map((line, index) => (index < start ? '' : `#nim ${index === start ? 'magic' : 'more'} ${line}`));
  }
  if (RUNS_CELL.test(first)) {
    return [...lines.slice(0, start), `#nim magic ${first}`, ...statements(withoutMargin(lines.slice(start + 1)))];
  }
  return statements(lines);
}

function statements(lines: readonly string[]): string[] {
  const open: Open = { quote: '', brackets: 0, isContinued: false };
  let isInMagic = false;
  return lines.map((line) => {
    const begins = !open.quote && open.brackets === 0 && !open.isContinued;
    const timed = begins && !isInMagic ? RUNS_LINE.exec(line) : null;
    const text = line.trimStart();
    if (isInMagic || (begins && !timed && isMagic(text))) {
      const indent = line.slice(0, line.length - text.length);
      const passed = isInMagic ? `#nim more ${line}` : `${indent}${indent && 'pass  '}#nim magic ${text}`;
      isInMagic = line.endsWith('\\');
      return passed;
    }
    const code = timed ? line.replace(RUNS_LINE, '$1') : line;
    scan(code, open);
    return timed && !open.quote && !open.isContinued ? `${code}  # %${timed[2]}` : code;
  });
}

function isMagic(statement: string): boolean {
  const target = ASSIGNS_MAGIC.exec(statement)?.[1];
  if (target === undefined) return MAGIC.test(statement);
  // The sign may stand in a string, as in print('n = %d' % n).
  const open: Open = { quote: '', brackets: 0, isContinued: false };
  scan(`${target}\\`, open);
  return !open.quote && open.brackets === 0;
}

/** Notes what is still open at the end of the line. */
function scan(line: string, open: Open): void {
  open.isContinued = false;
  for (let at = 0; at < line.length; at++) {
    const character = line.charAt(at);
    if (character === '\\') open.isContinued = ++at === line.length;
    else if (open.quote) {
      if (!line.startsWith(open.quote, at)) continue;
      at += open.quote.length - 1;
      open.quote = '';
    } else if (character === '#') break;
    else if (`"'`.includes(character)) {
      open.quote = line.startsWith(character.repeat(3), at) ? character.repeat(3) : character;
      at += open.quote.length - 1;
    } else if ('([{'.includes(character)) open.brackets++;
    else if (')]}'.includes(character)) open.brackets = Math.max(0, open.brackets - 1);
  }
  if (open.quote.length === 1 && !open.isContinued) open.quote = '';
}

/** Code that was pasted keeps its indentation, or the prompts of a session. */
function withoutMargin(lines: readonly string[]): string[] {
  const first = lines.find(isFilled) ?? '';
  // A comment may stand further in than the code below it, whose blocks would be flattened by losing that much.
  const code = lines.find((line) => /^\s*[^\s#]/.test(line)) ?? first;
  const margin = marginOf(code).slice(0, marginOf(first).length);
  const prompt = PROMPTS.find((each) => each.first.test(code.slice(margin.length)))?.each ?? '';
  return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line).replace(prompt, ''));
}

function marginOf(line: string): string {
  return /^[ \t]*/.exec(line)?.[0] ?? '';
}

function isFilled(line: string): boolean {
  return line.trim() !== '';
}
