// A student's work → its result, in Pyodide. The page calls it, and so does the export, for the reference.
import { quote } from '../base/text/visible.ts';
import { type Grader, graderOn } from '../grade/grader.ts';
import { openSubmission } from '../grade/open-submission.ts';
import { gradeSubmission } from '../grade/submission.ts';
import { doubtsAbout } from '../judge/doubts.ts';
import { forSubmission } from '../judge/for-submission.ts';
import { neverRan } from '../judge/outcome.ts';
import type { Submission } from '../lms/submission/submission.ts';
import { topicOf } from '../notices/notice.ts';
import { scoreOutcomes } from '../results/score.ts';
import type { CaseOutcome, Outcome, Result, Source } from '../results/types.ts';
import type { Host } from '../run/host.ts';
import type { Confined } from '../run/sandbox/setup.ts';
import type { Scratch } from '../run/scratch.ts';
import type { Typist } from '../run/types.ts';
import type { Case, Spec } from '../spec/types.ts';
import { PageHost } from './host.ts';
import type { Lack } from './python/protocol.ts';
import type { Python } from './python/python.ts';

/** Nothing is launched, so there is no sandbox to find. */
const UNCONFINED = { confinement: { sandbox: 'none', launcher: {} }, interpreters: {} } as Confined;

/** How Python refuses a number that does not fit a word of the machine. */
const TOO_WIDE = /to C (?:unsigned )?(?:long|s?size_t)|index-sized integer|<= sys\.maxsize/;

export class Checking {
  constructor(
    private readonly spec: Spec,
    private readonly python: Python,
    private readonly scratch: Scratch,
  ) {}

  /** `begins` is told of each case as its turn comes. If it throws, so does this. */
  async check(submission: Submission, begins?: (testCase: Case) => void): Promise<Result> {
    const { host, grader } = this.newGrader();
    const lacks = new Map<string, Lack[]>();
    let queue: Promise<unknown> = Promise.resolve();
    // One at a time, so that what Python lacked is known to be this case's.
    const run = (_: unknown, testCase: Case, work: () => Promise<Outcome>) => {
      const outcome = queue.then(async () => {
        begins?.(testCase);
        return work().finally(() => lacks.set(testCase.name, host.lacks.splice(0)));
      });
      queue = outcome;
      return outcome;
    };
    const graded = await gradeSubmission(grader, submission, {
      cached: { run, checks: (_, work) => work(), causes: (_key, _case, work) => work() },
    });
    const cases = graded.cases.map((outcome) => {
      const { name, transcript, typed } = outcome;
      const lack = lackBehind(outcome, lacks.get(name) ?? [], graded.sources);
      const message = lack && `The page cannot check this case. ${lackInWords(lack)}`;
      return message ? { ...neverRan('error', message), name, transcript, typed } : outcome;
    });
    // These speak of the teacher's files and machine.
    const notices = graded.notices.filter((each) => topicOf(each) !== 'no-file' && each.code !== 'missing-module');
    return scoreOutcomes({ ...graded, cases, notices }, this.spec);
  }

  /** Runs the program as a case would, but with what `typist` types. Gives what it lacked too, in words. */
  async play(submission: Submission, testCase: Case, typist: Typist) {
    const { host, grader } = this.newGrader();
    const { program, close } = await openSubmission(grader, submission);
    const run = await program(forSubmission(testCase), { io: 'terminal', typist, end: 'exit' }).finally(close);
    return { run, lacked: host.lacks.slice(0, 1).map(lackInWords)[0] };
  }

  private newGrader(): { host: PageHost; grader: Grader } {
    const host = new PageHost(this.python, this.scratch);
    const used: Pick<Host, 'run' | 'scratch' | 'keepIn'> = host;
    return { host, grader: graderOn(used as Host, UNCONFINED, this.spec) };
  }
}

/** A failure that may be the page's is no verdict. Nor is a pass where another program would have printed too. */
function lackBehind(outcome: CaseOutcome, lacks: readonly Lack[], sources: readonly Source[]): Lack | undefined {
  const { verdict, skipped = [], causes = [] } = outcome;
  if (verdict === 'missing-file') return undefined;
  if (verdict === 'passed') return lacks.find(({ kind }) => kind === 'processes');
  if (causes.some(({ said }) => TOO_WIDE.test(said))) return { kind: 'width' };
  // A file that imports matplotlib for one function can still have its others checked.
  const isMissed = doubtsAbout([outcome], sources, { fileNames: [], changed: [], moved: [], platform: 'linux' }).some(
    ({ code }) => code === 'missing-module',
  );
  const wasPassedOver = (name: string) => skipped.some(({ reason }) => reason.includes(`No module named '${name}`));
  return lacks.findLast((lack) => lack.kind !== 'module' || isMissed || !wasPassedOver(lack.name));
}

function lackInWords(lack: Lack): string {
  switch (lack.kind) {
    case 'module':
      return `Its Python has no module ${quote(lack.name)}. If that is a file of your own, add it, and check its spelling.`;
    case 'function':
      return `Its Python has no ${lack.name}.`;
    case 'width':
      return 'Its Python has 32 bits, so a length or an index must be below about two thousand million.';
    case 'processes':
      return 'Its Python cannot start other programs, as os.system and subprocess do.';
    case 'threads':
      return 'Its Python has no threads and no asyncio.';
    case 'network':
      return 'Its Python has no network.';
    case 'stack':
      return 'The calls went deeper than a browser allows. Look for a recursion that never ends.';
  }
}
