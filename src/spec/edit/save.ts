// Writes edits back to the files that a person keeps, in the encoding and line ends that they had.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { readText, writeAtomically } from '../../base/disk/files.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { encodeLike } from '../../base/text/encode-like.ts';
import { decodeText, textWithItsEnds } from '../../base/text/encoding.ts';
import { fromVerbatim } from '../../base/text/verbatim.ts';
import { UserError } from '../../base/user-error.ts';
import { hunksOf } from '../../compare/align.ts';
import type { Written } from '../keys/key.ts';
import { MAX_SPEC_BYTES, parseSpec } from '../load.ts';
import { type Case, isScreen, type Spec } from '../types.ts';
import { type Splice, type Style, YamlEditor } from './yaml-editor.ts';

export function saveText(path: string, text: string): void {
  const old = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const lines = withEndsOf(textWithItsEnds(old), text);
  const bytes = encodeLike(old, lines);
  // UTF-8 with a BOM holds any text, also one that the old encoding cannot, or that would be taken for another.
  writeAtomically(targetOf(path), decodeText(bytes) === text ? bytes : `\ufeff${lines}`);
}

/** A line that is as it was keeps its end. A new one gets the end that most have. */
function withEndsOf(old: string, text: string): string {
  const lines = old.match(/[^\r\n]*(?:\r\n?|\n)/g) ?? [];
  const crlfs = lines.filter((line) => line.endsWith('\r\n')).length;
  if (crlfs === 0) return text;
  const usual = (line: string) => (2 * crlfs >= lines.length ? line.replace('\n', '\r\n') : line);
  const now = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const hunks = hunksOf(lines, now, (was, line) => was.replace(/\r\n?$/, '\n') === line);
  return (hunks?.flatMap(({ extra, agreed }) => [...extra.map(usual), ...agreed]) ?? now.map(usual)).join('');
}

export function saveVerbatim(path: string, verbatim: string): void {
  writeAtomically(targetOf(path), fromVerbatim(verbatim));
}

/** Saves an edit only if the spec then loads and `isRight` holds of it. Says whether it did. */
export function editSpec(
  file: string,
  edit: (editor: YamlEditor, style: Style) => (Splice | undefined)[],
  isRight: (edited: Spec) => boolean,
): boolean {
  const editor = new YamlEditor(readText(file, MAX_SPEC_BYTES));
  for (const style of ['block', 'quoted'] as const) {
    const splices = edit(editor, style);
    if (!splices.every((splice) => splice !== undefined)) return false;
    const edited = editor.apply(splices);
    if (Buffer.byteLength(edited) > MAX_SPEC_BYTES) {
      throw new UserError(
        `${displayPath(file)} would grow past the limit on a spec. Give its long cases a "transcript" file in place of "expect".`,
      );
    }
    if (!loadsRight(edited, file, isRight)) continue;
    saveText(file, edited);
    return true;
  }
  return false;
}

export type NewInput = string | { keys: string[] } | { screen: string };

/** Written as in a spec, with `name` and, if it has any, `input` as a list. */
export type NewCase = Written & { name: string; input?: NewInput[]; expect?: string };

export function addCases(spec: Spec, cases: readonly NewCase[]): void {
  const essence = ({ name, input, transcript }: Spec['cases'][number]) => [name, input, transcript?.text];
  const isRight = (edited: Spec) =>
    JSON.stringify(edited.cases.slice(0, spec.cases.length).map(essence)) === JSON.stringify(spec.cases.map(essence)) &&
    cases.every(({ input, expect }, index) => {
      const added = edited.cases[spec.cases.length + index];
      return (
        added &&
        (!input || JSON.stringify(inputAsWritten(added)) === JSON.stringify(input)) &&
        (expect === undefined || added.transcript?.text === expect)
      );
    });
  if (cases.length === 0 || editSpec(spec.file, (editor, style) => [editor.appendCases(cases, style)], isRight)) return;
  throw cannotAdd(spec.label, cases);
}

/** The case as it would load, with nothing saved. */
export function caseIfAdded({ file, label }: Spec, added: NewCase): Case {
  const editor = new YamlEditor(readText(file, MAX_SPEC_BYTES));
  const splice = editor.appendCases([added], 'quoted');
  const loaded = splice && parseSpec(editor.apply([splice]), file, { updating: true }).cases.at(-1);
  if (loaded) return loaded;
  throw cannotAdd(label, [added]);
}

function cannotAdd(label: string, cases: readonly NewCase[]): UserError {
  const lines = cases.map((each) => `  - ${JSON.stringify(each)}`);
  return new UserError(`Cannot add to the cases of ${label}. Add these by hand:\n${lines.join('\n')}`);
}

/** `wanted`, or that with a number, whichever no case or check has. */
export function freeName(wanted: string, spec: Spec, added: readonly NewCase[] = []): string {
  const taken = new Set([...spec.cases, ...spec.checks, ...added].map(({ name }) => name));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} (${number})`;
  return name;
}

function inputAsWritten({ input, script }: Case): NewInput[] {
  return script?.map((item) => (isScreen(item) ? { screen: item.screen.text } : item)) ?? input;
}

/** A link stays a link. */
function targetOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function loadsRight(source: string, file: string, isRight: (edited: Spec) => boolean): boolean {
  try {
    return isRight(parseSpec(source, file, { updating: true }));
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
