// Which calls a failed build of C or C++ is owed to.

import { linesOf } from '../../base/text/transcript.ts';
import type { BlamedCall, CallJob, Harness } from '../call-adapter.ts';
import { bodiesIn, isBodyOf, wordsIn } from './names.ts';
import { type SymbolName, undefinedIn } from './symbols.ts';

const CALL_PLACE = /^call-(\d+)-(\d+):/;

export function blame(log: string, job: CallJob, harness: Harness): BlamedCall[] {
  return [...blamedForHeaders(log, job), ...blamedByCompiler(linesOf(log)), ...blamedByLinker(log, job, harness)];
}

/** The calls that include a file which is not there, or does not compile. */
function blamedForHeaders(log: string, { cases }: CallJob): BlamedCall[] {
  const places = log.matchAll(
    /(?<!required )from call-(\d+)-(\d+):\d+[:,]\r?$|^call-(\d+)-(\d+):\d+:\d+: fatal error/gm,
  );
  return [...places].flatMap((found) => {
    const [caseIndex = 0, callIndex = 0] = found.slice(1).filter(Boolean).map(Number);
    const file = /^#\s*include\s*"(.+?)"/.exec(cases[caseIndex]?.[callIndex] ?? '')?.[1];
    if (file === undefined) return [];
    const isThere = found[1] !== undefined;
    return { caseIndex, callIndex, message: '', needs: isThere ? { file, log } : { file } };
  });
}

/** An error in a macro or template names the call in a line before or after it. */
function blamedByCompiler(lines: string[]): BlamedCall[] {
  const causeIn = (line: string | undefined) => /\berror: (.*)/.exec(line ?? '')?.[1];
  return lines.flatMap((line, at) => {
    const [, caseIndex, callIndex] = CALL_PLACE.exec(line) ?? [];
    const nearby = /required from/.test(line) ? lines.slice(at) : lines.slice(0, at + 1).reverse();
    const isFault = /error: |required from|in expansion of|in instantiation of/.test(line);
    const message = causeIn(nearby.find(causeIn));
    if (caseIndex === undefined || !isFault || !message) return [];
    return {
      caseIndex: Number(caseIndex),
      callIndex: Number(callIndex),
      message,
      isVoid: /void (?:expression|value)|type .void.|declared void/.test(message),
    };
  });
}

function blamedByLinker(log: string, job: CallJob, { unused = [], faults = [] }: Harness): BlamedCall[] {
  const missing = undefinedIn(log);
  if (missing.length === 0) return [];
  const bodies = job.files.flatMap((file) => (unused.includes(file.name) ? [] : bodiesIn(job.textOf(file))));
  const absent = job.files.filter(({ isStandIn }) => isStandIn).map(({ name }) => name);
  const calls = job.cases.flatMap((codes, caseIndex) =>
    codes.map((code, callIndex) => ({
      at: { caseIndex, callIndex },
      words: wordsIn(code ?? ''),
      wordsSoFar: wordsIn(codes.slice(0, callIndex + 1).join('\n')),
    })),
  );
  const naming = ({ name, owner }: SymbolName) =>
    calls.filter(({ words, wordsSoFar }) => words.includes(name) && (!owner || wordsSoFar.includes(owner)));

  /** The nearest calls that lead to a function. If others do too, the next build will say so. */
  const leadingTo = (start: SymbolName[]) => {
    const seen = new Set<unknown>();
    for (let level = start; level.length > 0; ) {
      const found = level.flatMap(naming);
      if (found.length > 0) return found;
      const users = bodies.filter((body) => !seen.has(body) && level.some(({ name }) => body.words.includes(name)));
      for (const body of users) seen.add(body);
      // To make an object needs its class's destructor and virtual functions, which no code names.
      level = [...users, ...level.flatMap(({ owner }) => (owner ? { name: owner, owner: undefined } : []))];
    }
    return [];
  };

  const hasPlaces = missing.some(({ place }) => /\bcall-\d+-\d+:/.test(place));
  return missing.flatMap((each) => {
    const { symbol, name, owner, user, place } = each;
    const placed = calls.filter(({ at }) => place.includes(`call-${at.caseIndex}-${at.callIndex}:`));
    // The linker gives only the first few places. A name finds them all, unless it also stands for something else.
    const isPlain = !owner && !bodies.some((body) => body.name === name) && name !== 'operator';
    const direct = [...placed, ...(isPlain ? naming(each) : [])];
    const isInCalls = !user || user.name.startsWith('nim_');
    const start = isInCalls ? [each] : [bodies.find((body) => isBodyOf(body, user)) ?? user];
    const file = absent.find((one) => one.includes(owner ?? name)) ?? absent[0];
    const needs = faults.find((fault) => fault.symbol === symbol) ?? (file === undefined ? undefined : { file });
    const message = `undefined reference to '${isPlain ? name : symbol}'`;
    const blamed = direct.length > 0 || hasPlaces ? direct : leadingTo(start);
    return blamed.map(({ at }) => ({ ...at, message, needs }));
  });
}
