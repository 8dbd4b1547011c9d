// Which of several functions of one name a call can mean, going by its arguments.
import type { Node } from 'web-tree-sitter';
import type { Definition } from './names.ts';
import type { Outline } from './outline.ts';
import { bindingsAt } from './scopes.ts';
import { childrenOf, type Match } from './tree.ts';

const NUMBER_TYPE = /^(?:(?:const|unsigned|signed|int|long|short|float|double|char|bool|(?:std::)?size_t)\b\s*)+$/;
const CONTAINER_TYPE = /^(?:std::)?(?:vector|list|deque|array|string)\b(?!.*iterator)/;
const ITERATOR = /(?:[.>]c?r?(?:begin|end)\(\)|^(?:std::)?c?r?(?:begin|end)\(\w+\))(?:\s*[-+][^()]*)?$/;

export function fits({ it, shortName }: Definition, call: Match, outline: Outline): boolean {
  const [list] = it.descendantsOfType(['formal_parameters', 'parameter_list']);
  if (!list || !call.arguments) return true;
  const given = childrenOf(call.arguments);
  const parameters = childrenOf(list).filter(({ text }) => text !== 'void');
  if (list.text.includes('...')) return given.length >= parameters.length - 1;
  // Default values may stand in the prototype alone.
  const declared = outline.prototypes.filter((each) => each.shortName === shortName).map((each) => each.it);
  const lists = [list, ...declared.flatMap((each) => each.descendantsOfType('parameter_list').slice(0, 1))];
  const defaults = lists
    .filter((each) => childrenOf(each).length === parameters.length)
    .map((each) => childrenOf(each).filter(({ type }) => type.startsWith('optional_')).length);
  const needed = parameters.length - Math.max(0, ...defaults);
  if (given.length < needed || given.length > parameters.length) return false;
  return given.every((argument, index) => {
    const parameter = parameters[index];
    if (isPlain(parameter) && isPosition(argument, outline)) return false;
    return !(outline.isOwnClass(parameter?.childForFieldName('type')?.text ?? '') && isNumber(argument, outline));
  });
}

function isNumber(argument: Node, outline: Outline): boolean {
  if (argument.type !== 'identifier') return argument.type === 'number_literal';
  const bindings = bindingsAt(outline.treeOf(argument), argument.text, argument);
  return bindings.some(
    ({ type, name }) => NUMBER_TYPE.test(type?.text ?? '') && !/^(?:pointer|array)_/.test(name.parent?.type ?? ''),
  );
}

/** It takes a number or a whole container. */
function isPlain(parameter: Node | undefined): boolean {
  const type = parameter?.childForFieldName('type')?.text ?? '';
  const declarator = parameter?.childForFieldName('declarator')?.text ?? '';
  return (NUMBER_TYPE.test(type) || CONTAINER_TYPE.test(type)) && !/[*[]/.test(declarator);
}

/** An iterator or a pointer, such as `items.end()` or `items + count`. */
function isPosition(argument: Node, outline: Outline): boolean {
  if (ITERATOR.test(argument.text.slice(-200))) return true;
  let first: Node | null = argument;
  while (first?.type === 'binary_expression' && first.child(1)?.type === '+') first = first.firstNamedChild;
  if (first?.type !== 'identifier') return false;
  const isArray = ({ it, name }: Match) =>
    /^(?:pointer|array)_declarator$/.test(name?.parent?.type ?? '') &&
    !/\bchar\b/.test(it.parent?.firstNamedChild?.text ?? '');
  return bindingsAt(outline.treeOf(first), first.text, first).some(isArray);
}
