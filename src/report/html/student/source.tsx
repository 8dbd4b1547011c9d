import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../base/group-by.ts';
import { shorten, visible, visibleLines } from '../../../base/text/visible.ts';
import { asWritten, type Cell, isOurLine, notebookIn } from '../../../languages/python/notebook/cells.ts';
import type { Finding, LineComment, Result, Source } from '../../../results/types.ts';
import { usePage } from '../context.ts';
import { highlight, type Token } from './highlight.ts';

const MAX_LINE = 1000;

/** A student's files, with the checks' findings and the teacher's comments under their lines. */
export function Sources({ result }: { result: Result }) {
  return result.sources.map((source) => <SourceView key={source.file} source={source} result={result} />);
}

function SourceView({ source, result }: { source: Source; result: Result }) {
  const { editor } = usePage();
  const byLine = <Note extends Pick<Finding | LineComment, 'file' | 'line'>>(notes: Note[]) => {
    const own = notes.filter(({ file }) => file === source.file);
    return groupBy(own, ({ line }) => shownLine(line));
  };
  const notebook = notebookIn(source.text);
  // A finding about the top of a notebook may be on a line that is not shown.
  const shownLine = (line: number | null) =>
    (line !== null &&
      notebook &&
      Math.max(line, notebook.cells.find(({ from, to }) => line <= to && from <= to)?.from ?? 0)) ||
    line;
  const findings = byLine(result.checks.flatMap((check) => check.findings));
  const comments = byLine(result.comments ?? []);
  const annotated = (line: number, code: ComponentChildren) => {
    const found = new Map(findings.get(line)?.map((finding) => [finding.message, finding]));
    const said = comments.get(line) ?? [];
    const content = [
      code,
      [...found.values()].map(({ review, message }) => (
        <p key={message} class={`finding ${review ? 'warn' : 'bad'}`}>
          {visible(message)}
        </p>
      )),
    ];
    if (editor) {
      return (
        <editor.Line result={result} source={source} line={line} comments={said} notebook={notebook}>
          {content}
        </editor.Line>
      );
    }
    const remarks = said.map(({ text }) => (
      <p key={text} class="remark">
        {visibleLines(text)}
      </p>
    ));
    return [content, remarks];
  };
  return (
    <details class={editor ? 'card numbered' : 'card'} open={editor !== undefined || findings.size + comments.size > 0}>
      <summary>
        <b>{visible(sourceName(source))}</b>
        {editor && (
          <span class="quiet hint">
            Click a line’s number to comment, or press <span class="key">l</span>
          </span>
        )}
      </summary>
      <Listing source={source} annotated={annotated} />
    </details>
  );
}

interface ListingProps {
  source: Source;
  annotated?: (line: number, code: ComponentChildren) => ComponentChildren;
}

export function Listing({ source: { file, text }, annotated }: ListingProps) {
  const blocks = useMemo(() => blocksOf(file, text), [file, text]);
  const lists = blocks.map(({ cell, lines }) => (
    <ol key={cell?.from} class="source">
      {lines.map((code, index) => (
        <li key={index}>{annotated ? annotated((cell?.from ?? 1) + index, code) : code}</li>
      ))}
    </ol>
  ));
  return (
    <>
      {blocks.map(({ cell }, index) =>
        cell ? (
          <div key={cell.from} class={cell.kind === 'text' ? 'cell prose' : 'cell'}>
            <p class="quiet">{`Cell ${cell.number}${cell.kind === 'text' ? ', text' : ''}`}</p>
            {lists[index]}
          </div>
        ) : (
          lists[index]
        ),
      )}
    </>
  );
}

/** A notebook goes by its own name, and not its script's. */
export function sourceName({ file, text }: Source): string {
  return notebookIn(text)?.name ?? file;
}

/** A notebook's cells as their author wrote them, or any other file whole. */
function blocksOf(file: string, text: string): { cell?: Cell; lines: ComponentChildren[] }[] {
  const cells = notebookIn(text)?.cells.filter(({ from, to }) => from <= to);
  if (!cells) return [{ lines: highlight(file, visibleLines(text)).map(coloured) }];
  const all = text.split('\n');
  return cells.map((cell) => {
    const own = all.slice(cell.from - 1, cell.to);
    const shown = visibleLines(own.map((line) => `${cell.kind === 'text' ? asWritten(line, cell) : line}\n`).join(''));
    const lines = highlight(cell.kind === 'code' ? 'cell.py' : '', shown).map((tokens, index) => {
      const line = own[index] ?? '';
      if (!isOurLine(line)) return coloured(tokens);
      return (
        <span class="comment" title="Passed over">
          {visible(shorten(asWritten(line, cell), MAX_LINE))}
        </span>
      );
    });
    return { cell, lines };
  });
}

function coloured(tokens: Token[]): ComponentChildren {
  const whole = tokens.map(({ text }) => text).join('');
  if (whole.length > MAX_LINE) return shorten(whole, MAX_LINE);
  return tokens.map(({ text, kind }) => (kind ? <span class={kind}>{text}</span> : text));
}
