import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupBy } from '../../../base/group-by.ts';
import { shorten, visible, visibleLines } from '../../../base/visible.ts';
import type { Result, Source } from '../../../results/types.ts';
import { usePage } from '../context.ts';
import { highlight, type Token } from './highlight.ts';

const MAX_LINE = 1000;

/** A student's files, with the checks' findings and the teacher's comments under their lines. */
export function Sources({ result, open = false }: { result: Result; open?: boolean }) {
  return (
    <>
      {result.sources.map((source) => (
        <SourceView key={source.file} source={source} result={result} open={open} />
      ))}
    </>
  );
}

function SourceView({ source, result, open }: { source: Source; result: Result; open: boolean }) {
  const { editor } = usePage();
  const findings = groupBy(
    result.checks.flatMap((check) => check.findings).filter(({ file }) => file === source.file),
    ({ line }) => line,
  );
  const comments = groupBy(
    (result.comments ?? []).filter(({ file }) => file === source.file),
    ({ line }) => line,
  );
  const below = (line: number) => {
    const found = new Map(findings.get(line)?.map((finding) => [finding.message, finding]));
    const said = comments.get(line) ?? [];
    return [
      [...found.values()].map(({ review, message }) => (
        <p key={message} class={`finding ${review ? 'warn' : 'bad'}`}>
          {visible(message)}
        </p>
      )),
      editor?.lineComments(result, source, line, said) ??
        said.map(({ text }) => (
          <p key={text} class="remark">
            {visibleLines(text)}
          </p>
        )),
    ];
  };
  return (
    <details class="card" open={open || editor !== undefined || findings.size + comments.size > 0}>
      <summary>
        <b>{visible(source.file)}</b>
        {comments.size > 0 && <span class="quiet">with the teacher’s comments</span>}
      </summary>
      <Listing source={source} below={below} number={editor && ((line) => editor.lineNumber(result, source, line))} />
    </details>
  );
}

interface ListingProps {
  source: Source;
  number?: ((line: number) => ComponentChildren) | undefined;
  below?: (line: number) => ComponentChildren;
}

export function Listing({ source: { file, text }, number, below }: ListingProps) {
  const lines = useMemo(() => highlight(file, visibleLines(text.replaceAll('\r\n', '\n'))).map(coloured), [file, text]);
  return (
    <ol class={number ? 'source numbered' : 'source'}>
      {lines.map((code, index) => (
        <li key={index}>
          {number?.(index + 1)}
          {code}
          {below?.(index + 1)}
        </li>
      ))}
    </ol>
  );
}

function coloured(tokens: Token[]): ComponentChildren {
  const whole = tokens.map(({ text }) => text).join('');
  if (whole.length > MAX_LINE) return shorten(whole, MAX_LINE);
  return tokens.map(({ text, kind }, index) =>
    kind ? (
      <span key={index} class={kind}>
        {text}
      </span>
    ) : (
      text
    ),
  );
}
