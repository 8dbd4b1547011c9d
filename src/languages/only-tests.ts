// Cuts a file of unit tests down to some of them. Every line keeps its number, so that a failure's place stays true.

import type { Node } from 'web-tree-sitter';
import { reachable } from '../base/reachable.ts';
import { languageOf } from './index.ts';
import { loadParser } from './load-parser.ts';
import { childrenOf, isComment } from './tree.ts';
import { JAVA_TEST, partsOfTest } from './unit-tests.ts';

/** A statement of the file or of a class. */
interface Member {
  node: Node;
  /** What it defines or adds to. */
  names: string[];
  owner: Member | undefined;
  /** For a class. */
  body: Node | undefined;
  isTest: boolean;
  /** Its words, less those of its comments and of its own members. */
  words: Set<string>;
}

const WORD = /[\p{L}\p{N}_]+/gu;
/** The framework uses these though nothing names them. */
const HOOK = /^(?:(?:async)?(?:set_?up|tear_?down)|__|load_tests$|pytest|maxDiff$|longMessage$)/i;
const MARKED_HOOK = /autouse|@(?:Before|After|Rule|ClassRule|RegisterExtension|Override)/;

export function canCut(fileName: string): boolean {
  return /\.(?:py|java)$/.test(fileName);
}

/**
 * Leaves out the other tests, all that only they use, and the comments outside the functions that stay.
 * Undefined if the file does not parse.
 */
export function withOnlyTests(fileName: string, text: string, tests: readonly string[]): Promise<string | undefined> {
  return withoutMembers(fileName, text, (members) => unwanted(members, tests.map(partsOfTest)));
}

/** The same for a conftest.py: leaves out what the `hidden` names reach, unless the words that are `used` or the rest of the file do. */
export function withoutFixtures(text: string, hidden: readonly string[], used: ReadonlySet<string>) {
  return withoutMembers('conftest.py', text, (members) => {
    const top = members.filter(({ owner }) => !owner);
    const aliasOf = ({ node }: Member) => /fixture\([^)]*\bname *= *["'](\w+)/.exec(headOf(node))?.[1] ?? [];
    const whole = top.map((each) => ({
      ...each,
      names: each.names.concat(aliasOf(each)),
      words: wordsIn(each.node, undefined),
    }));
    const reach = (starts: Member[]) => reachedFrom(starts, whole);
    const theirs = reach(whole.filter(({ names }) => names.some((name) => hidden.includes(name))));
    const kept = reach(
      whole.filter((each) => !theirs.has(each) || isHook(each) || each.names.some((name) => used.has(name))),
    );
    const gone = top.filter((_, index) => !kept.has(whole[index] as Member));
    return new Set(members.filter((each) => isWithin(each, gone)));
  });
}

export function wordSet(text: string): Set<string> {
  return new Set(text.match(WORD));
}

async function withoutMembers(
  fileName: string,
  text: string,
  choose: (members: Member[]) => Set<Member>,
): Promise<string | undefined> {
  const language = languageOf(fileName);
  const tree = language && (await loadParser(language)).parse(text);
  try {
    if (!tree || tree.rootNode.hasError) return undefined;
    const members = withAdditions(membersOf(tree.rootNode, undefined));
    const gone = choose(members);
    const stays = members.filter((each) => !gone.has(each));
    const holders = [
      tree.rootNode,
      ...stays.flatMap((each) => (each.body ? [each.body, definitionIn(each.node)] : [])),
    ];
    const cuts = [
      ...[...gone].map(({ node }) => node),
      ...holders.flatMap(({ children }) => children.filter(isRemark)),
    ];
    const emptied = stays.flatMap((each) =>
      each.body?.type === 'block' && !stays.some(({ owner }) => owner === each)
        ? childrenOf(each.body).slice(0, 1)
        : [],
    );
    return without(text, cuts, emptied);
  } finally {
    tree?.delete();
  }
}

function membersOf(holder: Node, owner: Member | undefined): Member[] {
  return holder.namedChildren
    .filter((node) => !isRemark(node))
    .flatMap((node) => {
      const definition = definitionIn(node);
      const body = (definition.type.startsWith('class_') && definition.childForFieldName('body')) || undefined;
      const names = namesOf(definition);
      const isFunction = /^(?:function_definition|method_declaration)$/.test(definition.type);
      const head = headOf(node);
      const isTest = isFunction && (JAVA_TEST.test(head) || (/^test/.test(names[0] ?? '') && !/fixture/.test(head)));
      const member: Member = { node, names, owner, body, isTest, words: wordsIn(node, body) };
      return [member, ...(body ? membersOf(body, member) : [])];
    });
}

/** What the other tests reach goes, unless what stays reaches it too. */
function unwanted(members: readonly Member[], tests: readonly string[][]): Set<Member> {
  const classes = members.filter(({ body }) => body);
  const basesOf = (heir: Member): Member[] => [
    heir,
    ...classes.slice(0, classes.indexOf(heir)).flatMap((base) => (uses(heir, base) ? basesOf(base) : [])),
  ];
  const isSuite = (each: Member) =>
    members.some(({ owner, isTest }) => isTest && owner && basesOf(each).includes(owner));
  const isWanted = (each: Member) =>
    tests.some((parts) => {
      if (!each.isTest) return each.names.some((name) => parts.slice(0, -1).includes(name));
      const named = classes.filter(({ names }) => names[0] === parts.at(-2));
      const isThere = named.length === 0 || named.flatMap(basesOf).some((base) => base === each.owner);
      return isThere && each.names[0] === parts.at(-1);
    });
  const others = members.filter((each) => (each.isTest || (each.body && isSuite(each))) && !isWanted(each));
  const startsThem = (each: Member) =>
    each.names.length === 0 && others.some((other) => !other.owner && uses(each, other));
  const theirs = reachedFrom(
    members.filter((each) => isWithin(each, others) || startsThem(each)),
    // A class that is no suite may be used in ways that name none of its members, so it stays or goes whole.
    members.filter((each) => !each.isTest && !isHook(each) && !isWanted(each) && (!each.owner || isSuite(each.owner))),
  );
  for (let gone = [...theirs]; ; ) {
    const staying = members.filter((each) => !isWithin(each, gone));
    const isBack = (each: Member) =>
      each.isTest
        ? isWanted(each)
        : staying.some((user) => uses(user, each)) ||
          (each.owner !== undefined && isHook(each)) ||
          (each.body && members.some((test) => test.isTest && isWanted(test) && isWithin(test, [each])));
    const still = gone.filter((each) => isWithin(each.owner, gone) || !isBack(each));
    if (still.length === gone.length) return new Set(members.filter((each) => isWithin(each, gone)));
    gone = still;
  }
}

function reachedFrom(starts: readonly Member[], among: readonly Member[]): Set<Member> {
  return reachable(starts, (user) => among.filter((each) => uses(user, each)));
}

function isWithin(each: Member | undefined, outer: readonly Member[]): boolean {
  return each !== undefined && (outer.includes(each) || isWithin(each.owner, outer));
}

function uses(user: Member, used: Member): boolean {
  return user !== used && used.names.some((name) => user.words.has(name));
}

function isHook({ names, node, owner, body }: Member): boolean {
  if (owner && (names.length === 0 || names[0] === owner.names[0])) return true;
  return !body && (names.some((name) => HOOK.test(name)) || MARKED_HOOK.test(headOf(node)));
}

function definitionIn(node: Node): Node {
  return node.childForFieldName('definition') ?? node;
}

/** Its decorators or annotations, and its signature. */
function headOf(node: Node): string {
  const body = definitionIn(node).childForFieldName('body');
  return body ? node.text.slice(0, body.startIndex - node.startIndex) : node.text;
}

function namesOf(definition: Node): string[] {
  const { type, firstNamedChild } = definition;
  const textOf = (node: Node | null) => node?.text ?? [];
  if (type === 'field_declaration') {
    return definition.childrenForFieldName('declarator').flatMap((each) => textOf(each.childForFieldName('name')));
  }
  if (/^import(?:_from)?_statement$/.test(type)) {
    const names = definition.childrenForFieldName('name');
    return names.flatMap((each) => textOf(each.childForFieldName('alias') ?? each.firstNamedChild));
  }
  if (/_(?:definition|declaration)$/.test(type)) return [textOf(definition.childForFieldName('name'))].flat();
  const target = type === 'expression_statement' && firstNamedChild?.childForFieldName('left');
  return target && /^(?:identifier|pattern_list)$/.test(target.type) ? (target.text.match(WORD) ?? []) : [];
}

/** A statement such as `TABLE.append(1)`, or a loop round one, is part of that variable's definition. */
function withAdditions(members: Member[]): Member[] {
  const variables = members.flatMap(({ node, names, owner }) =>
    !owner && node.type === 'expression_statement' ? names : [],
  );
  for (const each of members.filter(({ names, owner }) => names.length === 0 && !owner)) {
    each.names = variables.filter((name) => new RegExp(`^\\s*${name}\\s*[.[]`, 'm').test(each.node.text));
  }
  return members;
}

function wordsIn(node: Node, skipped: Node | undefined): Set<string> {
  const texts = (each: Node): string[] => {
    if (isRemark(each) || each.id === skipped?.id) return [];
    return each.childCount === 0 ? [each.text] : each.children.flatMap(texts);
  };
  return wordSet(texts(node).join(' '));
}

function isRemark(node: Node): boolean {
  return isComment(node) || (node.type === 'expression_statement' && node.firstNamedChild?.type === 'string');
}

/** `emptied` are the first statements of Python classes that would have none left. */
function without(text: string, cuts: readonly Node[], emptied: readonly Node[]): string {
  let result = '';
  let at = 0;
  for (const node of cuts.toSorted((a, b) => a.startIndex - b.startIndex || b.endIndex - a.endIndex)) {
    if (node.startIndex < at) continue;
    const before = text.slice(at, node.startIndex);
    result += emptied.some(({ id }) => id === node.id) ? `${before}pass` : before.replace(/[ \t]+$/, '');
    result += node.text.replace(/[^\n]/g, '');
    at = node.endIndex;
  }
  return result + text.slice(at);
}
