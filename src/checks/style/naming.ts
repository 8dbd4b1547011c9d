// The style of the names that a student chose for variables and functions.

import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../base/group-by.ts';
import { quote, shorten } from '../../base/text/visible.ts';
import { meaningsIn } from '../../languages/meanings.ts';
import { type Definition, lastPartOf, nameOf } from '../../languages/names.ts';
import { outlineOf } from '../../languages/outline.ts';
import { type Binding, declaredIn } from '../../languages/scopes.ts';
import { enclosing, isConstantName, lineOf } from '../../languages/tree.ts';
import type { Naming, RuleFinding } from '../check.ts';
import type { CodeFile } from '../code-file.ts';
import { isMade } from '../demands/calls.ts';
import { usesIn } from '../demands/uses.ts';

const STYLES: Record<Naming, { breaks: RegExp; restyle(words: string[]): string }> = {
  snake_case: { breaks: /\p{Lu}/u, restyle: (words) => words.join('_') },
  camelCase: {
    breaks: /^\p{Lu}|_/u,
    restyle: (words) => words.map((word, at) => (at ? word.charAt(0).toUpperCase() + word.slice(1) : word)).join(''),
  },
};
// These look for no method of a class that extends them.
const PLAIN_BASE = /^(?:object|Object|ABC|Generic|\w*(?:Exception|Error))$/;

/** `dictated` has the names that the assignment gives. */
export function naming(file: CodeFile, style: Naming, dictated: ReadonlySet<string>): RuleFinding[] {
  const { breaks, restyle } = STYLES[style];
  const outline = outlineOf(file.program);
  const isOff = (name: string) =>
    /^[#$]?[\p{L}\p{N}_]+$/u.test(name) &&
    breaks.test(coreOf(name)) &&
    !dictated.has(name) &&
    !file.grammar.imposedNames?.test(name);

  const variables = [...declaredIn(file, 'binding'), ...declaredIn(file, 'field')]
    .filter((each) => isOff(each.name.text) && isVariable(each, file))
    .map(({ name }) => ({ name: name.text, line: lineOf(name) }));
  const functions = [...outline.functions, ...outline.prototypes]
    .filter((each) => each.it.tree === file.root.tree && isOff(each.shortName) && isChosen(each, file))
    .map(({ shortName, it, name = it }) => ({ name: shortName, line: lineOf(nameOf(name, file)) }));
  const named = [...variables, ...functions].filter(({ line }) => !file.isGiven(line));
  return [...groupBy(named, ({ name }) => name)].map(([name, places]) => {
    const words = coreOf(name).match(/\p{Lu}+(?!\p{Ll})\p{N}*|\p{Lu}?[^\p{Lu}_]+/gu) ?? [];
    const better = name.replace(coreOf(name), () => restyle(words.map((word) => word.toLowerCase())));
    return {
      line: Math.min(...places.map(({ line }) => line)),
      message: `The name ${quote(shorten(name, 60))} is not in ${style}. Write ${quote(shorten(better, 60))}.`,
    };
  });
}

/** The words of a teacher's text that read as names: a capital alone may just begin a sentence. */
export function namesIn(text: string): string[] {
  const words = [...text.matchAll(/([\p{L}\p{N}_]+)( *[(=;,)[])?/gu)];
  return words.flatMap(([, word = '', mark]) => (mark || /.[\p{Lu}_]/u.test(word) ? word : []));
}

/** Without the marks that make it private or keep it from a keyword. */
function coreOf(name: string): string {
  return name.replace(/^[#$_]+|(?<!_)_+$/g, '');
}

function isVariable(binding: Binding, file: CodeFile): boolean {
  const { it, name, value } = binding;
  if (isConstantName(name.text) || file.has('constant', it) || file.has('label', it)) return false;
  // A function that is given a name in this way is judged as a function.
  if (value && file.has('function', value)) return false;
  if (value && file.has('import', value)) return false;
  if (!/^\p{Lu}/u.test(coreOf(name.text))) return true;
  const isClass = meaningsIn(file.program)
    .bound(binding)
    .some((each) => each.kind === 'class' || (each.kind === 'library' && /^\p{Lu}\p{Ll}/u.test(lastPartOf(each.name))));
  return !(isClass && !binding.type) && !isUsedAsClass(name.text, file);
}

function isChosen({ it, name, shortName, owner }: Definition, file: CodeFile): boolean {
  const outline = outlineOf(file.program);
  const isLabel = (node: Node | null | undefined) => node && file.has('label', node);
  if (shortName === owner || file.has('override', it) || isLabel(name) || isLabel(name?.lastNamedChild)) return false;
  if (outline.isOwnClass(shortName) || /\boperator\b/.test(name?.text ?? '')) return false;
  const mayBeConstructor = owner === undefined && !file.grammar.hasOverloads && /^\p{Lu}/u.test(shortName);
  if (mayBeConstructor && isConstructor(it, shortName, file)) return false;
  // A prototype with no definition is a library's, and one with a definition is judged there.
  if (file.has('prototype', it)) return /=\s*0\s*;$/.test(it.text);
  // A library calls the methods that it expects, such as `setUp`. The program calls those that it adds.
  const isForeign = (base: string) => !outline.isOwnClass(base) && !PLAIN_BASE.test(base);
  const isAnonymous = it.parent?.parent?.type === 'object_creation_expression';
  if (!isAnonymous && (owner === undefined || !outline.lineage(owner).slice(1).some(isForeign))) return true;
  return usesIn(file.program).some(({ written }) => written.replace(/^(?:self|this)\./, '') === shortName);
}

/** JavaScript's older way to write a class. */
function isConstructor(definition: Node, name: string, file: CodeFile): boolean {
  const setsFields = file
    .matches('field')
    .some(({ it }) => it.parent?.text.startsWith('this.') && enclosing(it, ({ id }) => id === definition.id));
  return (
    setsFields || file.program.some((tree) => tree.find('call').some((call) => call.text === name && isMade(call)))
  );
}

function isUsedAsClass(name: string, { program }: CodeFile): boolean {
  return program.some((tree) => [...tree.find('call'), ...tree.find('base')].some(({ text }) => text === name));
}
