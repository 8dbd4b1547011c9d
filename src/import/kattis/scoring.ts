// The scores of a Kattis problem's groups → points for passing sets of cases.

import { quote } from '../../base/text/visible.ts';
import type { Award, Context } from '../conversion.ts';
import { isLegacy, type Node, namesIn, type Problem } from './package.ts';

/** Undefined, and named, where points for passing sets of cases cannot say it. */
export function scoring(data: Node, problem: Problem, { leaveOut }: Context): Award[] | undefined {
  const usesGraders = (node: Node): boolean =>
    node.settings.grader_flags !== undefined ||
    node.settings.accept_score !== undefined ||
    (node.children ?? []).some(usesGraders);
  const unsayable: string[] = problem.grading?.objective === 'min' ? ['a lower score is better'] : [];
  const awards =
    isLegacy(problem) || usesGraders(data) ? rootAwards(graded(data, unsayable)) : aggregated(data, unsayable);
  const holders = awards.filter(({ points }) => points > 0).map(({ cases }) => cases.at(-1));
  if (new Set(holders).size < holders.length) unsayable.push('one case ends several groups');
  if (unsayable.length === 0) return awards;
  leaveOut(
    `The scores, since ${unsayable[0]}. The spec gives 100 points for passing every case. Set "points" and "needs".`,
  );
  return undefined;
}

/** The later formats. */
function aggregated(data: Node, unsayable: string[]): Award[] {
  const groups = (node: Node): Node[] => (node.children ? [node, ...node.children.flatMap(groups)] : []);
  const awardsOf = (node: Node, above: string[]): Award[] => {
    const { name, own = {}, children = [] } = node;
    const isTop = name === 'secret';
    const mode = own.score_aggregation ?? own.scoring?.aggregation ?? (isTop ? 'sum' : 'pass-fail');
    const points = Number(own.max_score ?? own.scoring?.score ?? (isTop ? 100 : Number.NaN));
    const required = (own.require_pass ?? own.scoring?.require_pass ?? []).flatMap((wanted) => {
      const group = groups(data).find((each) => each.name === wanted || each.name === `secret/${wanted}`);
      return group ? namesIn(group) : [];
    });
    const needed = [...above, ...required];
    // A folder without settings only sorts the cases.
    const inner = children.filter((each) => each.own);
    if (inner.length > 0 && mode === 'sum') return inner.flatMap((each) => awardsOf(each, needed));
    if (inner.length > 0 && mode === 'min') unsayable.push(`${quote(name)} takes the least of its groups`);
    if (Number.isNaN(points)) unsayable.push(`${quote(name)} has no greatest score`);
    const names = namesIn(node);
    if (mode !== 'sum') return [{ points, cases: [...needed, ...names] }];
    return names.map((each) => ({ points: points / names.length, cases: [...needed, each] }));
  };
  return (data.children ?? []).filter(({ name }) => name === 'secret').flatMap((each) => awardsOf(each, []));
}

/** What the legacy default grader makes of a group. It is accepted if all of `required` pass, or with `isAny`, some. */
interface Graded {
  awards: Award[];
  required: string[];
  isAny?: boolean;
}

function graded({ name, settings, children }: Node, unsayable: string[]): Graded {
  const { accept_score: points = 1, reject_score, grading, on_reject, grader_flags: flags = [] } = settings;
  const refuse = (cause: string) => unsayable.push(`${quote(name || 'data')} ${cause}`);
  if (reject_score) refuse('gives points for a wrong answer');
  if (!children) return { awards: [{ points, cases: [name] }], required: [name] };
  if (grading === 'custom') refuse('has a grader of its own');
  const isIgnored = (each: Node) => each.name === 'sample' && flags.includes('ignore_sample');
  const parts = children.filter((each) => !isIgnored(each)).map((each) => graded(each, unsayable));
  const breaks = on_reject !== 'continue';
  const mode = flags.findLast((flag) => /^(?:sum|avg|min|max)$/.test(flag)) ?? 'sum';
  let awards = parts.flatMap((part, index) => {
    const earlier = breaks && mode !== 'min' ? parts.slice(0, index) : [];
    if (earlier.some(({ isAny }) => isAny)) refuse('stops at a group that any one case passes');
    const before = earlier.flatMap(({ required }) => required);
    return part.awards.map(({ points, cases }) => ({
      points: mode === 'avg' ? points / parts.length : points,
      cases: [...before, ...cases],
    }));
  });
  if (
    parts.length > 1 &&
    (mode === 'max' || (mode === 'avg' && breaks) || (mode === 'min' && awards.length > parts.length))
  ) {
    refuse(`takes the ${mode} of its scores`);
  }
  if (mode === 'min')
    awards = [{ points: Math.min(...awards.map(({ points }) => points)), cases: awards.flatMap(({ cases }) => cases) }];
  if (flags.findLast((flag) => /_errors?$|^always_accept$/.test(flag)) === 'always_accept')
    return { awards, required: [] };
  // Points then show that some part was accepted, unless a rejected part can have them too.
  const provesAccepted = ({ awards, required }: Graded) =>
    awards.every(({ points, cases }) => points === 0 || required.every((each) => cases.includes(each)));
  if (flags.includes('accept_if_any_accepted') && parts.length > 1) {
    if (!parts.every(provesAccepted)) refuse('counts the points of rejected groups if another is accepted');
    return { awards, required: [], isAny: true };
  }
  if (
    parts
      .filter(({ isAny }) => isAny)
      .some(
        (part) =>
          awards.length > part.awards.length &&
          parts.some((other) => other !== part && other.awards.some(({ points }) => points > 0)),
      )
  ) {
    refuse('needs any one case of a group');
  }
  return { awards, required: parts.flatMap(({ required }) => required), isAny: parts.some(({ isAny }) => isAny) };
}

/** A submission that is not accepted has no score. */
function rootAwards({ awards, required }: Graded): Award[] {
  if (awards.some(({ cases }) => cases.some((each) => !required.includes(each)))) {
    return awards.map(({ points, cases }) => ({ points, cases: [...required, ...cases] }));
  }
  return [{ points: awards.reduce((total, { points }) => total + points, 0), cases: required }];
}
