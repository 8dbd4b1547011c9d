import { expect } from 'vitest';
import { applyCheck } from '../../src/checks/findings.ts';
import { runChecks } from '../../src/checks/run-checks.ts';
import { sourceFile } from '../../src/checks/starter.ts';
import { namesIn } from '../../src/checks/style/naming.ts';
import { LANGUAGES, languageOf } from '../../src/languages/index.ts';
import { loadParser } from '../../src/languages/load-parser.ts';
import { buildCheck } from '../../src/spec/build-check.ts';

const parsers = new Map(await Promise.all(LANGUAGES.map(async (each) => [each, await loadParser(each)])));

/**
 * The lines found: 3 for certain, "3?" for review, "3??" for one that holds the grade, and 0 for the program as a whole.
 * `others` are its other files.
 */
export function lines(written, source, { author, starter, name = 'main.py', others = [] } = {}) {
  const parser = parsers.get(languageOf(name));
  const [file, ...rest] = [source, ...others].map((text, index) => {
    const own = { name: index ? `${index}${name}` : name, text };
    const view = { name: own.name, ...parser.view(parser.parse(text)) };
    const read = sourceFile(own, starter === undefined ? [] : [{ name, text: starter }]);
    return { name: own.name, ...read, view, hasCode: true };
  });
  const context = { student: author, dictated: new Set(namesIn(starter ?? '')) };
  const { findings } = applyCheck(checkOf(written, [name]), { asked: [file], used: [file, ...rest] }, context);
  const found = findings.filter((each) => [name, ''].includes(each.file));
  return found.toSorted((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity)).map(placeOf);
}

/** The same for a whole submission, as "util.py:3". `files` maps names to texts, and the first is the required one. */
export async function places(written, files, { run = '', required = Object.keys(files).slice(0, 1), ...rest } = {}) {
  const checker = {
    ...{ starter: [], provided: [], modules: [], called: [], dictated: [], given: [], interpreted: [] },
    checks: [checkOf(written, required)],
    required,
    words: run.split(' '),
    sizeOf: ({ name }) => files[name].length,
    bytesOf: ({ name }) => Buffer.from(files[name]),
    loadParser,
    ...rest,
  };
  const [{ state, findings }] = await runChecks(
    checker,
    Object.keys(files).map((name) => ({ name })),
  );
  expect(state, findings[0]?.message).not.toBe('unchecked');
  return findings.map((each) => `${each.file}:${placeOf(each)}`);
}

function checkOf(written, required) {
  const isSingle = (key) => ['query', 'within', 'naming'].includes(key);
  const listed = Object.entries(written).map(([key, value]) => [key, isSingle(key) ? value : [value].flat()]);
  return buildCheck(
    { name: 'check', points: 1, ...Object.fromEntries(listed) },
    { keys: [], reader: { report: (_, message) => expect.unreachable(message) }, required },
  );
}

function placeOf({ line, review, unsure }) {
  return review ? `${line ?? 0}${unsure ? '??' : '?'}` : (line ?? 0);
}

/** A line that ends with `//!` is found for certain, `//?` is flagged, and `//??` holds the grade. In Python, `#!` and so on. */
export function marked(source) {
  return source.split('\n').flatMap((text, index) => {
    const mark = /(?:\/\/|#)(!|\?\??)$/.exec(text)?.[1];
    if (!mark) return [];
    return mark === '!' ? index + 1 : `${index + 1}${mark}`;
  });
}
