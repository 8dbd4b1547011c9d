// Java has no hook that a command of the teacher's is sure to load, so its guards work on the source.

import { posix } from 'node:path';
import { JAVA_PACKAGE_LINE } from './classes.ts';

const FRAMEWORK_PACKAGE = /^(?:junit\.(?:framework|runner)|org\.(?:junit|opentest4j|hamcrest|assertj|testng))(?:\.|$)/;
const NOT_CODE = /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const EQUALS = /\bboolean\s+equals\s*\(\s*(?:(?:final|@\w+)\s+)*(?:java\.lang\.)?Object\s+(\w+)\s*\)\s*\{/g;

/** The framework's package or class that this source would stand in for, when it is compiled with `tests`. */
export function frameworkPartIn(text: string, tests: string): string | undefined {
  const code = codeOf(text);
  const name = JAVA_PACKAGE_LINE.exec(code)?.[1];
  if (name && FRAMEWORK_PACKAGE.test(name)) return name;
  // A class of the tests' own package comes before one that `*` imports.
  if (!/^\s*import\s+org\.junit[\w.]*\.\*/m.test(tests) || name !== JAVA_PACKAGE_LINE.exec(tests)?.[1])
    return undefined;
  const depthAt = (index: number) => code.slice(0, index).split('{').length - code.slice(0, index).split('}').length;
  return [...code.matchAll(/\b(?:class|interface|enum|record)\s+(Assertions|Assert)\b/g)].find(({ 1: type, index }) => {
    const isUsed = new RegExp(`(?<![\\w.])${type}\\.`).test(tests) && !tests.includes(`.${type};`);
    return isUsed && depthAt(index) === 0;
  })?.[1];
}

/**
 * Has each `equals` that never looks at its argument's type or content try itself on a bare Object first. If that is
 * equal too, and it is not the student's own code that asks, it throws. Every line keeps its number.
 */
export function withGuardedEquals(text: string, ownFiles: readonly string[]): string {
  const code = codeOf(text);
  let guarded = text;
  for (const { 0: head, 1: other = '', index } of [...code.matchAll(EQUALS)].reverse()) {
    const start = index + head.length;
    const looks = new RegExp(
      `\\b${other}\\s*(?:\\.|instanceof\\s+(?!Object\\b))|\\(\\s*[A-Z][\\w.<>?, ]*\\)\\s*${other}\\b`,
    );
    if (looks.test(code.slice(start, endOfBlock(code, start)))) continue;
    guarded = guarded.slice(0, start) + trial(other, ownFiles) + guarded.slice(start);
  }
  return guarded;
}

function trial(other: string, ownFiles: readonly string[]): string {
  const own = JSON.stringify(`/${ownFiles.map((name) => posix.basename(name)).join('/')}/`);
  return [
    ' boolean nimAll = false;',
    `try { nimAll = ${other} != null && ${other} != this && ${other}.getClass() != Object.class && equals(new Object()); }`,
    'catch (RuntimeException nimError) {}',
    'if (nimAll) for (StackTraceElement nimFrame : new Throwable().getStackTrace()) {',
    'if (nimFrame.getMethodName().equals("equals") || nimFrame.getClassName().startsWith("java.")) continue;',
    `if (${own}.contains("/" + nimFrame.getFileName() + "/")) break;`,
    'throw new AssertionError("An object of the class " + getClass().getName() +',
    '" says that it equals everything, so it does not count as equal."); }',
  ].join(' ');
}

/** With spaces for comments and literals. */
function codeOf(text: string): string {
  return text.replace(NOT_CODE, (found) => found.replace(/[^\n]/g, ' '));
}

function endOfBlock(code: string, start: number): number {
  let at = start;
  for (let depth = 1; depth > 0 && at < code.length; at++) depth += Number(code[at] === '{') - Number(code[at] === '}');
  return at;
}
