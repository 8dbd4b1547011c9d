/** What a terminal would show, and where each input was typed. */
export interface Dialogue {
  transcript: string;
  typed: Typed[];
}

/** A place in a transcript: lines count from 1, and the column is the length of the text before it. */
export interface Place {
  line: number;
  column: number;
}

export interface Typed extends Place {
  text: string;
}

/** What a terminal acts on rather than pass to the program: every control character but tab. */
export const UNTYPABLE = /[\0-\x08\n-\x1f\x7f]/;

/** The lines of a text, where a final line break starts no new one. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n');
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}

/** The unfinished last line of a transcript, which is the prompt while the program waits. */
export function promptOf(transcript: string): string {
  return transcript.slice(transcript.lastIndexOf('\n') + 1);
}

/** Where the next character would go. */
export function endOf(text: string): Place {
  return { line: text.split('\n').length, column: promptOf(text).length };
}

/** With a space for each line break and the white space around it. */
export function oneLine(text: string): string {
  const lines = text.split('\n').map((line) => line.trim());
  return lines.filter(Boolean).join(' ');
}

/** A line split around the input typed on it. Input that was not echoed, such as a password, leaves `input` empty. */
export function splitTyped(line: string, typed: Typed | undefined): { before: string; input: string; after: string } {
  if (!typed || !line.startsWith(typed.text, typed.column)) return { before: line, input: '', after: '' };
  return {
    before: line.slice(0, typed.column),
    input: typed.text,
    after: line.slice(typed.column + typed.text.length),
  };
}

export function typedByLine(typed: readonly Typed[]): Map<number, Typed> {
  return new Map(typed.map((each) => [each.line, each]));
}

/** Without spaces or capitals, for recognising a prompt or a line however it is laid out. */
export function squash(text: string): string {
  return text.normalize('NFC').replace(/\s/g, '').toLowerCase();
}

export function cutAt(transcript: string, { line, column }: Place): string {
  const lines = transcript.split('\n', line);
  return [...lines.slice(0, line - 1), (lines[line - 1] ?? '').slice(0, column)].join('\n');
}
