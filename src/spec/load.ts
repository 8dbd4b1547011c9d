import { existsSync, readdirSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { typedLine } from '../base/command.ts';
import { readText } from '../base/disk/files.ts';
import { isGlob } from '../base/disk/globs.ts';
import { isNotebookName } from '../base/disk/notebook-names.ts';
import { displayPath } from '../base/disk/paths.ts';
import { packageRoot } from '../base/package.ts';
import { quote, visible } from '../base/text/visible.ts';
import { plural, suggest } from '../base/text/words.ts';
import { UserError } from '../base/user-error.ts';
import { buildCheck } from './build-check.ts';
import { withDecorators } from './decorators.ts';
import { BLANK_CASE, SHARED_KEYS } from './keys/case.ts';
import { readKeys } from './keys/key.ts';
import { withBatches } from './kinds/calls.ts';
import { buildCase } from './kinds/index.ts';
import { refuseBadNeeds } from './needs.ts';
import { pageKindOf, parsePage } from './pages/page.ts';
import { SpecReader } from './reader.ts';
import { specSchema, type WrittenSpec } from './schema.ts';
import { withSecretsApart } from './secrets/keep-apart.ts';
import { readStarter } from './starter.ts';
import { type Case, runsOf, type Spec } from './types.ts';
import { validate } from './validate.ts';
import { type Mistake, parseYaml } from './yaml.ts';

export const MAX_SPEC_BYTES = 2 * 2 ** 20;
export const BUILTIN = 'builtin:';
const MAX_MISTAKES_SHOWN = 100;
// Read as YAML, a student's work would seem to be full of mistakes.
const NOT_A_SPEC = /\.(?:py|ipynb|c|cc|cpp|cs|java|[cm]?js|ts|rb|rs|go|sh|zip)$/i;

/**
 * Reads a spec by its path, or a shipped one by `builtin:NAME`. Throws a UserError that lists all its mistakes.
 * `updating` accepts cases whose expected text has yet to be recorded.
 */
export function loadSpec(label: string, options: { updating?: boolean } = {}): Spec {
  const file = specFile(label);
  return { ...parseSpec(readText(file, MAX_SPEC_BYTES), file, options), label };
}

/** For a spec that is about to be added to or updated. */
export function loadToEdit(label: string): Spec {
  if (label.startsWith(BUILTIN)) {
    throw new UserError(
      `${label} is part of nim, and is not edited. Copy ${specFile(label)} and its transcripts, and edit the copy.`,
    );
  }
  if (pageKindOf(label)) {
    throw new UserError(
      `${label} is a page. Write a command into it, and run: ${typedLine(['nim', 'test', label, '--update'])}`,
    );
  }
  return loadSpec(label, { updating: true });
}

/** The mistakes of all the specs are reported together. */
export function loadAll(labels: string[], load: (label: string) => Spec): Spec[] {
  const mistakes: string[] = [];
  const specs = labels.flatMap((label) => {
    try {
      return [load(label)];
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(error.message);
      return [];
    }
  });
  if (mistakes.length > 0) throw new UserError(mistakes.join('\n'));
  return specs;
}

/** As `loadSpec`, for text that stands, or is about to stand, in `file`. */
export function parseSpec(source: string, file: string, { updating = false } = {}): Spec {
  const pageKind = pageKindOf(file);
  if (pageKind) {
    const mistakes: Mistake[] = [];
    const page = parsePage(source, file, pageKind, mistakes);
    if (mistakes.length > 0) throw new UserError(listMistakes(mistakes, file));
    return page;
  }
  const yaml = parseYaml(source);
  if (isCourse(yaml.data)) {
    throw new UserError(
      `${displayPath(file)} is a course, and not a spec. Name one of its specs here, or grade it with: ${typedLine(['nim', 'grade', displayPath(file)])}`,
    );
  }
  const reader = new SpecReader(file, yaml, updating);
  const written = yaml.mistakes.length === 0 ? validate(specSchema, yaml.data, reader.report) : undefined;
  const spec = written && buildSpec(written, reader);
  const split = spec && reader.mistakes.length === 0 ? splitCases(spec, written, reader) : [];
  const mistakes = [...yaml.mistakes, ...reader.mistakes];
  if (!spec || mistakes.length > 0) throw new UserError(listMistakes(mistakes, file));
  const places = split.flatMap((cases, index) => cases.map(() => index));
  const apart = withSecretsApart({ ...spec, cases: split.flat() }, reader.listings, places);
  return { ...apart, cases: withBatches(apart.cases) };
}

export function isCourse(data: unknown): boolean {
  return typeof data === 'object' && data !== null && !('cases' in data) && ('assignments' in data || 'course' in data);
}

function specFile(label: string): string {
  if (!label.startsWith(BUILTIN)) {
    if (NOT_A_SPEC.test(label)) {
      throw new UserError(
        `${label} is not a spec, whose name ends in .yaml. To check it against one, write: nim test SPEC.yaml --submission ${typedLine([label])}`,
      );
    }
    if (!existsSync(label)) {
      throw new UserError(
        `Cannot read ${label}: there is no such file or folder. You are in ${process.cwd()}: go to the spec's folder, or give its whole path.`,
      );
    }
    return resolve(label);
  }
  const folder = join(packageRoot(), 'specs');
  const file = join(folder, `${basename(label.slice(BUILTIN.length))}.yaml`);
  if (existsSync(file)) return file;
  const known = existsSync(folder) ? readdirSync(folder).map((name) => BUILTIN + basename(name, '.yaml')) : [];
  throw new UserError(`There is no spec ${quote(label)}. ${suggest(label, known)}`);
}

function buildSpec(written: WrittenSpec, reader: SpecReader): Spec {
  const { file, report } = reader;
  const defaults = readKeys(SHARED_KEYS, written, BLANK_CASE, { keys: [], reader });
  const required = written.submission?.files;
  const cases = written.cases.map((each, index) =>
    buildCase(defaults, each, { keys: ['cases', index], reader, required }),
  );
  const checks = (written.checks ?? []).map((each, index) =>
    buildCheck(each, { keys: ['checks', index], reader, required }),
  );
  refuseRepeatedNames({ cases, checks }, reader);
  refuseBadNeeds(cases, checks, reader);

  if (written.solution && written.program) {
    report(['solution'], 'The spec has "program" too. Keep one reference.', 'key');
  }
  if (written.solution && !written.submission) {
    report(['solution'], 'Add "submission" with "run", to say how the solution is run.', 'key');
  }
  const needsRun = cases
    .flatMap(runsOf)
    .some((each) => !each.run && (each.kind === 'dialogue' || (each.kind === 'tests' && each.junit)));
  const [first = ''] = required ?? [];
  const run =
    written.submission?.run ?? (needsRun && isNotebookName(first) && !isGlob(first) ? ['python3', first] : undefined);
  if (written.submission && !run && needsRun) {
    report(['submission'], 'The key "run" is missing here. Add it.');
  }
  const solution = written.solution && reader.path(written.solution, ['solution']);
  return {
    name: written.name ?? basename(file, extname(file)),
    file,
    label: displayPath(file),
    program: written.program,
    solution,
    submission: written.submission && {
      ...written.submission,
      run: run ?? [],
      files: required ?? [],
    },
    answers: written.explore?.answers ?? {},
    defaults: { ...defaults, kind: 'dialogue' },
    cases,
    checks,
    late: written.late,
    attempt: written.attempt,
    withheld: written.withheld,
    starter: readStarter(written.starter ?? [], { cases, solution }, reader),
  };
}

/** For each case as it is written, the one or two that it stands for. */
function splitCases({ cases, checks, submission }: Spec, written: WrittenSpec, reader: SpecReader): Case[][] {
  const all = cases.map((each, index) => {
    const keys = ['cases', index];
    const split = withDecorators(each, written.cases[index] ?? {}, { keys, reader }, submission);
    const added = split[1]?.name;
    if (added && [...cases, ...checks].some(({ name }) => name === added)) {
      reader.report([...keys, 'name'], `Its hidden tests need the name ${quote(added)}, which is taken. Change one.`);
    }
    return split;
  });
  // Whatever needs such a case needs both of its halves.
  const namesOf = new Map(all.map((split) => [split[0]?.name, split.map(({ name }) => name)]));
  const withHalves = (each: Case) => ({ ...each, needs: each.needs?.flatMap((name) => namesOf.get(name) ?? name) });
  return all.map((split) => split.map((each) => (each.needs ? withHalves(each) : each)));
}

/** Overrides and reports know a case or check by its name alone. */
function refuseRepeatedNames(parts: Record<'cases' | 'checks', { name: string }[]>, reader: SpecReader): void {
  const owners = new Map<string, string>();
  for (const [key, list] of Object.entries(parts)) {
    for (const [index, { name }] of list.entries()) {
      const owner = owners.get(name);
      if (owner) {
        reader.report([key, index, 'name'], `The name ${quote(name)} is taken by ${owner}. Give this one another.`);
      } else {
        owners.set(name, `the ${key.slice(0, -1)} on line ${reader.yaml.locate([key, index]).line}`);
      }
    }
  }
}

export function listMistakes(mistakes: Mistake[], specFile: string): string {
  const sorted = mistakes.toSorted(
    (a, b) => (a.file ?? '').localeCompare(b.file ?? '') || a.line - b.line || a.column - b.column,
  );
  const placeOf = ({ file = specFile, line, column }: Mistake) => `${displayPath(file)}:${line}:${column}`;
  const lines = [...new Set(sorted.map((each) => `${placeOf(each)}: ${visible(each.message)}`))];
  const cut = lines.length > MAX_MISTAKES_SHOWN ? `; the first ${MAX_MISTAKES_SHOWN} are` : '';
  const heading = `${displayPath(specFile)} has ${plural(lines.length, 'mistake')}${cut}:`;
  return [heading, ...lines.slice(0, MAX_MISTAKES_SHOWN)].join('\n');
}
