// One check × the parsed files → its outcome, for all checks but those that run a command.
import { lastLineOf, lineOf, type Match } from '../languages/tree.ts';
import type { CheckOutcome, Finding } from '../results/types.ts';
import { applyRules, hasOwnCode } from './apply-rules.ts';
import {
  aboutAll,
  type Check,
  type Context,
  checkOutcome,
  forbidsAnything,
  judgeFindings,
  needsParseTree,
  type RuleFinding,
  type SourceFile,
  UNSURE,
} from './check.ts';
import { type CodeFile, firstError } from './code-file.ts';
import { forbidden, missing } from './demands/demands.ts';
import type { Chosen, ParsedFile } from './sources.ts';
import { remarksAbove } from './style/documented.ts';
import { EVERYWHERE, functionsNamed, reachOf } from './within.ts';

export function applyCheck(check: Check, { asked, used }: Chosen, context: Context): CheckOutcome {
  const { within } = check;
  const program = [...new Set([...used, ...asked])].flatMap(({ view }) => view ?? []);
  const coded = (file: ParsedFile): CodeFile | [] => (file.view ? { ...file, ...file.view, program } : []);
  const code = used.flatMap(coded);
  const isUsed = ({ it }: Match) => code.some(({ root }) => root.tree === it.tree);
  const functions = within === undefined ? undefined : functionsNamed(within, program).filter(isUsed);
  const lacking = functions && whyNotThere(check, functions, code);
  if (lacking) return lacking;

  const reach = functions && within ? reachOf(functions, within, program) : EVERYWHERE;
  const findings = [...new Set([...asked, ...used])].flatMap((source) => {
    if (!source.hasCode) return [];
    const file = needsParseTree(check) ? [coded(source)].flat()[0] : undefined;
    const ruled = functions ? file && onlyIn(file, functions) : asked.includes(source) && (file ?? source);
    const { ofText = [], ofTree = [] } = ruled ? applyRules(check, ruled, context) : {};
    const banned = file && used.includes(source) && forbidsAnything(check) ? forbidden(file, check, reach) : [];
    const parsed = [...ownAmong(ofTree, ruled || source), ...ownAmong(banned, source)];
    const all = [...ownAmong(ofText, ruled || source), ...(file ? asFarAsRead(parsed, file, check) : [])];
    const distinct = new Map(all.map(({ absence, ...rest }) => [`${rest.line} ${rest.message}`, rest]));
    return [...distinct.values()]
      .sort((a, b) => a.line - b.line)
      .map((each): Finding => ({ file: source.name, ...each }));
  });
  return judgeFindings(check, [...findings, ...missing(code, check, reach)]);
}

function ownAmong(findings: RuleFinding[], { isGiven }: SourceFile): RuleFinding[] {
  return findings.filter(({ line, absence }) => absence || !isGiven(line));
}

/** The compiler took this file and our parser did not, so its tree is not to be trusted with points. */
function asFarAsRead(findings: RuleFinding[], file: CodeFile, check: Check): RuleFinding[] {
  const error = firstError(file);
  if (!error) return findings;
  const message = 'The check could not follow the code here.';
  // What is forbidden may stand in the part that was not read.
  const weight = forbidsAnything(check) ? UNSURE : { review: true };
  return [
    ...findings.map((each) => (each.review ? each : { ...each, ...UNSURE })),
    { line: lineOf(error), message, ...weight },
  ];
}

/** A function that is not there, or is still the starter's, earns nothing, just as such a file does. */
function whyNotThere(check: Check, functions: readonly Match[], files: readonly CodeFile[]): CheckOutcome | undefined {
  const isFilledIn = (file: CodeFile) => {
    const part = onlyIn(file, functions);
    return part && hasOwnCode(part, part);
  };
  if (files.some(isFilledIn)) return undefined;
  if (functions.length > 0) {
    const [{ it }] = functions as [Match];
    const file = files.find(({ root }) => root.tree === it.tree)?.name ?? '';
    const message = `The function ${check.within}() holds no code of your own.`;
    return checkOutcome(check, 'no-code', [{ file, line: lineOf(it), message }]);
  }
  // It may stand in the part that the grammar could not read.
  const state = files.some(({ root }) => root.hasError) ? 'unchecked' : 'no-code';
  return checkOutcome(check, state, [aboutAll(`No function ${check.within}() was found.`)]);
}

/** The file as rules see it, with all but these functions and the comments above them set aside. */
function onlyIn(file: CodeFile, functions: readonly Match[]): CodeFile | undefined {
  const ranges = functions
    .filter(({ it }) => it.tree === file.root.tree)
    .map((each) => {
      const starts = [each.whole ?? each.it, ...remarksAbove(each, file)].map(lineOf);
      return { from: Math.min(...starts), to: lastLineOf(each.it) };
    });
  const isOutside = (line: number) => !ranges.some(({ from, to }) => from <= line && line <= to);
  return ranges.length > 0
    ? { ...file, isOutside, isGiven: (line) => isOutside(line) || file.isGiven(line) }
    : undefined;
}
