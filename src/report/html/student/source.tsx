import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../base/group-by.ts';
import { shorten, visible, visibleLines } from '../../../base/text/visible.ts';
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
    return groupBy(own, ({ line }) => line);
  };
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
        <editor.Line result={result} source={source} line={line} comments={said}>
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
        <b>{visible(source.file)}</b>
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
  const lines = useMemo(() => highlight(file, visibleLines(text)).map(coloured), [file, text]);
  return (
    <ol class="source">
      {lines.map((code, index) => (
        <li key={index}>{annotated ? annotated(index + 1, code) : code}</li>
      ))}
    </ol>
  );
}

function coloured(tokens: Token[]): ComponentChildren {
  const whole = tokens.map(({ text }) => text).join('');
  if (whole.length > MAX_LINE) return shorten(whole, MAX_LINE);
  return tokens.map(({ text, kind }) => (kind ? <span class={kind}>{text}</span> : text));
}
