// Builds the calls with those of the other files that they need, as a linker takes members from an archive. Tokens only
// say which files are worth compiling. What a file defines is read from its object, so comments and macros cannot mislead.
// A real archive will not do: the linker would silently take the first of two files that define a name.

import { basename } from 'pathe';
import {
  type Built,
  type CallJob,
  CLAIM,
  type Fault,
  HARNESS_FOLDER,
  type Rivals,
  type Step,
  withBestClaim,
} from '../call-adapter.ts';
import { type Body, bodiesIn, isBodyOf, wordsAtTop, wordsIn } from './names.ts';
import { nameOfSymbol, type Symbols, symbolsIn, undefinedIn } from './symbols.ts';

export interface Unit {
  name: string;
  text: string;
}

export interface Recipe {
  /** Compiles the calls, with the module that they include, to `object`. */
  driver(object: string): Step;
  compile(unit: string, object: string, newMain: string): Step;
  link(objects: string[]): Step;
  /** The names that the calls use. */
  called: ReadonlySet<string>;
}

interface Member extends Unit {
  claim: number;
  words: Set<string>;
  topWords: Set<string>;
  bodies: Body[];
  compile(): Promise<Compiled>;
}

/** It defines nothing if it failed. */
type Compiled = Symbols & Built & { object: string };
type Supplier = Omit<Member, 'compile'> & Compiled;

const NEW_MAIN = 'nim_main_';

export async function buildWith(units: readonly Unit[], recipe: Recipe, job: CallJob) {
  const driver = await compiled('calls', recipe.driver, job);
  if (driver.failed) return { built: driver };
  const members = units.map((unit, index): Member => {
    let result: Promise<Compiled> | undefined;
    const step = (object: string) => recipe.compile(unit.name, object, NEW_MAIN + index);
    return {
      ...unit,
      claim: job.claimOf(unit.name),
      words: new Set(wordsIn(unit.text)),
      topWords: new Set(wordsAtTop(unit.text)),
      bodies: bodiesIn(unit.text),
      compile: () => (result ??= compiled(`unit-${index}`, step, job)),
    };
  });
  // Only the linker knows what the libraries lack, so each failure widens the search.
  const lacking = new Set<string>();
  for (;;) {
    const { linked, ...facts } = await choose(driver, members, { lacking, called: recipe.called, picks: job.picks });
    const all = [driver, ...linked];
    const built = await job.tool({
      ...recipe.link(all.map(({ object }) => object)),
      inputs: all.flatMap(({ made }) => made),
    });
    const fresh = undefinedIn(built.log).filter(({ name }) => !lacking.has(name));
    if (!built.failed || fresh.length === 0) {
      const unused = members.map(({ name }) => name).filter((name) => !linked.some((each) => each.name === name));
      return { built, unused, ...facts };
    }
    for (const { name } of fresh) lacking.add(name);
  }
}

async function compiled(stem: string, step: (object: string) => Step, { tool }: CallJob): Promise<Compiled> {
  const object = `${HARNESS_FOLDER}/${stem}.o`;
  const built = await tool(step(object));
  const listing = { runners: [], files: {}, build: ['nm', '-g', '-C', object], inputs: built.made, isOurs: true };
  return { ...built, object, ...symbolsIn(built.failed ? '' : (await tool(listing)).log) };
}

interface Search {
  lacking: ReadonlySet<string>;
  called: ReadonlySet<string>;
  picks: CallJob['picks'];
}

async function choose(driver: Compiled, members: readonly Member[], search: Search) {
  let linked: Supplier[] = [];
  const faults: Fault[] = [];
  const rivals: Rivals[] = [];
  // It grows on the way.
  const wanted = new Set(driver.needs);
  for (const symbol of wanted) {
    if ([driver, ...linked].some(({ defines, shares }) => defines.has(symbol) || shares.has(symbol))) continue;
    const { name } = nameOfSymbol(symbol);
    const suppliers = await suppliersOf(symbol, members, search);
    const beside = ({ text }: Supplier) => linked.filter((each) => !text.includes(`"${basename(each.name)}"`));
    const clashOf = (each: Supplier) =>
      [...each.defines].find((own) => [driver, ...beside(each)].some(({ defines }) => defines.has(own)));
    const usable = suppliers.filter((each) => !each.failed && !clashOf(each));
    const taken = usable[usable.length > 1 ? (search.picks[rivals.length] ?? 0) : 0] ?? usable[0];
    if (usable.length > 1) rivals.push({ name, files: usable.map((each) => each.name) });
    if (taken) {
      // One that includes another takes its place.
      linked = [...beside(taken), taken];
      for (const each of taken.needs) wanted.add(each);
    }
    for (const each of taken ? [] : suppliers) {
      const log = each.failed ? each.log : `${each.name}: error: multiple definition of '${clashOf(each)}'\n`;
      faults.push({ symbol, file: each.name, log });
    }
  }
  return { linked, faults, rivals };
}

/** Those with the best claim to it. One that would have supplied it if it compiled is among them. */
async function suppliersOf(symbol: string, members: readonly Member[], { lacking, called }: Search) {
  const wanted = nameOfSymbol(symbol);
  const { name, owner } = wanted;
  const isLacking = lacking.has(name);
  const hasBody = ({ bodies }: Pick<Member, 'bodies'>) => bodies.some((body) => isBodyOf(body, wanted));
  const isWorthTrying = (member: Member) => {
    const { claim, words, topWords } = member;
    // Another folder may hold a tester or a library with its own version of what is graded.
    if (claim === CLAIM.elsewhere) return isLacking && !called.has(name) && words.has(name);
    if (isLacking) return words.has(name) || claim < CLAIM.beside || !words.has('main');
    return hasBody(member) || (topWords.has(name) && (!owner || topWords.has(owner)));
  };
  const tried = await Promise.all(
    members
      .filter(isWorthTrying)
      .map(async (member): Promise<Supplier> => ({ ...member, ...(await member.compile()) })),
  );
  const working = tried.filter(({ defines, shares }) => defines.has(symbol) || (isLacking && shares.has(symbol)));
  // A backup does not make up for a file that was asked for.
  const broken = tried.filter(
    (each) =>
      each.failed &&
      (hasBody(each) || (isLacking && working.length === 0 && each.topWords.has(name))) &&
      (each.claim < CLAIM.beside || (working.length === 0 && (isLacking || called.has(name)))),
  );
  const suppliers = [...working, ...broken];
  // The `malloc` or `strlen` of a program that just lies beside the work is not meant to replace the library's.
  const isOtherProgram = ({ claim, defines }: Supplier) =>
    claim >= CLAIM.given && [...defines].some((each) => each.startsWith(NEW_MAIN));
  return !isLacking && !called.has(name) && suppliers.every(isOtherProgram) ? [] : withBestClaim(suppliers);
}
