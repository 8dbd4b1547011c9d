// The one way from outcomes and decisions to results. It needs no download and no program, so every command that shows
// or changes a grade calls it, always on the whole class.

import { groupBy } from '../base/group-by.ts';
import { once } from '../base/once.ts';
import { shortHash } from '../base/short-hash.ts';
import { withoutBrokenChecks } from './broken-checks.ts';
import { idOf, studentsOf } from './class.ts';
import { askWhose, classQuestions } from './class-questions.ts';
import { commentsOfTeam } from './decisions/comments.ts';
import { type About, type Entry, EVERYONE } from './decisions/entries.ts';
import { type Decisions, fileNotices, fileQuestions } from './decisions/files.ts';
import type { OverrideRow } from './decisions/overrides.ts';
import { decideStudent, type Said } from './decisions/student.ts';
import { rowsWithTeams, teamsOf } from './decisions/teams.ts';
import { creditOf, type OwnLoss, symptomIdsOf } from './mistakes/credit.ts';
import { groupMistakes, type Loss, type MistakeGroup } from './mistakes/groups.ts';
import { symptomOf } from './mistakes/own.ts';
import { casesAtStake } from './needs.ts';
import { rubricOf } from './rubric.ts';
import { partNames, scoreApart } from './score.ts';
import type { ClassOutcomes, Credit, Result, Results } from './types.ts';

export interface Finalised {
  results: Results;
  /** What rows turned out to be about, where they did not say. The store keeps it, to know when that changes. */
  learnt: Map<OverrideRow, About>;
}

const hashOf = once((row: OverrideRow) => shortHash(row));

/** Does once what decisions cannot change. From call to call, a student of whom the same is said keeps the very same result. */
export function finaliser(graded: ClassOutcomes): (decisions: Decisions) => Finalised {
  const { spec, sandbox, download, absent, similarity } = graded;
  const rubric = rubricOf(spec);
  const applied = withoutBrokenChecks(graded.students, rubric);
  const scored = applied.outcomes.map((each) => scoreApart(each, rubric));
  const ids = scored.map(idOf);
  const ofClass = classQuestions(graded);
  const groups = groupMistakes(scored);
  const mistakes = groups.map(({ key, heading, members }) => ({
    id: key,
    description: heading,
    students: members.map(({ index }) => ids[index] ?? ''),
  }));
  const versions = new Map(graded.parts.map(({ name, version }) => [name, version]));
  const timedLayouts = new Set(studentsOf(scored).flatMap(({ submittedAt, layout }) => (submittedAt ? [layout] : [])));
  const atStake = casesAtStake(rubric.cases);
  const teamOf = teamsOf(studentsOf(scored));
  const known: { said: string; result: Result }[] = [];

  return (decisions) => {
    const rowsOf = rowsWithTeams(decisions.rows, teamOf);
    const questions = fileQuestions(decisions);
    const comments = groupBy(entriesOf(decisions, 'comments'), ({ key }) => key[0]);
    const credits = entriesOf(decisions, 'mistakes').flatMap(creditsIn);
    const losses = lossesByStudent(groups, credits);
    const learnt: Finalised['learnt'] = new Map();

    const results = scored.map((each, index) => {
      const id = idOf(each);
      const { rows, questions: ofTeam } = rowsOf(id);
      const said: Said = {
        rows,
        comments: commentsOfTeam(teamOf(id).flatMap((member) => comments.get(member) ?? [])),
        losses: losses[index] ?? [],
        questions: [...askWhose(each), ...(questions.get(id) ?? []), ...(questions.get(EVERYONE) ?? []), ...ofTeam],
      };
      const inBrief = JSON.stringify([
        said.rows.map((row) => hashOf(row)),
        said.comments,
        said.questions,
        said.losses.map(({ decided }) => decided),
      ]);
      const last = known[index];
      if (last?.said === inBrief) return last.result;

      const decided = decideStudent(each, said, {
        versions,
        cases: rubric.cases,
        atStake,
        questions: ofClass.questions[index] ?? [],
        late: rubric.late,
        hasTimes: timedLayouts.has(each.submission?.layout),
        marksLate: graded.students[index]?.from?.marksLate ?? false,
      });
      for (const [row, about] of decided.learnt) {
        // An `ok` for everyone answers a question of each.
        const settles = learnt.get(row)?.settles;
        if (settles) settles.push(...(about.settles ?? []));
        else learnt.set(row, about);
      }
      if (decided.learnt.size === 0) known[index] = { said: inBrief, result: decided.result };
      return decided.result;
    });

    const notices = [
      ...ofClass.notices,
      ...applied.notices,
      ...fileNotices(decisions, new Set(ids), partNames(rubric), rubric.late !== undefined),
    ];
    const shared = {
      sandbox,
      notices,
      specs: [spec],
      download,
      absent,
      credits: credits.length > 0 ? credits : undefined,
    };
    return { results: { format: 1, ...shared, mistakes, similarity, results }, learnt };
  };
}

function entriesOf({ entries }: Decisions, name: Entry['sheet']): Entry[] {
  return entries.filter(({ sheet }) => sheet === name);
}

function creditsIn({ key: [mistake = ''], rows }: Entry): Credit[] {
  return rows.map(({ credit = '', comment = '', by }) => ({
    mistake,
    percent: Number.parseFloat(credit) || 0,
    comment,
    by,
  }));
}

function lossesByStudent(groups: readonly MistakeGroup[], credits: readonly Credit[]): OwnLoss[][] {
  const byStudent: OwnLoss[][] = [];
  for (const group of groups) {
    const credit = creditOf(group, credits);
    const withCredit = (loss: Loss): OwnLoss => {
      // One for a symptom in any company says nothing of the others in this company.
      const isOfSymptom = credit && !symptomIdsOf(group).has(credit.mistake);
      const own = isOfSymptom ? credits.find(({ mistake }) => mistake === symptomOf(loss.symptomId)) : credit;
      return own
        ? { ...loss, decided: { mistake: group.key, description: group.heading, percent: own.percent } }
        : loss;
    };
    for (const { index, losses } of group.members) {
      byStudent[index] = [...(byStudent[index] ?? []), ...losses.map(withCredit)];
    }
  }
  return byStudent;
}
