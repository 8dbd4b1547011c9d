// What a check forbids or requires.
import type { Node } from 'web-tree-sitter';
import { quote, shorten } from '../../base/text/visible.ts';
import { CONSTRUCT_NOUNS } from '../../languages/constructs.ts';
import { importsIn } from '../../languages/names.ts';
import { enclosing, lastLineOf, lineOf } from '../../languages/tree.ts';
import type { Finding } from '../../results/types.ts';
import { aboutAll, type Check, type RuleFinding, UNSURE } from '../check.ts';
import type { CodeFile } from '../code-file.ts';
import { type Reach, standsAlone } from '../within.ts';
import { callsOf, constructIn, isCompiled, nounOf, type Sighting } from './sightings.ts';

export function forbidden(file: CodeFile, check: Check, reach: Reach): RuleFinding[] {
  const { forbid, forbidImports, forbidCalls, query, within } = check;
  const helpers = standsAlone(within ?? '') ? '' : ' and what it calls';
  const where = within === undefined ? '' : ` in ${within}()${helpers}`;
  const report = (sightings: Sighting[], does: string, doing: string): RuleFinding[] =>
    reach.narrow(sightings).map(({ node, weight }) => {
      const line = lineOf(node);
      if (weight === 'certain') return { line, message: `This line ${does}, which this assignment forbids${where}.` };
      return {
        line,
        message: `This line may count as ${doing}.`,
        ...(weight === 'unsure' ? UNSURE : { review: true }),
      };
    });

  // A list comprehension is two constructs, and is named once.
  const written = new Map<number, RuleFinding[]>();
  for (const construct of forbid) {
    const noun = nounOf(file, construct);
    for (const each of constructIn(file, construct)) {
      if (each.weight !== 'certain' && written.has(each.node.id)) continue;
      written.set(each.node.id, report([each], `uses ${noun}`, `using ${noun}`));
    }
  }
  const called = forbidCalls.map((name) =>
    report(callsOf(file, name, 'library'), `calls ${name}()`, `calling ${name}()`),
  );
  const imported = importsOf(file, forbidImports).map(({ module, ...each }) =>
    report([each], `imports ${module}`, `importing ${module}`),
  );
  const matched = (query === undefined ? [] : (file.search(query) ?? [])).map(({ node, message }) => {
    const text = quote(shorten(node.text.split('\n', 1)[0] ?? '', 40));
    const found = report([{ node, weight: 'certain' }], `has ${text}`, text);
    return found.map((each) => ({ ...each, message: message ?? each.message }));
  });
  return [...written.values(), ...called, ...imported, ...matched].flat();
}

/** What the check requires, and none of the files has. */
export function missing(files: readonly CodeFile[], check: Check, reach: Reach): Finding[] {
  const { require = [], requireCalls = [], within } = check;
  const subject = within === undefined ? 'The program' : `The function ${within}()`;
  const unlessSeen = (what: string, look: (file: CodeFile) => Sighting[]): Finding[] => {
    const seen = files.flatMap((file) =>
      reach
        .narrow(look(file))
        .filter(({ node }) => hasOwnCodeRound(node, file))
        .map(({ node, weight }) => ({ file, line: lineOf(node), weight })),
    );
    if (seen.some(({ file, line, weight }) => weight === 'certain' && !file.isGiven(line))) return [];
    const [nearest] = seen;
    if (nearest) {
      const message = `${subject} must ${what}, and this line may not count.`;
      return [{ file: nearest.file.name, line: nearest.line, message, ...UNSURE }];
    }
    const finding = aboutAll(`${subject} does not ${what}, which this assignment requires.`);
    // It may stand in the part that the grammar could not read.
    return [files.some(({ root }) => root.hasError) ? { ...finding, ...UNSURE } : finding];
  };
  return [
    ...require.flatMap((name) => unlessSeen(`use ${CONSTRUCT_NOUNS[name]}`, (file) => constructIn(file, name))),
    ...requireCalls.flatMap((name) => unlessSeen(`call ${name}()`, (file) => callsOf(file, name, 'any'))),
  ];
}

/** A loop that the starter began may have been the student's to fill. One in a function that they never touched is not. */
function hasOwnCodeRound(node: Node, file: CodeFile): boolean {
  if (!file.isGiven(lineOf(node))) return true;
  const whole = enclosing(node, (outer) => file.has('function', outer)) ?? file.root;
  const lines = file.lines.slice(lineOf(whole) - 1, lastLineOf(whole));
  return lines.some((text, index) => /\w/.test(text) && !file.isGiven(lineOf(whole) + index));
}

function importsOf(file: CodeFile, names: readonly string[]): (Sighting & { module: string })[] {
  const bare = names.map((name) => name.replace(/^<|>$|\.\*$/g, ''));
  // A header's `.h` does not make it part of a module: <string.h> is not in C++'s <string>.
  const isPart = (module: string, name: string) =>
    module.startsWith(`${name}/`) ||
    (module.startsWith(`${name}.`) && !(file.grammar.hasOverloads && module === `${name}.h`));
  const isForbidden = (module: string) => bare.some((name) => name === '*' || module === name || isPart(module, name));
  return (bare.length > 0 ? importsIn(file) : []).flatMap(({ node, modules, isEverything }) => {
    const module = modules.find(isForbidden);
    if (!isCompiled(node) || (module === undefined && !isEverything)) return [];
    return {
      node,
      module: (module ?? bare[0] ?? '').slice(0, 60),
      weight: module === undefined ? 'unsure' : 'certain',
    };
  });
}
