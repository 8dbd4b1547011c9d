// One student's result: a feedback page, and what the teacher sees of them.

import { quote, visible, visibleLines } from '../../../base/text/visible.ts';
import { audienceOf, textsOn, unsettled } from '../../../notices/notice.ts';
import { findingInWords } from '../../../results/explain.ts';
import { awaitsTeacher, checkState, isLate, isOpen } from '../../../results/state.ts';
import type { CheckResult, Result } from '../../../results/types.ts';
import { choiceInWords, latenessInWords, lostPoints, reviewNotes, scoreInWords, slipDaysInWords } from '../../facts.ts';
import { usePage } from '../context.ts';
import { Badge, By, NoteList, OverrideNote, type Tone } from '../widgets.tsx';
import { Cases, Legend, PartSummary } from './case.tsx';
import { Sources } from './source.tsx';

export function StudentView({ result }: { result: Result }) {
  const { reader, Replay } = usePage();
  const { checks, sources } = result;
  const open = unsettled(result.notices);
  const [causes, doubts] = [textsOn(open, 'cause'), textsOn(open, 'doubt')];
  const notes = reviewNotes({ ...result, notices: open.filter((notice) => audienceOf(notice) === 'teacher') });
  const adrift = (result.comments ?? []).flatMap(({ line, code, text }) =>
    line === null ? `${quote(code)}: ${text}` : [],
  );
  const doubtsTitle =
    reader === 'student'
      ? `This may not be your program’s logic${Replay ? '' : ', so the teacher has been told'}`
      : 'Points may have been lost to our machine or our handling';
  return (
    <div id="student">
      {!Replay && <StudentHeader result={result} kicker={result.spec} />}
      <Decided result={result} />
      {reader === 'teacher' && <NoteList title="To review" notes={notes} tone="warn" />}
      <NoteList title={doubtsTitle} notes={doubts} tone="warn" />
      <NoteList title="A likely cause" notes={causes} />
      <NoteList title="The teacher’s comments on an earlier version" notes={adrift} />
      <NoteList title="How the files were read" notes={textsOn(open, 'files')} />
      <section>
        <h2>Cases</h2>
        <Legend result={result} />
        <Cases result={result} />
      </section>
      {checks.length > 0 && (
        <section>
          <h2>Checks</h2>
          {checks.map((check) => (
            <CheckView key={check.name} check={check} result={result} />
          ))}
        </section>
      )}
      {sources.length > 0 && (
        <section>
          <h2>Source</h2>
          <Sources result={result} />
        </section>
      )}
    </div>
  );
}

/** What the teacher and the late policy did to the whole, a line each. */
export function Decided({ result }: { result: Result }) {
  const choice = choiceInWords(result);
  const lateness = latenessInWords(result);
  return (
    <>
      {choice && (
        <p class="note">
          {visibleLines(choice)}
          <By names={result.decidedBy?.file} />
        </p>
      )}
      <OverrideNote override={result.override} />
      {lateness && (
        <p class={`note lateness ${isLate(result) ? 'warn' : ''}`}>
          {visibleLines(lateness)}
          <By names={result.decidedBy?.due} />
        </p>
      )}
      {result.slipDays && <p class="note">{slipDaysInWords(result)}</p>}
    </>
  );
}

export function StudentHeader({ result, kicker }: { result: Result; kicker: string }) {
  const { id = '', name = '', section } = result.submission ?? {};
  return (
    <header class="title">
      <div>
        <p class="kicker">{visible(kicker)}</p>
        <h1 tabIndex={-1}>
          <bdi>{visible(name)}</bdi>
        </h1>
        <p class="quiet">
          {id !== name && `id ${visible(id)} `}
          {section && `${id === name ? '' : '· '}${visible(section)} `}
          {isLate(result) && <Badge tone="warn">late</Badge>}
        </p>
      </div>
      <p class="total">
        {awaitsTeacher(result) ? <small>awaits the teacher</small> : scoreInWords(result).replace('/', ' / ')}
      </p>
    </header>
  );
}

export function CheckView({ check, result }: { check: CheckResult; result: Result }) {
  const { findings, override } = check;
  return (
    <div class="card">
      <div class="summary">
        <PartSummary part={check} result={result} badge={checkBadge(check, result)} />
      </div>
      {(findings.length > 0 || override) && (
        <div class="body">
          <OverrideNote override={override} />
          <ul>
            {findings.map((finding, index) => (
              <li key={index}>{visible(findingInWords(finding))}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

function checkBadge(check: CheckResult, result: Result): [Tone, string] {
  const state = checkState(check, result);
  if (state === 'excused') return ['plain', 'not counted'];
  if (isOpen(state)) return awaitsTeacher(result) ? ['warn', 'awaits the teacher'] : ['plain', 'not graded'];
  if (lostPoints(check)) return ['bad', (check.score ?? 0) > 0 ? 'partly met' : 'not met'];
  const isDoubted = unsettled(result.notices).some(({ code, item }) => code === 'estimate' && item === check.name);
  return isDoubted ? ['warn', 'worth a look'] : ['good', 'passed'];
}
