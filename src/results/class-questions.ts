// What only the whole class's outcomes show to be suspect.

import { groupBy } from '../base/group-by.ts';
import { type Notice, topicOf } from '../notices/notice.ts';
import { countPassing, idOf } from './class.ts';
import { ITEMS } from './decisions/entries.ts';
import type { Question } from './decisions/questions.ts';
import { isPastDue } from './late.ts';
import { casesAtStake } from './needs.ts';
import type { ClassOutcomes, Outcomes } from './types.ts';

// Fewer may well all be late, or all fail one case. For so many, a slip in the spec is the likelier cause.
const TOO_MANY_FOR_CHANCE = 10;

/** `questions` has a list for each student, in their order. `notices` ask nothing. */
export function classQuestions(graded: ClassOutcomes): { questions: Question[][]; notices: Notice[] } {
  const { students, spec, parts, proven } = graded;
  const { cases, checks, late } = spec.rubric;
  const versionOf = (name: string | undefined) => parts.find((part) => part.name === name)?.version;
  const forEveryone: Question[] = graded.notices
    .filter((notice) => topicOf(notice) === 'question')
    .map((notice) => ({ notice, seen: notice.item === undefined ? spec.hash : versionOf(notice.item) }));

  const findsFault = (outcomes: Outcomes, name: string) =>
    outcomes.checks.some((check) => check.name === name && check.findings.length > 0);
  const unpassed = [
    ...cases.filter(({ name }) => countPassing(students, name) === 0),
    ...checks.filter(({ name, run }) => run && students.every((outcomes) => findsFault(outcomes, name))),
  ].filter(() => students.length > 1);
  const works = groupBy(students, ({ submission }) => JSON.stringify([submission?.hash, submission?.chosen]));
  const atStake = casesAtStake(cases);
  for (const { name } of works.size >= TOO_MANY_FOR_CHANCE ? unpassed : []) {
    if (!atStake.has(name) || proven.includes(name)) continue;
    forEveryone.push({ notice: { code: 'unproven-case', facts: { name }, item: name }, seen: versionOf(name) });
  }

  const timed = students.flatMap(({ submission }) => (submission?.submittedAt ? submission : []));
  if (late && timed.length >= TOO_MANY_FOR_CHANCE && timed.every((each) => isPastDue(each, late))) {
    forEveryone.push({ notice: { code: 'everyone-late', facts: {}, item: ITEMS.due }, seen: late.due });
  }

  const unlucky = new Map([...works.values()].flatMap(unequalTwins));
  return {
    questions: students.map((each) => [
      ...forEveryone,
      ...(unlucky.get(each) ?? []),
      ...tamperedWith(each),
      ...askIfDraft(each),
    ]),
    notices: [
      ...graded.notices.filter((notice) => topicOf(notice) !== 'question'),
      ...unpassed.map(({ name }): Notice => ({ code: 'nobody-passes', facts: { name }, item: name })),
    ],
  };
}

/** No total that the teacher sets can show whose work it is. */
export function askWhose({ submission }: Pick<Outcomes, 'submission'>): Question[] {
  const { guess, ids } = submission?.roster ?? {};
  if (!submission || !guess) return [];
  const facts = { id: submission.id, people: guess };
  const notice: Notice = { code: ids?.length ? 'roster-guess' : 'not-on-roster', facts, item: ITEMS.total };
  return [{ notice, seen: guess.map(({ id }) => id) }];
}

/** The tests have failed already. But it is a grave thing to say of a student, so the teacher must see it first. */
function tamperedWith({ cases, submission }: Outcomes): Question[] {
  return cases.flatMap(({ name, tampering }): Question | [] => {
    if (!tampering) return [];
    return { notice: { code: 'tampering', facts: { name, ...tampering }, item: name }, seen: [submission?.hash, name] };
  });
}

function askIfDraft({ submission }: Outcomes): Question[] {
  const notice: Notice = { code: 'draft', facts: {}, item: ITEMS.total };
  return submission?.status?.isDraft ? [{ notice, seen: submission.hash }] : [];
}

/** Such a program does not repeat itself, as when it draws random numbers or reads memory that it never set. */
function unequalTwins(sameWork: readonly Outcomes[]): [Outcomes, Question[]][] {
  // The same contents under other names are not the same program.
  const howRun = ({ notices }: Outcomes) =>
    JSON.stringify(notices.filter((notice) => topicOf(notice) === 'files' && notice.code !== 'took-commit'));
  return [...groupBy(sameWork, howRun).values()].flatMap((twins) => {
    const passing = new Map(
      twins.flatMap((twin) => twin.cases.flatMap(({ name, verdict }) => (verdict === 'passed' ? [[name, twin]] : []))),
    );
    return twins.map((outcomes): [Outcomes, Question[]] => [
      outcomes,
      outcomes.cases.flatMap(({ name, verdict, ending }) => {
        const twin = ending && verdict !== 'passed' && passing.get(name);
        const notice: Notice = { code: 'luck', facts: { name, twin: twin ? idOf(twin) : '' }, item: name };
        return twin ? { notice, seen: [outcomes.submission?.hash, name] } : [];
      }),
    ]);
  });
}
