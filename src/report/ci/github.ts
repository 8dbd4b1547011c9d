// GitHub Actions: annotations on the lines of expected text, and a step summary.
import { visible } from '../../base/text/visible.ts';
import { countPassed, countSkipped, isFailure } from '../../results/state.ts';
import type { Results } from '../../results/types.ts';
import { findCaseRecord, headline, inputsInWords, inputsLabel, stepInWords } from '../facts.ts';
import { failureLines } from '../terminal/failure.ts';
import { screenLines } from '../terminal/screens.ts';
import { painter } from '../terminal/style.ts';

// GitHub drops a summary over 1 MiB, and a character takes up to three bytes.
const MAX_SUMMARY_CHARACTERS = 250_000;
const MAX_MESSAGE_CHARACTERS = 3500;

/** `inRepository` turns a path from the current folder into one from the repository's root. */
export function annotations(results: Results, inRepository: (path: string) => string): string {
  const data = (text: string) =>
    text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A').replaceAll('##[', '# #[');
  const property = (text: string) => data(visible(text)).replaceAll(':', '%3A').replaceAll(',', '%2C');
  return failuresOf(results)
    .map(({ result, failure, record }) => {
      const { file, line } = failure.expectedAt ?? { file: result.specFile, line: record?.line ?? 1 };
      const [first] = failure.mismatch?.differences ?? [];
      const sides = first
        ? [`expected: ${first.expected?.text ?? '⟨no line⟩'}`, `actual:   ${first.actual?.text ?? '⟨no line⟩'}`]
        : [];
      const keys = failure.sent?.length ? [`${inputsLabel(failure, record)}: ${inputsInWords(failure.sent)}`] : [];
      const screens = failure.terminal ? screenLines(failure, painter(false)) : [];
      const step = failure.step?.command ? [stepInWords(failure.step)] : [];
      const lines = [headline(failure), ...(failure.mismatch?.said ?? []).slice(1), ...step, ...sides, ...keys].map(
        visible,
      );
      const message = [...lines, ...fitted(screens, MAX_MESSAGE_CHARACTERS - lines.join('\n').length)]
        .join('\n')
        .slice(0, MAX_MESSAGE_CHARACTERS);
      return `::error file=${property(inRepository(file))},line=${line},title=${property(`${failure.name}: ${failure.verdict}`)}::${data(message)}\n`;
    })
    .join('');
}

export function stepSummary(results: Results): string {
  const text = (words: string) => visible(words).replace(/[!-/:-@[-`{-~]/g, '\\$&');
  const rows = results.results.map(({ spec, cases }) => {
    const skipped = countSkipped(cases);
    const passed = `${countPassed(cases)} of ${cases.length - skipped}${skipped > 0 ? `, and ${skipped} skipped` : ''}`;
    return `| ${cases.some(isFailure) ? '❌' : '✅'} ${text(spec)} | ${passed} |\n`;
  });
  let summary = `## Transcript tests\n\n| Spec | Passed |\n|---|---|\n${rows.join('')}\n`;
  for (const { result, failure, record } of failuresOf(results)) {
    // An indented block cannot be closed from the inside, as a fenced one can.
    const block = failureLines(failure, record, { isWhole: !result.submission }).join('\n').replace(/^/gm, '    ');
    if (summary.length + block.length > MAX_SUMMARY_CHARACTERS) return `${summary}More failures are in the log.\n`;
    summary += `### ${text(result.spec)}: ${text(failure.name)} (${failure.verdict})\n\n${block}\n\n`;
  }
  return summary;
}

/** Two full screens are too long for an annotation. Then their titles stay, with the rows that differ and those beside. */
function fitted(rows: string[], room: number): string[] {
  if (rows.join('\n').length < room) return rows;
  const differs = (row: string | undefined) => row?.startsWith('>');
  const near = rows.filter((row, index) => /^\S/.test(row) || differs(rows[index - 1]) || differs(rows[index + 1]));
  return near.some(differs) ? near : rows;
}

function failuresOf(results: Results) {
  return results.results.flatMap((result) =>
    result.cases
      .filter(isFailure)
      .map((failure) => ({ result, failure, record: findCaseRecord(results, result, failure.name) })),
  );
}
