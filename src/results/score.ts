import { withNeeds } from './needs.ts';
import { isUngraded } from './state.ts';
import type {
  CaseOutcome,
  CasePart,
  CaseResult,
  CaseRubric,
  CheckOutcome,
  CheckResult,
  Outcome,
  Outcomes,
  Result,
  Rubric,
  Scored,
  Verdict,
} from './types.ts';

/** Outcomes × points → a result, before the teacher's decisions. Parts are matched by name, and come in the rubric's order. */
export function scoreOutcomes(outcomes: Outcomes, rubric: Rubric): Result {
  return scoreTogether(scoreApart(outcomes, rubric), rubric);
}

/** With what its cases need of each other. */
export function scoreTogether(result: Result, rubric: Rubric): Result {
  const cases = withNeeds(result.cases, rubric.cases);
  return { ...result, ...totalOf([...cases, ...result.checks]), cases };
}

/** Each case by itself, whatever it needs. */
export function scoreApart(outcomes: Outcomes, rubric: Rubric): Result {
  const cases = scoredByName(outcomes.cases, rubric.cases, scoreCase);
  const checks = scoredByName(outcomes.checks, rubric.checks, scoreCheck);
  const { submission, target, notices, sources, candidates } = outcomes;
  const total = totalOf([...cases, ...checks]);
  const { name: spec, label: specFile } = rubric;
  return { spec, specFile, submission, target, ...total, cases, checks, notices, sources, candidates };
}

function scoredByName<Found extends { name: string }, Worth extends { name: string }, Part>(
  outcomes: readonly Found[],
  worths: readonly Worth[],
  score: (outcome: Found, worth: Worth) => Part,
): Part[] {
  const parts: Part[] = [];
  for (const [index, worth] of worths.entries()) {
    // They nearly always stand in the same order, and a search for each would be quadratic.
    const outcome =
      outcomes[index]?.name === worth.name ? outcomes[index] : outcomes.find(({ name }) => name === worth.name);
    if (outcome) parts.push(score(outcome, worth));
  }
  return parts;
}

export function scoreCase({ name, verdict, ...rest }: CaseOutcome, worth: Rubric['cases'][number]): CaseResult {
  if (verdict === 'skipped') return { name, verdict, score: 0, maxScore: 0, ...rest, parts: undefined };
  const most = worth.extraCredit ? { maxScore: 0, extraCredit: worth.points } : { maxScore: worth.points };
  const parts = scoredParts(rest.parts, worth);
  if (!parts) return { name, verdict, score: casePoints(verdict, rest.parts, worth), ...most, ...rest };
  const earned = parts.reduce((sum, { score }) => sum + score, 0);
  const forLayout = verdict === 'wrong-layout' ? (worth.points - earned) * worth.layoutCredit : 0;
  const score = isUngraded({ verdict }) ? null : rounded(earned + forLayout);
  const shown = parts.map((part) => ({ ...part, score: rounded(part.score), maxScore: rounded(part.maxScore) }));
  return { name, verdict, score, ...most, ...rest, parts: shown };
}

/** Undefined where it is enough to count those that passed. */
function scoredParts(parts: readonly CasePart[] | undefined, { points, credit, partPoints }: CaseRubric) {
  if (credit !== 'parts' || !parts?.length || !(partPoints || parts.some(({ earned }) => earned))) return undefined;
  const worths = partPoints && new Map(Object.entries(partPoints));
  return parts.map((part) => {
    const maxScore = worths ? (worths.get(part.name) ?? 0) : points / parts.length;
    const { score, outOf } = part.earned ?? { score: Number(part.passed), outOf: 1 };
    // What is earned out of nothing is a bonus or a penalty, in points.
    return { ...part, score: outOf === 0 ? score : (maxScore * score) / outOf, maxScore };
  });
}

function casePoints(
  verdict: Verdict,
  parts: Outcome['parts'],
  { points, layoutCredit, credit }: CaseRubric,
): number | null {
  if (isUngraded({ verdict })) return null;
  if (verdict === 'passed') return points;
  const share = credit === 'parts' && parts?.length ? parts.filter(({ passed }) => passed).length / parts.length : 0;
  const forLayout = verdict === 'wrong-layout' ? (1 - share) * layoutCredit : 0;
  return rounded(points * (share + forLayout));
}

function scoreCheck(
  { name, state, findings }: CheckOutcome,
  { points, penalty }: Rubric['checks'][number],
): CheckResult {
  // Subtracting avoids -0.
  const lost = 0 - penalty;
  const scores = { met: points, 'not-met': lost, 'command-failed': lost, 'no-code': 0, unchecked: null, manual: null };
  return { name, state, score: scores[state], maxScore: points, findings };
}

export function totalOf(parts: readonly Scored[]): Pick<Result, 'score' | 'maxScore'> {
  const sum = (numbers: number[]) => rounded(numbers.reduce((total, each) => total + each, 0));
  const scores = parts.map(({ score }) => score).filter((score) => score !== null);
  return {
    // A penalty can take a total to nothing, but not below.
    score: scores.length < parts.length ? null : Math.max(0, sum(scores)),
    maxScore: sum(parts.map(({ maxScore }) => maxScore)),
  };
}

/** Drops the noise of binary fractions, as in 0.1 + 0.2. */
export function rounded(points: number): number {
  return Math.round(points * 1e6) / 1e6;
}

export function partsOf({ cases, checks }: Result): (CaseResult | CheckResult)[] {
  return [...cases, ...checks];
}

/** The names of the cases and checks of a result, a rubric or a spec. */
export function partNames(whole: Record<'cases' | 'checks', readonly { name: string }[]> | undefined): string[] {
  return whole ? [...whole.cases, ...whole.checks].map(({ name }) => name) : [];
}

/** The total of the parts that have a score. */
export function scoreSoFar(result: Result): number | null {
  return totalOf(partsOf(result).filter(({ score }) => score !== null)).score;
}

/** With the score that it had before the teacher's rows. */
export function asGraded<Part extends Scored>(part: Part): Part {
  return { ...part, ...part.override?.graded };
}

/** What a part gives when it is all right. For extra credit, that is not its `maxScore`. */
export function fullPoints({ extraCredit, maxScore }: Omit<Scored, 'name'>): number {
  return extraCredit ?? maxScore;
}
