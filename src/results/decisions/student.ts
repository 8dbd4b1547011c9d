// One student's scores × the decisions about them → their result, with all that holds it back.

import { holding, isDoubt, type Notice } from '../../notices/notice.ts';
import { bestAttempt } from '../attempts.ts';
import { findingInWords } from '../explain.ts';
import { applyLatePolicy } from '../late.ts';
import { creditsOn, type OwnLoss } from '../mistakes/credit.ts';
import { withNeeds } from '../needs.ts';
import { fullPoints, totalOf } from '../score.ts';
import { hasEffect, isLate } from '../state.ts';
import type { CaseResult, CaseRubric, CheckResult, LatePolicy, Result, Scored } from '../types.ts';
import { aboutNow, changeSince, completed, outcomeOf, type Scene } from './about.ts';
import { commentsOf } from './comments.ts';
import { type About, type Entry, EVERYONE, GONE, ITEMS, itemName, mistakeOf, SOURCES } from './entries.ts';
import { decideLateness } from './lateness.ts';
import { whatIsOpen } from './open.ts';
import { asWritten, chosenFiles, isLookedAt, type OverrideRow, overridden, rowsFor, settingRow } from './overrides.ts';
import { type Question, Questions } from './questions.ts';
import { effectOf } from './values.ts';

/** All that decisions say of one student. */
export interface Said {
  /** Theirs, their team's and everyone's. */
  rows: readonly OverrideRow[];
  comments: Entry[];
  losses: OwnLoss[];
  /** Those that the files of decisions raise. A total that is set does not make them moot. */
  questions: Question[];
}

/** All else that their result depends on. */
export interface Setting {
  /** Name → version, for each case and check. */
  versions: ReadonlyMap<string, string>;
  cases: readonly CaseRubric[];
  /** The names of those whose failure costs points. */
  atStake: ReadonlySet<string>;
  /** Those that only the whole class raises. */
  questions: readonly Question[];
  late: LatePolicy | undefined;
  /** Their download gives times, and marks late work. */
  hasTimes: boolean;
  marksLate: boolean;
}

interface Decided {
  result: Result;
  /** What rows turned out to be about, where they did not say. */
  learnt: Map<OverrideRow, About>;
}

const NOT_RUN: Notice = { code: 'choice-not-run', facts: {}, item: ITEMS.file, state: 'holds' };

export function decideStudent(scored: Result, said: Said, setting: Setting): Decided {
  const sitting = new Sitting(scored, said.rows, setting);
  const { questions } = sitting;
  const cases = withNeeds(scored.cases, setting.cases, (each) => sitting.decidePart(each, said.losses));
  const marked = scored.checks.map((each) => sitting.decidePart(each, []));
  sitting.askAboutFailures({ cases, checks: marked });
  const checks = sitting.hasNothingToMark()
    ? marked.map((each) => (each.state === 'manual' ? { ...each, score: each.score ?? 0 } : each))
    : marked;
  const summed = { ...scored, ...totalOf([...cases, ...checks]), cases, checks };
  for (const question of said.questions) questions.ask(question);
  const result = sitting.withLateness(sitting.decideTotal(summed, questions.notices.length - said.questions.length));

  // That comes first, since the others are about a run that it will replace.
  const notices = [
    ...(sitting.awaitsRun(result) ? [NOT_RUN] : []),
    ...whatIsOpen(result, questions.notices),
    ...questions.notices,
  ];
  const fileComment = rowsFor(said.rows, ITEMS.file).flatMap(({ comment }) => comment || []);
  return {
    result: {
      ...result,
      score: holding(notices).length > 0 ? null : result.score,
      notices,
      fileComment: fileComment.join('\n') || undefined,
      decidedBy: deciders(said.rows),
      comments:
        said.comments.length > 0 ? said.comments.flatMap((each) => commentsOf(each, scored.sources)) : undefined,
    },
    learnt: sitting.learnt(),
  };
}

/** The working state of `decideStudent`. */
class Sitting {
  readonly questions: Questions;
  private readonly isChoicePending: boolean;
  /** Which work was run. */
  private readonly work: unknown;
  private readonly abouts = new Map<OverrideRow, About>();

  constructor(
    private readonly scored: Result,
    private readonly rows: readonly OverrideRow[],
    private readonly setting: Setting,
  ) {
    const { id = '', hash, chosen = [] } = scored.submission ?? {};
    this.questions = new Questions(id, rows);
    this.isChoicePending = chosenFiles(rows).join('\n') !== chosen.join('\n');
    this.work = [hash, chosen];
  }

  decidePart<Part extends CaseResult | CheckResult>(part: Part, losses: readonly OwnLoss[]): Part {
    const { name } = part;
    const version = this.setting.versions.get(name);
    const seen = [this.work, version, outcomeOf(part)];
    const standing = this.standing(name, { result: this.scored, part, version });
    const isTheirWork = (row: OverrideRow) => !changeSince(row.about, this.now(row, { result: this.scored }));
    // A case that is worth nothing but is needed is weighed as if it had a point. And to forgive a mistake waives no need.
    const isGate = fullPoints(part) === 0 && this.setting.atStake.has(name);
    const weighed = isGate
      ? { name, score: 'verdict' in part && part.verdict === 'passed' ? 1 : part.score, maxScore: 1 }
      : part;
    const own = 'unmet' in part ? losses.map((loss) => ({ ...loss, share: 0 })) : losses;
    const credits = creditsOn(weighed, standing, own, isTheirWork);
    for (const { notice, symptomId, mayWait } of credits.asked) {
      this.questions.ask({ notice, seen: [seen, symptomId] }, { mayWait });
    }
    const decided = overridden(part, this.shown(credits.rows), { score: 0, maxScore: 0 });
    this.askIfOver(name, decided.score, decided, seen);
    const [estimate, ...more] = 'findings' in part ? part.findings.filter(({ review }) => review) : [];
    if (estimate) {
      const facts = { name, finding: findingInWords(estimate), more: more.length, decides: estimate.unsure };
      const isMoot = decided.override?.rows.some(isLookedAt);
      this.questions.ask(
        { notice: { code: 'estimate', facts, item: name }, seen },
        { isMoot, mayWait: !estimate.unsure },
      );
    }
    const isNeeded = decided.override && this.setting.cases.some(({ needs }) => needs?.includes(name));
    const full = { score: fullPoints(weighed), maxScore: 0 };
    const isForgiven = isNeeded && (overridden(weighed, credits.rows, full).score ?? -1) >= full.score;
    return isForgiven ? { ...decided, countsAsPassed: true } : decided;
  }

  /** Points that were lost for a reason that may be ours, and rows whose case is gone. */
  askAboutFailures({ cases, checks }: Pick<Result, 'cases' | 'checks'>): void {
    const { versions, questions, atStake } = this.setting;
    const costsPoints = (each: CaseResult) =>
      fullPoints(each) > 0
        ? Number(each.score) < fullPoints(each)
        : each.verdict !== 'passed' && atStake.has(each.name);
    const failed = this.scored.cases.filter((each) => each.score !== null && costsPoints(each));
    const seen = [this.work, failed.map((each) => [versions.get(each.name), each.verdict]).sort()];
    const looked = [...cases, ...checks].filter(({ override }) => override?.rows.some(isLookedAt));
    const isOpen = (name: string | undefined) => !looked.some((each) => each.name === name);
    const items = failed.map(({ name }) => name).filter(isOpen);
    for (const notice of this.scored.notices.filter(isDoubt)) {
      this.questions.ask(
        { notice, seen, items },
        { isMoot: items.length === 0 && failed.length > 0, mayWait: items.length === 0 },
      );
    }
    for (const question of questions.filter(({ notice }) => notice.item !== ITEMS.due)) {
      this.questions.ask(question, { isMoot: !isOpen(question.notice.item) });
    }
    for (const row of this.rows) {
      if (!row.item.startsWith(GONE) || versions.has(row.item) || !isScoring(row) || mistakeOf(row)) continue;
      const facts = { ...asWritten(row), name: row.item.slice(GONE.length) };
      this.questions.ask({ notice: { code: 'part-gone', facts, item: row.item }, seen: [row.about, row.value] });
    }
  }

  /** There is no work of their own, or the teacher has counted all of it as missing. */
  hasNothingToMark(): boolean {
    const { notices, cases } = this.scored;
    const isMissing =
      cases.every(({ verdict }) => verdict === 'missing-file') && this.questions.answered.has('misnamed-file');
    return isMissing || notices.some(({ code }) => code === 'nothing-to-mark');
  }

  /** `aboutParts` is how many of the questions so far a total that is set makes moot. */
  decideTotal(summed: Result, aboutParts: number): Result {
    this.standing(ITEMS.file, { result: summed });
    const rows = this.standing(ITEMS.total, { result: summed });
    const result = overridden(summed, this.shown(rows), { score: null, maxScore: summed.maxScore });
    const setting = settingRow(rows);
    const given = result.override?.rows[0]?.score ?? null;
    if (!setting || !result.override) return result;
    this.questions.close(aboutParts);
    const seen = [this.work, summed.score];
    this.askIfOver(ITEMS.total, given, result, seen);
    const earned = summed.score;
    const isShare = typeof setting.amount === 'object' && 'share' in setting.amount;
    if (isShare && given !== null && earned !== null && given > earned && this.isLate(result)) {
      const facts = { value: setting.value, from: earned, to: given };
      this.questions.ask({ notice: { code: 'raises-late-work', facts, item: ITEMS.total }, seen: [seen, given] });
    }
    const { outcome = String(earned), worth = summed.maxScore } = setting.about ?? {};
    if (outcome === String(earned)) return result;
    return {
      ...result,
      override: { ...result.override, setOver: { score: JSON.parse(outcome), maxScore: Number(worth) } },
    };
  }

  withLateness(decided: Result): Result {
    const { late } = this.setting;
    if (!late) return decided;
    return decideLateness(
      decided,
      this.standing(ITEMS.due, { result: decided }),
      { ...this.setting, late },
      this.questions,
    );
  }

  /** The file or attempt that counts is no longer the one that was run. */
  awaitsRun(result: Result): boolean {
    if (result.override?.excused) return false;
    const { attempts = [] } = result.submission ?? {};
    const mayBeOutdone = attempts.length > 0 && !hasEffect(result, 'sets');
    return (
      this.isChoicePending ||
      (mayBeOutdone && !attempts[bestAttempt(result, attempts, this.setting.late, this.rows)]?.counts)
    );
  }

  learnt(): Map<OverrideRow, About> {
    const learnt = new Map(this.abouts);
    for (const row of this.rows.filter(({ amount, about }) => amount === 'ok' && !about?.settles)) {
      learnt.set(row, { ...row.about, ...learnt.get(row), settles: this.questions.answers.get(row) ?? [] });
    }
    return learnt;
  }

  /** The rows for an item that are still about what is there, or that the teacher has said to keep. */
  private standing(item: string, scene: Omit<Scene, 'isChoicePending'>): OverrideRow[] {
    return rowsFor(this.rows, item).filter((row) => {
      const now = this.now(row, scene);
      const change = changeSince(row.about, now);
      const whole = change ? undefined : completed(row.about, now);
      if (whole) this.abouts.set(row, whole);
      if (!change || mistakeOf(row)) return true;
      if (row.amount === 'ok') return false;
      const facts = { ...asWritten(row), change };
      return this.questions.ask({ notice: { code: 'changed', facts, item }, seen: [row.about, now] });
    });
  }

  private now(row: OverrideRow, scene: Omit<Scene, 'isChoicePending'>): About {
    return aboutNow(row, { ...scene, isChoicePending: this.isChoicePending });
  }

  /** An `ok` for everyone is not worth a line for those of whom nothing was asked, nor is the pick in a clash. */
  private shown(rows: readonly OverrideRow[]): OverrideRow[] {
    return rows
      .filter(({ student, amount, comment }) => student !== EVERYONE || amount !== 'ok' || comment !== '')
      .filter(({ source }) => source !== SOURCES.clash);
  }

  private askIfOver(item: string, score: number | null, part: Omit<Scored, 'name'>, seen: unknown): void {
    const most = fullPoints(part);
    if (score === null || !part.override || score <= Math.max(most, part.override.graded.score ?? 0)) return;
    const facts = { name: itemName(item), score, most };
    this.questions.ask({ notice: { code: 'over-maximum', facts, item }, seen: [seen, score, most] });
  }

  private isLate(result: Result): boolean {
    return isLate(applyLatePolicy(result, this.setting.late, this.rows, this.setting.hasTimes));
  }
}

/** The rows for a score name their authors themselves. */
function deciders(rows: readonly OverrideRow[]): Result['decidedBy'] {
  const [file = [], due = []] = [ITEMS.file, ITEMS.due].map((item) => [
    ...new Set(rowsFor(rows, item).flatMap(({ by }) => by || [])),
  ]);
  return file.length + due.length > 0 ? { file, due } : undefined;
}

function isScoring({ amount }: OverrideRow): boolean {
  return ['sets', 'adjusts'].includes(effectOf(amount));
}
