// One student's result. It is drawn in Node for a feedback page, and in the browser for index.html.
import { shellLine } from '../../base/command.ts';
import { linesOf } from '../../base/transcript.ts';
import { shorten, visible, visibleLines } from '../../base/visible.ts';
import { awaitsTeacher, checkState, isOpen } from '../../results/state.ts';
import type {
  CaseRecord,
  CaseResult,
  CheckResult,
  Finding,
  Override,
  Result,
  Results,
  Source,
  Verdict,
} from '../../results/types.ts';
import {
  findCaseRecord,
  findingInWords,
  inputsInWords,
  inputsSoFar,
  lostPoints,
  overrideInWords,
  reviewNotes,
  scoreInWords,
  subjectOf,
} from '../facts.ts';
import { dialogue, type Window } from './dialogue.ts';
import { type Content, type Html, html } from './html.ts';

/** A student sees nothing of a hidden case but its name and verdict, and none of the teacher's notes. */
export type Reader = 'teacher' | 'student';

const MAX_REMEMBERED = 300;

/** `drawn` remembers cases as they are drawn for this reader, since much of a class has the same outcomes. */
export function studentView(
  result: Result,
  shared: Pick<Results, 'specs'>,
  reader: Reader,
  drawn = new Map<string, Html>(),
): Html {
  const { id = '', name = '', late = false } = result.submission ?? {};
  const notes = reader === 'teacher' ? reviewNotes(result) : [];
  const firstFailure = result.cases.find(
    ({ verdict, name }) =>
      verdict !== 'passed' && !(reader === 'student' && findCaseRecord(shared, result, name)?.hidden),
  );
  const cases = result.cases.map((each) => {
    const record = findCaseRecord(shared, result, each.name);
    if (record?.hidden !== false && reader === 'student') return hiddenCase(each);
    const key = JSON.stringify([each, each === firstFailure]);
    const view = drawn.get(key) ?? caseView(each, record, each === firstFailure, rerun(result, each, reader));
    if (drawn.size < MAX_REMEMBERED) drawn.set(key, view);
    return view;
  });
  return html`<header class="title"><div><p class="kicker">${visible(result.spec)}</p><h1 tabindex="-1"><bdi>${visible(name)}</bdi></h1>
<p class="quiet">${id !== name && `id ${visible(id)} `}${late && badge('warn', 'late')}</p></div>
<p class="total">${awaitsTeacher(result) ? html`<small>awaits the teacher</small>` : scoreInWords(result).replace('/', ' / ')}</p></header>
${overrideNote(result.override)}${noteList('To review', notes, 'warn')}${reader === 'student' && noteList('This may not be your program’s logic, so the teacher has been told', result.doubts ?? [], 'warn')}${noteList('How the files were found', result.guesses, '')}
<section><h2>Cases</h2><p class="quiet">In a dialogue, <kbd>this</kbd> is typed input, and <mark>this</mark> is what differs.</p>${cases}</section>
${result.checks.length > 0 && html`<section><h2>Checks</h2>${result.checks.map((check) => checkView(check, result))}</section>`}
${result.sources.length > 0 && html`<section><h2>Source</h2>${result.sources.map((source) => sourceView(source, result.checks))}</section>`}`;
}

export function verdictBadge(verdict: Verdict): Html {
  const kinds: Partial<Record<Verdict, 'good' | 'warn'>> = { passed: 'good', error: 'warn', undecided: 'warn' };
  const kind = kinds[verdict] ?? 'bad';
  return badge(kind, verdict.replaceAll('-', ' '));
}

export function badge(kind: 'good' | 'bad' | 'warn', text: string): Html {
  return html`<span class="badge ${kind}">${text}</span>`;
}

/** What went wrong, with the dialogue. The first difference comes first. */
export function failureView(result: CaseResult, record: CaseRecord | undefined, window: Window): Html {
  const { mismatch, message, log } = result;
  const subject = mismatch?.differences.length ? subjectOf(mismatch) : undefined;
  return html`${mismatch && html`<p class="diagnosis">${subject && `In ${subject}: `}${visible(mismatch.diagnosis)}</p>`}
${dialogue(result, record, window)}${message && html`<p class="diagnosis">${visible(message)}</p>`}
${log && html`<div class="terminal"><pre>\n${visibleLines(log)}</pre></div>`}`;
}

function caseView(result: CaseResult, record: CaseRecord | undefined, open: boolean, command: string): Html {
  const failed = result.verdict !== 'passed';
  const inputs = inputsSoFar(result, record);
  return html`<details class="card"${(open || result.override) && html` open`}><summary><b>${visible(result.name)}</b>${record?.hidden && html`<span class="quiet">hidden</span>`}${verdictBadge(result.verdict)}<span class="points">${scoreInWords(result)}</span></summary>
<div class="body">${overrideNote(result.override)}${failureView(result, record, { before: 200, after: result.log || result.verdict === 'too-much-output' ? 0 : 60 })}
${failed && record?.hint && html`<p class="note"><b>Hint</b> ${visibleLines(record.hint)}</p>`}
${failed && inputs.length > 0 && html`<p class="quiet">${record?.io === 'pipe' ? 'Input' : 'Typed so far'}: <code>${inputsInWords(inputs)}</code></p>`}
${result.guessed && html`<p class="quiet">The moments to type had to be guessed.</p>`}
${failed && html`<p class="quiet">Run it again: <code>${command}</code></p>`}</div></details>`;
}

function hiddenCase({ name, verdict, override }: CaseResult): Html {
  return html`<div class="card"><div class="summary"><b>${visible(name)}</b><span class="quiet">hidden${override?.value && ', scored by the teacher'}</span>${verdictBadge(verdict)}</div></div>`;
}

/** A student has the spec that `nim export student` wrote, and their own folder. */
function rerun(result: Result, { name }: CaseResult, reader: Reader): string {
  const own = reader === 'teacher' && result.target;
  const spec =
    own || result.specFile.startsWith('builtin:') ? result.specFile : (result.specFile.split(/[/\\]/).at(-1) ?? '');
  return visible(shellLine(['nim', 'test', spec, '--case', name, ...(own || ['--submission', 'FILE-OR-FOLDER'])]));
}

function checkView(check: CheckResult, result: Result): Html {
  const { name, score, findings, override } = check;
  let state = findings.length > 0 ? badge('warn', 'worth a look') : badge('good', 'passed');
  if (lostPoints(check)) state = badge('bad', score && score > 0 ? 'partly met' : 'not met');
  if (isOpen(checkState(check, result))) state = badge('warn', 'awaits the teacher');
  return html`<div class="card"><div class="summary"><b>${visible(name)}</b>${state}<span class="points">${scoreInWords(check)}</span></div>
${(findings.length > 0 || override) && html`<div class="body">${overrideNote(override)}<ul>${findings.map((finding) => html`<li>${visible(findingInWords(finding))}</li>`)}</ul></div>`}</div>`;
}

function sourceView({ file, text }: Source, checks: readonly CheckResult[]): Html {
  const byLine = new Map<number | null, Map<string, Finding>>();
  for (const finding of checks.flatMap(({ findings }) => findings).filter((each) => each.file === file)) {
    byLine.set(finding.line, (byLine.get(finding.line) ?? new Map()).set(finding.message, finding));
  }
  const lines = linesOf(visibleLines(text)).map((line, index) => {
    const findings = [...(byLine.get(index + 1)?.values() ?? [])];
    const notes = findings.map(
      ({ review, message }) => html`<p class="finding ${review ? 'warn' : 'bad'}">${visible(message)}</p>`,
    );
    return findings.length > 0
      ? html`<li class="found">${shorten(line, 1000)}${notes}</li>`
      : html`<li>${shorten(line, 1000)}</li>`;
  });
  return html`<details class="card"${byLine.size > 0 && html` open`}><summary><b>${visible(file)}</b></summary><ol class="source">${lines}</ol></details>`;
}

function overrideNote(override: Override | undefined): Content {
  return override && html`<p class="note">${visibleLines(overrideInWords(override))}</p>`;
}

export function noteList(title: string, notes: readonly string[], kind: string): Content {
  return (
    notes.length > 0 &&
    html`<div class="note ${kind}"><b>${title}</b><ul>${notes.map((note) => html`<li>${visible(note)}</li>`)}</ul></div>`
  );
}
