import type { Imported } from '../../author/from/samples.ts';
import { displayPath } from '../../base/disk/paths.ts';
import { quote, visible } from '../../base/text/visible.ts';
import { listOf, plural } from '../../base/text/words.ts';
import { inputsInWords } from '../../report/facts.ts';
import { failureLines } from '../../report/terminal/failure.ts';
import type { Paint } from '../../report/terminal/style.ts';
import type { NewCase } from '../../spec/edit/save.ts';

/** What `nim record --from` did to one spec. */
export function importedReport(label: string, imported: readonly Imported[], paint: Paint): string {
  const added = imported.filter((each) => each.added);
  const advice = [
    added.some((each) => disagrees(each) && (each.added?.transcript ?? each.added?.calls)) &&
      ' Where a sample is the one at fault, `nim test --update` rewrites it.',
    added.some(({ result }) => !result) &&
      ' With no reference, none was tried. To try them, give the spec a "solution" or "program", and run `nim test`.',
  ]
    .filter(Boolean)
    .join('');
  const lines = imported.flatMap((each) => [...importLines(each, paint), ...leftOutLines(each, paint)]);
  return `${lines.join('\n')}\nAdded ${plural(added.length, 'case')} to ${visible(label)}.${advice}\n`;
}

/** A folder may hold files that are no tests. */
export function fallsShort(imported: Imported): boolean {
  const { sample, added, leftOut = [] } = imported;
  return disagrees(imported) || leftOut.some(({ line }) => line ?? added ?? !sample.isInFolder);
}

function leftOutLines({ sample, leftOut = [] }: Imported, paint: Paint): string[] {
  const file = displayPath(sample.output);
  return leftOut.map(
    ({ line, reason }) =>
      `${paint('yellow', '!')} ${visible(`${file}${line ? `:${line}` : ''} was left out: ${reason}.`)}`,
  );
}

function disagrees({ result }: Imported): boolean {
  return result !== undefined && result.verdict !== 'passed';
}

function importLines({ sample, added, result, unread, leftOut }: Imported, paint: Paint): string[] {
  const file = visible(displayPath(sample.output));
  if (!added && !result) return leftOut?.length ? [] : [`- ${file} is a case already.`];
  const what = added
    ? `${quote(added.name)}${added.input ? `, typing ${inputsInWords(added.input.filter((item) => typeof item === 'string'))}` : ''}${filesInWords(added)}`
    : 'not added, as its inputs cannot all be worked out';
  const parts = result?.parts ? `, with ${plural(result.parts.length, 'part')}` : '';
  const dropped = unread
    ? [`  Dropped the end of its input, which the reference never reads: ${inputsInWords(unread)}`]
    : [];
  if (!result) return [`+ ${file}: ${what}, not tried`];
  if (result.verdict === 'passed') return [`${paint('green', '✓')} ${file}: ${what}${parts}`, ...dropped];
  const where = result.expectedAt ? `At line ${result.expectedAt.line}, the` : 'The';
  return [
    `${paint('red', '✗')} ${file}: ${what}`,
    `${where} sample (expected) disagrees with the reference (actual):`,
    ...failureLines(result, undefined, { paint }),
    '',
  ];
}

export function recordedInWords(recorded: NewCase): string {
  const { input = [], end, exit, signal } = recorded;
  const keys = input.flatMap((item) => Object(item).keys ?? []).length;
  const screens = input.filter((item) => typeof item === 'object' && 'screen' in item).length;
  const lines = input.filter((item) => typeof item === 'string').length;
  const all = Object.entries({ input: lines, key: keys, screen: screens });
  const some = all.flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []));
  const counts = listOf(some, 'and') || plural(0, 'input');
  const what = counts + filesInWords(recorded);
  if (end === 'waiting') return `${what}, which ends at that prompt`;
  if (signal) return `${what}, which expects the signal ${signal}`;
  return exit ? `${what}, which expects exit status ${exit}` : what;
}

function filesInWords({ files }: NewCase): string {
  return files ? visible(`, with a copy of ${listOf(Object.keys(files), 'and')}`) : '';
}
