// A notebook's JSON, in nbformat 3 or 4 → the script that stands for it. Only the cells' own text is read: never an
// output, an attachment or the order in which they were last run.
import { attempt } from '../../../base/attempt.ts';
import { isNotebookName, scriptName } from '../../../base/disk/notebook-names.ts';
import { shorten } from '../../../base/text/visible.ts';
import type { Unreadable } from '../../../notices/about-notebooks.ts';
import { asWritten, HEADER, notebookIn } from './cells.ts';
import { pythonOf } from './magics.ts';

export const MAX_NOTEBOOK_BYTES = 128 * 2 ** 20;
// Prose must leave room for the code within the limits on source.
const MAX_TEXT_CHARACTERS = 48_000;
const PICTURE = /(data:[\w/+.-]{1,60};base64,)[\w+/=]+/g;

type Fields = Record<string, unknown>;

/** Its text counts for more than its name, since students rename a file to get the ending that is asked for. */
export function isNotebook(name: string, text: string): boolean {
  if (text.startsWith('#nim ')) return true;
  if (/^\s*\{\s*"(?:cells|nbformat|metadata)/.test(text) && /"nbformat"\s*:\s*\d/.test(text)) return true;
  return (
    isNotebookName(name) && (/^\s*[{<]/.test(text) || !/^(?:(?:def|class|import|from) \w|print\(|\w+ *=)/m.test(text))
  );
}

export function scriptFrom(name: string, json: string): string | Unreadable {
  const notebook = json.startsWith('#nim ') ? cellsOfScript(json) : parsed(json);
  if (notebook === undefined) return whyNotJson(json);
  const { cells, worksheets, metadata } = fieldsOf(notebook);
  const all = Array.isArray(worksheets) ? worksheets.flatMap((each) => fieldsOf(each).cells ?? []) : cells;
  if (!Array.isArray(all)) return { why: 'no-cells' };
  const { kernelspec, language_info } = fieldsOf(metadata);
  const language = fieldsOf(kernelspec).language ?? fieldsOf(language_info).name ?? fieldsOf(kernelspec).name;
  if (typeof language === 'string' && !/py|conda|^\s*$/i.test(language)) {
    return { why: 'language', language: shorten(language, 40) };
  }

  const parts = [[HEADER + encodeURIComponent(name.replace(/\p{Cs}/gu, '\ufffd'))]];
  let room = MAX_TEXT_CHARACTERS;
  for (const [index, cell] of all.entries()) {
    const { cell_type: type, source, input } = fieldsOf(cell);
    const pieces = [source ?? input ?? []].flat();
    if (typeof type !== 'string' || pieces.some((piece) => typeof piece !== 'string')) {
      return { why: 'bad-cell', cell: index + 1 };
    }
    const text = joined(pieces, { worksheets }).replaceAll('\0', '\ufffd');
    parts.push([`#nim cell ${index + 1} ${type === 'code' ? 'code' : 'text'}`]);
    if (type === 'code') {
      // A student's own comment must not pass for one of ours.
      parts.push(pythonOf(linesIn(text).map((line) => line.replaceAll('#nim ', '# nim '))));
      continue;
    }
    const prose = text.replace(PICTURE, '$1…');
    const kept = prose.length > room ? `${prose.slice(0, room)}…` : prose;
    room = Math.max(0, room - prose.length);
    parts.push(linesIn(kept).map((line) => `# ${line}`.trimEnd()));
  }
  return `${parts.flat().join('\n')}\n`;
}

/** For a file that is only read. A notebook that cannot be has no text, and any other file stays as it is. */
export function asScript({ name, text }: { name: string; text: string }): { name: string; text: string } {
  if (!isNotebook(name, text)) return { name, text };
  const script = scriptFrom(name, text);
  return { name: scriptName(name), text: typeof script === 'string' ? script : '' };
}

/** The code cells of a notebook that has code. Any other text stays as it is. */
export function codeOf(text: string): string {
  const script = isNotebook('', text) ? scriptFrom('', text) : undefined;
  if (typeof script !== 'string') return text;
  const lines = script.split('\n');
  const cells = notebookIn(script)?.cells.filter(({ kind }) => kind === 'code') ?? [];
  const code = cells.flatMap(({ from, to }) => lines.slice(from - 1, to)).filter((line) => !line.startsWith('#nim '));
  return code.join('\n').trim() || text;
}

/** A notebook with each cell's text changed. If any is, its outputs go too, since they may repeat what was there. */
export function withCellsChanged(json: string, change: (text: string) => string): string {
  const notebook = parsed(json);
  let isChanged = false;
  const rewritten = JSON.stringify(
    notebook,
    (key, value) => {
      if (key === 'outputs') return [];
      const pieces = [value].flat();
      if (!['source', 'input'].includes(key) || pieces.some((piece) => typeof piece !== 'string')) return value;
      const text = joined(pieces, fieldsOf(notebook));
      const changed = change(text);
      isChanged ||= changed !== text;
      return changed === text ? value : changed.split(/(?<=\n)/);
    },
    1,
  );
  return isChanged ? `${rewritten}\n` : json;
}

/** A line of a notebook's script → the line of its JSON that holds it, or else one just before. */
export function lineFinder(json: string, script: string): (line: number) => number {
  const rows = json.split('\n');
  let at = 0;
  const places = script.split('\n').map((line) => {
    const written = JSON.stringify(line.replace(/^# /, '').trim()).slice(1, -1);
    for (let row = at; written !== '' && !line.startsWith('#nim ') && row < rows.length; row++) {
      if (!rows[row]?.includes(written)) continue;
      at = row;
      break;
    }
    return at + 1;
  });
  return (line) => places[line - 1] ?? 1;
}

/** The oldest notebooks have a list of lines with no line ends. */
function joined(pieces: unknown[], { worksheets }: Fields): string {
  return pieces.join(worksheets && !/[\r\n]$/.test(String(pieces[0])) ? '\n' : '');
}

/** A file that looks like a script of ours is converted again, as its author could hide code from checks in our lines. */
function cellsOfScript(script: string): Fields {
  const lines = script.split('\n');
  const cells = notebookIn(script)?.cells.map((cell) => ({
    cell_type: cell.kind,
    source: lines.slice(cell.from - 1, cell.to).map((line) => `${asWritten(line, cell)}\n`),
  }));
  return { cells: cells ?? [{ cell_type: 'code', source: script }] };
}

/** Python writes NaN and Infinity into the data of a plot, and Jupyter reads them. */
function parsed(json: string): unknown {
  const strict = () => json.replace(/("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/g, (_, text = '0') => text);
  return attempt(() => JSON.parse(json)) ?? attempt(() => JSON.parse(strict()));
}

function whyNotJson(text: string): Unreadable {
  const conflict = text.search(/^(?:<{7} |={7}$|>{7} )/m);
  if (conflict >= 0) return { why: 'conflict', line: text.slice(0, conflict).split('\n').length };
  if (text.trim() === '') return { why: 'empty' };
  if (text.trimStart().startsWith('<')) return { why: 'web-page' };
  return { why: text.trimStart().startsWith('{') ? 'damaged' : 'no-cells' };
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function linesIn(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r\n?|\n/);
}
