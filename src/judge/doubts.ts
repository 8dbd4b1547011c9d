// A failure may come from our machine, our handling or a habit of the student's, and not from their logic. Only the
// student's own source goes into a notice, since output may hold a hidden case's input.

import { endOf } from '../base/text/transcript.ts';
import { type Cause, type Failure, LANGUAGE_CAUSES } from '../languages/causes.ts';
import { NOTEBOOK_CAUSES } from '../languages/python/notebook/causes.ts';
import { cellAt, cellPlace, HEADER, notebookIn } from '../languages/python/notebook/cells.ts';
import type { Spot } from '../notices/about-failures.ts';
import type { FileNotice } from '../notices/about-files.ts';
import type { Notice } from '../notices/notice.ts';
import type { CaseOutcome, Source } from '../results/types.ts';
import { lastWords } from './outcome.ts';

/** What we did to a submission before running it. */
export interface Handling {
  /** The files that we gave another name. Any failure may follow from that. */
  changed: FileNotice[];
  /** Those that we took out of a folder, saved again, or whose name the LMS made. These count if the program stops working. */
  moved: FileNotice[];
}

interface Setting extends Handling {
  /** Of all that was in the program's folder, less the files of hidden cases. */
  fileNames: readonly string[];
  /** The names of the cases that run the whole program. */
  dialogues?: readonly string[];
  platform: string;
  landlock?: Failure['landlock'];
}

const OWN_PATH: Cause = {
  code: 'own-path',
  files: /./,
  source:
    /(?<=["'])(?:[a-z]:[\\/]|\/(?:Users|home)\/|[\w.-]{1,60}\\\\?[\w\\ -]{1,100}\.[a-z]{2,4}(?=["']))[^"'\n]{0,200}/gi,
  applies: ({ stopped }, found) => /^[a-z]:|^\//i.test(found) || !/\\n/.test(found) || !!stopped,
};

const FILE_NAME = /(?<=["'])[\w./ -]{1,100}\.\w{1,5}(?=["'])/g;
const EXITS = /\b(?:System\.exit|process\.exit|os\._exit|_?exit)(?= ?\()/g;
const MAX_MATCHES = 200;

/** Notices on the topics `cause` and `doubt`. Empty if no points were lost to a run. */
export function doubtsAbout(
  cases: readonly CaseOutcome[],
  sources: readonly Source[],
  { fileNames, changed, moved, ...machine }: Setting,
): Notice[] {
  const failures = cases
    .filter(({ verdict }) => !['passed', 'error', 'undecided', 'missing-file'].includes(verdict))
    .map((outcome) => failureOf(outcome, machine));
  if (failures.length === 0) return [];
  const found = [...LANGUAGE_CAUSES, ...NOTEBOOK_CAUSES, OWN_PATH].flatMap(
    ({ code, files, source, applies, inNotebooks }): Notice[] => {
      const concerned = sources.filter(
        ({ file, text }) => files.test(file) && (inNotebooks === undefined || inNotebooks === text.startsWith(HEADER)),
      );
      const facts = firstSpot(concerned, source, (...spot) => failures.some((failure) => applies(failure, ...spot)));
      return facts ? [{ code, facts }] : [];
    },
  );
  // Two causes may tell of one spot.
  const notices = [...new Map(found.map((each) => [JSON.stringify(each), each])).values()];
  notices.push(...wrongCapitals(sources, fileNames));
  const lost = cases.find(({ lostReport }) => lostReport);
  if (lost)
    notices.push({ code: 'lost-report', facts: { name: lost.name, exit: firstSpot(sources, EXITS, () => true) } });
  const [rivals] = cases.flatMap((outcome) => outcome.rivals ?? []);
  if (rivals) notices.push({ code: 'rival-files', facts: rivals });
  const stoppedWorking = failures.some(({ stopped }) => stopped) || failures.length === cases.length;
  const changes = [...changed, ...(stoppedWorking ? moved : [])].slice(0, 5);
  return changes.length > 0 ? [...notices, { code: 'handling', facts: { changes } }] : notices;
}

function failureOf(
  outcome: CaseOutcome,
  { dialogues = [], ...machine }: Pick<Setting, 'platform' | 'landlock' | 'dialogues'>,
): Failure {
  const { verdict, transcript, typed, mismatch, ending } = outcome;
  return {
    transcript,
    typed,
    mismatch,
    ...machine,
    stopped: verdict === 'crashed' || verdict === 'build-failed' ? verdict : undefined,
    said: lastWords(outcome),
    signal: ending?.kind === 'signalled' ? ending.signal : undefined,
    mayBeStatus: outcome.mayBeStatus,
    ran: ending !== undefined,
    exited: ending?.kind === 'exited',
    wantsMoreInput: verdict === 'wants-more-input',
    skippedStatements: outcome.skipped !== undefined,
    skipReasons: (outcome.skipped ?? []).map(({ reason }) => reason).join('\n'),
    raised: outcome.parts?.flatMap(({ got }) => got ?? []).join('\n') ?? '',
    isDialogue: dialogues.includes(outcome.name),
  };
}

function firstSpot(
  sources: readonly Source[],
  pattern: RegExp,
  tells: (found: string, rest: string) => boolean,
): Spot | undefined {
  for (const { file, text } of sources) {
    let count = 0;
    for (const { 0: found, index } of text.matchAll(pattern)) {
      if (++count > MAX_MATCHES) break;
      const [rest = ''] = text.slice(index + found.length, index + found.length + 300).split('\n');
      if (!tells(found, rest)) continue;
      const [{ line }, notebook] = [endOf(text.slice(0, index)), notebookIn(text)];
      if (cellAt(notebook, line)?.kind === 'text') continue;
      return { file, line, ...(notebook && { cell: cellPlace(notebook, line) }), found };
    }
  }
  return undefined;
}

function wrongCapitals(sources: readonly Source[], fileNames: readonly string[]): Notice[] {
  const meantBy = (found: string) => fileNames.find((name) => name.toLowerCase() === found.toLowerCase());
  const spot = firstSpot(sources, FILE_NAME, (found) => !fileNames.includes(found) && meantBy(found) !== undefined);
  const meant = spot && meantBy(spot.found);
  return meant ? [{ code: 'wrong-capitals', facts: { ...spot, meant } }] : [];
}
