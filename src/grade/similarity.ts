// Gathers the sources that similar/ compares: from results, or from a download of which nothing is run.

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { NamedFile } from '../base/disk/files.ts';
import { displayPath } from '../base/disk/paths.ts';
import { hashValue } from '../base/hash.ts';
import { causeOf, UserError } from '../base/user-error.ts';
import { languageOf } from '../languages/index.ts';
import { withScripts } from '../lms/submission/notebooks.ts';
import type { Submission } from '../lms/submission/submission.ts';
import type { LayoutName } from '../lms/systems/index.ts';
import type { Notice } from '../notices/notice.ts';
import type { Outcomes, Similarity, Source } from '../results/types.ts';
import type { Scratch } from '../run/scratch.ts';
import { compareWorks, type Work } from '../similar/compare.ts';
import { type Handout, readerFor } from '../similar/reader.ts';
import { starterFiles } from '../spec/starter.ts';
import { expectedTextsOf, type Spec } from '../spec/types.ts';
import { toolVersion } from '../store/cache.ts';
import { providedSources } from './assignment.ts';
import { openClass } from './open-class.ts';
import { collectFor, notebookRules } from './prepare.ts';
import { sourcesOf } from './sources.ts';
import { sparePaths } from './spare-paths.ts';

/** The work of `nim similar`. `earlier` are the downloads of other years. */
export async function compareClass(
  spec: Spec,
  path: string,
  scratch: Scratch,
  { layout, earlier = [] }: { layout?: LayoutName | undefined; earlier?: string[] | undefined },
) {
  const works = [...(await readWorks(spec, path, scratch, layout)), ...(await earlierWorks(spec, earlier, scratch))];
  const compared = await compareWorks(works, await readerFor(handoutOf(spec)));
  if (compared.similarity.compared === 0) {
    throw new UserError(
      `No submission in ${displayPath(path)} has source to compare. It must be in Python, Java, C, C++ or JavaScript.`,
    );
  }
  return { ...compared, names: new Map(works.map(({ id, name }) => [id, name])) };
}

export interface Comparison {
  /** Reads a submission while the others still run, which leaves little to do at the end. */
  readAhead(sources: Source[]): Promise<unknown>;
  /** There is none without two programs to compare. Its failure costs nobody their grade. */
  finish(students: readonly Outcomes[]): Promise<{ similarity?: Similarity | undefined; notices: Notice[] }>;
}

/** For `nim grade`. `last` is what the last run found, which holds as long as no source has changed. */
export async function beginComparison(
  spec: Spec,
  scratch: Scratch,
  last: Similarity | undefined,
  { earlier, only, fresh }: { earlier?: string[] | undefined; only?: string | undefined; fresh?: boolean | undefined },
): Promise<Comparison> {
  const kept = only === undefined ? [] : (last?.earlierPaths ?? []).filter((path) => existsSync(path));
  const earlierPaths = (earlier ?? kept).map((path) => displayPath(path));
  const otherYears = await earlierWorks(spec, earlierPaths, scratch);
  const handout = handoutOf(spec);
  const reader = await readerFor(handout);
  const compare = async (students: readonly Outcomes[]): Promise<Similarity | undefined> => {
    const current = students.flatMap(({ submission, sources }) => (submission ? workOf(submission, sources) : []));
    const works = [...current, ...otherYears];
    const hash = hashValue([toolVersion(), handout, earlierPaths, works.map((work) => hashValue(work))]);
    if (last?.hash === hash && !fresh) {
      return last;
    }
    const similarity = works.length > 1 ? (await compareWorks(works, reader)).similarity : undefined;
    return similarity?.compared ? { ...similarity, earlierPaths, hash } : undefined;
  };
  return {
    // A failure here comes again at the end, where it is reported.
    readAhead: async (sources) => (last && !fresh ? undefined : reader.fingerprints(sources).catch(() => undefined)),
    finish: (students) =>
      compare(students).then(
        (similarity) => ({ similarity, notices: [] }),
        (error) => ({ notices: [{ code: 'not-compared', facts: { cause: causeOf(error) } }] }),
      ),
  };
}

/** Their ids begin with the download's name, since a student of this year may have one of theirs. */
async function earlierWorks(spec: Spec, paths: readonly string[], scratch: Scratch): Promise<Work[]> {
  const works: Work[][] = [];
  for (const path of new Set(paths)) {
    const isUnique = paths.filter((other) => basename(other) === basename(path)).length === 1;
    const year = isUnique ? basename(path) : displayPath(path);
    const own = await readWorks(spec, path, scratch, undefined);
    works.push(
      own.map(({ id, name, sources, team }) => ({
        id: `${year}/${id}`,
        name: `${year}/${name}`,
        sources,
        team: `${year}/${team}`,
        isEarlier: true,
      })),
    );
  }
  return works.flat();
}

async function readWorks(spec: Spec, path: string, scratch: Scratch, layout: LayoutName | undefined): Promise<Work[]> {
  const rules = spec.submission ?? { files: [], run: [] };
  const download = await openClass({ rules, host: { scratch } }, path, layout, []);
  const read = async (submission: Submission) => {
    const { spare, close } = sparePaths(scratch);
    try {
      const { files, problem, handedIn } = await collectFor(rules, submission, spare);
      const ownName = (file: NamedFile) => (handedIn.find(({ path }) => path === file.path) ?? file).name;
      const notebooks = problem ? { required: ['**/*.ipynb'], commands: '' } : notebookRules(spec);
      // Work that cannot be run as it is can still be read.
      return sourcesOf(
        withScripts(files, notebooks, spare, ownName).files.filter(({ name }) => languageOf(name)),
        problem ? [] : rules.files,
      );
    } catch {
      // The student is listed as not compared.
      return [];
    } finally {
      close();
    }
  };
  try {
    const works: Work[] = [];
    for (const submission of download.submissions) works.push(workOf(submission, await read(submission)));
    return works;
  } finally {
    download.close();
  }
}

function workOf({ id, name, team }: Pick<Submission, 'id' | 'name' | 'team'>, sources: Work['sources']): Work {
  return { id, name, sources, team: team === undefined ? `student ${id}` : `team ${team}`, isEarlier: false };
}

function handoutOf(spec: Spec): Handout {
  const texts = spec.cases.flatMap((each) => [
    ...expectedTextsOf(each).map(({ text }) => text),
    ...(each.contains ?? []),
    ...each.compare.anyWording,
  ]);
  return {
    given: [...starterFiles(spec), ...providedSources(spec)].map(({ name, text }) => ({ file: name, text })),
    dictated: texts.join('\n'),
  };
}
