import { typedLine } from '../../../base/command.ts';
import { visible, visibleLines } from '../../../base/text/visible.ts';
import { diagnosisInWords } from '../../../results/explain.ts';
import { awaitsTeacher, isRescored } from '../../../results/state.ts';
import type { CasePart, CaseRecord, CaseResult, Result, Scored } from '../../../results/types.ts';
import {
  findCaseRecord,
  inputsInWords,
  inputsLabel,
  inputsSoFar,
  isHidden,
  scoreInWords,
  stepInWords,
} from '../../facts.ts';
import { type Page, usePage } from '../context.ts';
import { Badge, NoteList, OverrideNote, VerdictBadge } from '../widgets.tsx';
import { DialogueView, type Span, Terminal } from './dialogue.tsx';
import { ShownFiles } from './shown.tsx';

interface CaseProps {
  result: Result;
  outcome: CaseResult;
}

/** All of a student's cases, with the first failure that the reader may see laid open. */
export function Cases({ result }: { result: Result }) {
  const page = usePage();
  const isSecret = ({ name }: CaseResult) => page.reader === 'student' && isHidden(page, result, name);
  const firstFailure = result.cases.find((each) => each.verdict !== 'passed' && !isSecret(each));
  return (
    <>
      {result.cases.map((each) =>
        isSecret(each) ? (
          <HiddenCase key={each.name} result={result} outcome={each} />
        ) : (
          <CaseView key={each.name} result={result} outcome={each} open={each === firstFailure} />
        ),
      )}
    </>
  );
}

interface FailureProps {
  result: CaseResult;
  record: CaseRecord | undefined;
  span: Span;
  /** What the reader has just been told, and need not read again. */
  known?: string;
}

/** What went wrong, with the dialogue. The first difference comes first. */
export function Failure({ result, record, span, known = '' }: FailureProps) {
  const { mismatch, message, log } = result;
  return (
    <>
      {result.step && <p class="quiet">{stepInWords(result.step)}</p>}
      {mismatch && !known.endsWith(mismatch.diagnosis) && (
        <p class="diagnosis">{visible(diagnosisInWords(mismatch))} </p>
      )}
      <DialogueView result={result} record={record} span={span} />
      {message && message !== known && <p class="diagnosis">{visible(message)}</p>}
      {log && !result.terminal && <Terminal text={log} />}
    </>
  );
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
      {parts.map(({ name, passed, message }, index) => (
        <li key={index} class={passed ? 'good' : 'bad'}>
          <span role="img" aria-label={passed ? 'passed' : 'failed'}>
            {passed ? '✓' : '✗'}
          </span>
          <code>{visibleLines(name)}</code>
          {!passed && message && <p>{visibleLines(message)}</p>}
        </li>
      ))}
    </ul>
  );
}

/** Once the teacher has settled the total, a part with no score no longer asks a question. */
export function Points({ part, result }: { part: Scored; result: Result }) {
  const words = scoreInWords(part) + (part.extraCredit === undefined ? '' : ' extra');
  return <span class="points">{awaitsTeacher(result) ? words : words.replace('?', '–')}</span>;
}

function CaseView({ result, outcome, open }: CaseProps & { open: boolean }) {
  const page = usePage();
  const { name, verdict, override, parts = [], shown = [], skipped = [] } = outcome;
  const record = findCaseRecord(page, result, name);
  const failed = verdict !== 'passed';
  const after = outcome.log || verdict === 'too-much-output' ? 0 : 60;
  return (
    <details class="card" open={open || override !== undefined || shown.length > 0}>
      <summary>
        <b>{visible(name)}</b>
        {record?.hidden && <span class="quiet">hidden</span>}
        {parts.length > 0 && (
          <span class="quiet">
            {parts.filter(({ passed }) => passed).length} of {parts.length} right
          </span>
        )}
        <CaseBadge result={result} outcome={outcome} />
        <Points part={outcome} result={result} />
        {page.editor && <page.editor.MarkButton result={result} name={name} />}
      </summary>
      <div class="body">
        <OverrideNote override={override} />
        {parts.length > 0 && <Parts parts={parts} />}
        <Failure
          result={outcome}
          record={record}
          span={{ before: 200, after }}
          known={parts.find(({ passed }) => !passed)?.message ?? ''}
        />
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
        {failed && (
          <p class="quiet">
            Run it again: <code>{rerun(result, name, page.reader)}</code>
          </p>
        )}
      </div>
    </details>
  );
}

function HiddenCase({ result, outcome }: CaseProps) {
  return (
    <div class="card">
      <div class="summary">
        <b>{visible(outcome.name)}</b>
        <span class="quiet">hidden{isRescored(outcome) && ', scored by the teacher'}</span>
        <CaseBadge result={result} outcome={outcome} />
        <Points part={outcome} result={result} />
      </div>
    </div>
  );
}

function CaseBadge({ result, outcome }: CaseProps) {
  const isMoot = outcome.verdict === 'undecided' && !awaitsTeacher(result);
  return isMoot ? <Badge tone="plain">not run</Badge> : <VerdictBadge verdict={outcome.verdict} />;
}

/** A student has the spec that `nim export student` wrote, and their own folder. */
function rerun({ target, specFile, submission }: Result, name: string, reader: Page['reader']): string {
  const own = reader === 'teacher' && target;
  const spec = own || specFile.startsWith('builtin:') ? specFile : (specFile.split(/[/\\]/).at(-1) ?? '');
  const choices = (submission?.chosen ?? []).flatMap((file) => ['--choose', file]);
  const work = own || ['--submission', 'FILE-OR-FOLDER'];
  return visible(typedLine(['nim', 'test', spec, '--case', name, ...work, ...choices]));
}
