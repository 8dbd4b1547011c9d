import type { ComponentChildren } from 'preact';
import { typedLine } from '../../../base/command.ts';
import { KIT_TOOL_FOLDER, KIT_WORK_FOLDER } from '../../../base/kit.ts';
import { visible, visibleLines } from '../../../base/text/visible.ts';
import { causeInWords, causesOf, closestInWords, diagnosisInWords } from '../../../results/explain.ts';
import { awaitsTeacher, isRescored, wentRight } from '../../../results/state.ts';
import type { CasePart, CaseRecord, CaseResult, Cause, Result, Scored, Verdict } from '../../../results/types.ts';
import {
  findCaseRecord,
  inputsInWords,
  inputsLabel,
  inputsSoFar,
  isHidden,
  partScoreInWords,
  scoreInWords,
  shownComments,
  stepInWords,
  unmetInWords,
} from '../../facts.ts';
import { type Page, usePage } from '../context.ts';
import { Badge, NoteList, OverrideNote, type Tone } from '../widgets.tsx';
import { type DialogueProps, DialogueView, Terminal } from './dialogue.tsx';
import { ShownFiles } from './shown.tsx';

/** All of a student's cases, with the first failure that the reader may see laid open. */
export function Cases({ result }: { result: Result }) {
  const page = usePage();
  const failures = result.cases.filter((each) => each.verdict !== 'passed' && !isSecret(page, result, each));
  const firstFailure = failures.find(({ verdict }) => verdict !== 'blocked') ?? failures[0];
  return result.cases.map((outcome) => {
    const { name } = outcome;
    if (!isSecret(page, result, outcome))
      return <CaseView key={name} result={result} outcome={outcome} open={outcome === firstFailure} />;
    return (
      <div key={name} class="card">
        <div class="summary">
          <PartSummary part={outcome} result={result} badge={caseBadge(outcome, result)}>
            <span class="quiet">hidden{isRescored(outcome) && ', scored by the teacher'}</span>
          </PartSummary>
        </div>
        {outcome.unmet && <p class="body">{unmetInWords(outcome)}</p>}
        {shownComments(outcome).length > 0 && (
          <div class="body">
            <p class="note">{visibleLines(shownComments(outcome).join('\n'))}</p>
          </div>
        )}
      </div>
    );
  });
}

/** Explains only what this reader will find among the cases. */
export function Legend({ result }: { result: Result }) {
  const page = usePage();
  const seen = result.cases.filter((each) => !isSecret(page, result, each));
  const hasInput = seen.some(({ typed }) => typed.length > 0);
  const hasMarks = seen.some(
    ({ mismatch }) => mismatch && mismatch.in !== 'contains' && mismatch.differences.length > 0,
  );
  if (!hasInput && !hasMarks) return null;
  return (
    <p class="quiet">
      {hasInput && (
        <>
          In a dialogue, <kbd>this</kbd> is typed input.{' '}
        </>
      )}
      {hasMarks && (
        <>
          Where two lines differ, the place is <mark>highlighted</mark>.
        </>
      )}
    </p>
  );
}

/** What went wrong, with the dialogue. The first difference comes first. The reader has just been told `known`. */
export function Failure({ result, record, span, known = '' }: DialogueProps & { known?: string }) {
  const { mismatch, message, log, judgeLog } = result;
  const { reader } = usePage();
  const restOfMessage = mismatch?.said?.slice(1).join('\n');
  return (
    <>
      {result.step && <p class="quiet">{stepInWords(result.step)}</p>}
      {mismatch && !known.includes(mismatch.diagnosis) && (
        <p class="diagnosis">{visible(diagnosisInWords(mismatch))} </p>
      )}
      {restOfMessage && <Terminal text={restOfMessage} />}
      <DialogueView result={result} record={record} span={span} />
      {mismatch?.anyOf && <p class="quiet">{closestInWords(mismatch)}</p>}
      {message && message !== known && <p class="diagnosis">{visible(message)}</p>}
      {log && !result.terminal && <Terminal text={log} />}
      {judgeLog && reader === 'teacher' && <Terminal text={judgeLog} />}
    </>
  );
}

export function Causes({ causes }: { causes: readonly Cause[] }) {
  return causes.map((cause, index) => (
    <div key={index} class="note">
      <p class="diagnosis">{visible(causeInWords(cause))}</p>
      <Terminal text={cause.code} />
    </div>
  ));
}

/** What led to a failure. The dialogue shows only the last inputs, and none of a pipe's. */
export function Inputs({ outcome, record }: { outcome: CaseResult; record: CaseRecord | undefined }) {
  const inputs = inputsSoFar(outcome, record);
  if (inputs.length === 0) return null;
  return (
    <p class="quiet">
      {inputsLabel(outcome, record)}: <code>{inputsInWords(inputs)}</code>
    </p>
  );
}

export function Parts({ parts }: { parts: readonly CasePart[] }) {
  return (
    <ul class="parts">
      {parts.map(({ name, passed, message, ...rest }, index) => (
        <li key={index} class={passed ? 'good' : 'bad'}>
          <span role="img" aria-label={passed ? 'passed' : 'failed'}>
            {passed ? '✓' : '✗'}
          </span>
          <code>{visibleLines(name)}</code>
          {rest.maxScore !== undefined && <small>{partScoreInWords({ name, passed, ...rest })}</small>}
          {!passed && message && <p>{visibleLines(message)}</p>}
        </li>
      ))}
    </ul>
  );
}

interface SummaryProps {
  part: Scored;
  result: Result;
  badge: [Tone, string];
  children?: ComponentChildren;
}

/** The line that heads a case or a check. */
export function PartSummary({ part, result, badge: [tone, standing], children }: SummaryProps) {
  const { editor } = usePage();
  const points = scoreInWords(part) + (part.extraCredit === undefined ? '' : ' extra');
  return (
    <>
      <b>{visible(part.name)}</b>
      {children}
      <Badge tone={tone}>{standing}</Badge>
      {/* Once the teacher has settled the total, a part with no score no longer asks a question. */}
      <span class="points">{awaitsTeacher(result) ? points : points.replace('?', '–')}</span>
      {editor && <editor.MarkButton result={result} name={part.name} />}
    </>
  );
}

function CaseView({ result, outcome, open }: { result: Result; outcome: CaseResult; open: boolean }) {
  const page = usePage();
  const { name, verdict, override, parts = [], shown = [], skipped = [] } = outcome;
  const record = findCaseRecord(page, result, name);
  const failed = !wentRight(outcome);
  const known = parts.find(({ passed }) => !passed)?.message ?? '';
  const { errors, warnings } = causesOf(outcome);
  const after = outcome.log || verdict === 'too-much-output' ? 0 : 60;
  const failure = <Failure result={outcome} record={record} span={{ before: 200, after }} known={known} />;
  // Where no part got as far as a failure of its own, the list would only bury the cause.
  const isOneCause = parts.every(({ passed, message }) => !passed && !message);
  return (
    <details class="card" open={open || override !== undefined || shown.length > 0}>
      <summary>
        <PartSummary part={outcome} result={result} badge={caseBadge(outcome, result)}>
          {record?.hidden && <span class="quiet">hidden</span>}
          {parts.length > 0 && (
            <span class="quiet">
              {parts.filter(({ passed }) => passed).length} of {parts.length} right
            </span>
          )}
        </PartSummary>
      </summary>
      <div class="body">
        <OverrideNote override={override} />
        {outcome.unmet && <p class="diagnosis">{unmetInWords(outcome)}</p>}
        <Causes causes={errors} />
        {isOneCause && failure}
        {parts.length > 0 && <Parts parts={parts} />}
        {!isOneCause && failure}
        <Causes causes={warnings} />
        {failed && (
          <NoteList title="Skipped while loading" notes={skipped.map(({ place, reason }) => `${place}: ${reason}`)} />
        )}
        <ShownFiles expected={record?.shown ?? []} actual={shown} />
        {failed && record?.hint && (
          <p class="note">
            <b>Hint</b> {visibleLines(record.hint)}
          </p>
        )}
        {failed && <Inputs outcome={outcome} record={record} />}
        {outcome.guessed && <p class="quiet">The moments to type had to be guessed.</p>}
        {failed && page.Replay && <page.Replay name={name} />}
        {failed && !page.Replay && (page.reader === 'teacher' || !record?.judged) && (
          <p class="quiet">
            Run it again{page.reader === 'student' && ', with your work in the folder of the student kit'}:{' '}
            <code>{rerun(result, name, page.reader)}</code>
          </p>
        )}
      </div>
    </details>
  );
}

function isSecret(page: Page, result: Result, { name }: CaseResult): boolean {
  return page.reader === 'student' && isHidden(page, result, name);
}

function caseBadge({ verdict }: CaseResult, result: Result): [Tone, string] {
  if (verdict === 'undecided' && !awaitsTeacher(result)) return ['plain', 'not run'];
  const tones: Partial<Record<Verdict, Tone>> = { passed: 'good', error: 'warn', undecided: 'warn', blocked: 'warn' };
  return [tones[verdict] ?? 'bad', verdict.replaceAll('-', ' ')];
}

/** A student has the kit that `nim export student` wrote, whose guide has them copy in their one file or `my-work`. */
function rerun({ target, specFile, submission, sources }: Result, name: string, reader: Page['reader']): string {
  const choices = (submission?.chosen ?? []).flatMap((file) => ['--choose', file]);
  if (reader === 'teacher') {
    const work = target ?? ['--submission', 'FILE-OR-FOLDER'];
    return visible(typedLine(['nim', 'test', specFile, '--case', name, ...work, ...choices]));
  }
  const lone = sources.length === 1 && choices.length === 0 ? sources[0]?.file.split('/').at(-1) : undefined;
  return visible(typedLine(['node', KIT_TOOL_FOLDER, lone ?? KIT_WORK_FOLDER, '--case', name, ...choices]));
}
