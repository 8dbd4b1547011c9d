// The class at a glance.

import { visible } from '../../base/visible.ts';
import { plural } from '../../base/words.ts';
import { classScores, fullMarks, meanOf } from '../../results/score.ts';
import { awaitsTeacher, checkState, isOpen, passes } from '../../results/state.ts';
import type { Result, Results } from '../../results/types.ts';
import { findCaseRecord, lostPoints, notesInBrief, reviewNotes, scoreInWords, signOf } from '../facts.ts';
import { groupMistakes, type MistakeGroup } from '../mistakes.ts';
import { type Content, type Html, html } from './html.ts';
import { badge, failureView, noteList, verdictBadge } from './student.ts';

const MAX_GROUPS = 60;
const OPEN_GROUPS = 3;
const NAMES_SHOWN = 12;
const REVIEWS_SHOWN = 8;

export function overview(all: Results): Html {
  const { results, specs, download, warnings } = all;
  const maxScore = fullMarks(results);
  const scores = classScores(results).sort((a, b) => a - b);
  const median = ((scores[(scores.length - 1) >> 1] ?? 0) + (scores[scores.length >> 1] ?? 0)) / 2;
  const mean = meanOf(scores);
  const figure = (label: string, value: number, most?: number) =>
    html`<div><dt>${label}</dt><dd>${Number.isNaN(value) ? '–' : Number(value.toFixed(1))}${most !== undefined && html`<small> / ${most}</small>`}</dd></div>`;
  const setting = [
    download?.path,
    all.sandbox === 'none' ? 'no sandbox' : 'sandboxed',
    ...Object.values(specs[0]?.interpreters ?? {}),
  ];
  return html`<header class="title"><div><p class="kicker">Class report</p><h1>${visible(specs[0]?.name ?? '')}</h1><p class="quiet">${visible(setting.join(' · '))}</p></div>
<nav aria-label="Sections"><a href="#review">Review</a><a href="#mistakes">Mistakes</a><a href="#students">Students</a></nav></header>
${noteList('Warnings', warnings, 'warn')}
<dl class="figures">${figure('Students', results.length)}${figure('Mean', mean, maxScore)}${figure('Median', scores.length > 0 ? median : Number.NaN, maxScore)}${figure('Awaiting you', results.filter(awaitsTeacher).length)}</dl>
<div class="pair"><section class="card"><h2>Scores</h2>${histogram(scores, maxScore)}</section><section class="card"><h2>Pass rates</h2>${passRates(results)}</section></div>
<section id="review"><h2>Needs review</h2>${toReview(all)}</section>
<section id="mistakes"><h2>The class’s mistakes</h2>${mistakes(all)}</section>
<section id="students"><div class="title"><h2>Students</h2><label>Search <input type="search" id="search" placeholder="name, id or verdict" autocomplete="off"></label></div>${table(results)}</section>`;
}

function histogram(scores: readonly number[], maxScore: number): Html {
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => maxScore / each <= 12) ?? Math.ceil(maxScore / 10);
  const last = Math.floor(maxScore / step);
  const counts = Array.from(
    { length: last + 1 },
    (_, bin) => scores.filter((score) => Math.min(Math.floor(score / step), last) === bin).length,
  );
  const most = Math.max(1, ...counts);
  const bars = counts.map((count, bin) => {
    const range = bin === last ? `${bin * step} or more` : `from ${bin * step} to under ${(bin + 1) * step}`;
    return html`<li aria-label="${plural(count, 'student')} ${range}" title="${range}"><span>${count || ''}</span><i style="height:${Math.round((100 * count) / most)}%"></i><b>${bin * step}</b></li>`;
  });
  return html`<ol class="histogram">${bars}</ol>`;
}

function passRates(results: readonly Result[]): Html {
  const [first] = results;
  const rate = (name: string, counts: (result: Result) => boolean) => {
    const percent = (100 * results.filter(counts).length) / results.length;
    // 99.8% must not read as everyone, nor 0.2% as nobody.
    const shown = percent % 100 === 0 ? percent : Math.min(99, Math.max(1, Math.round(percent)));
    return html`<li><span>${visible(name)}</span><span class="bar"><i style="width:${shown}%"></i></span><b>${shown}%</b></li>`;
  };
  const meets = (result: Result, name: string) => {
    const check = result.checks.find((each) => each.name === name);
    if (!check || isOpen(checkState(check, result)) || lostPoints(check)) return false;
    return check.maxScore > 0 || check.findings.length === 0;
  };
  const cases = first?.cases.map(({ name }) => rate(name, (result) => passes(result, name)));
  const checks = first?.checks.map(({ name }) => rate(name, (result) => meets(result, name)));
  return html`<div class="rates" tabindex="0" role="group" aria-label="Pass rates"><ul>${cases}</ul>${!!checks?.length && html`<ul class="checks">${checks}</ul>`}</div>`;
}

function toReview({ results, download }: Results): Content {
  const flagged = [...results.entries()]
    .map(([index, result]) => ({ index, result, notes: reviewNotes(result), waits: awaitsTeacher(result) }))
    .filter(({ notes, waits }) => waits || notes.length > 0)
    .sort((a, b) => Number(b.waits) - Number(a.waits));
  const items = flagged.map(
    ({ index, result, notes, waits }) =>
      html`<li><div>${link(result, index)} ${waits && badge('warn', 'no total')}</div><div>${visible(notes[0] ?? '')}${notes.length > 1 && html` <span class="quiet">+ ${plural(notes.length - 1, 'other note')}</span>`}</div></li>`,
  );
  const unassigned = noteList('Not graded, as they are no student’s', download?.unassigned ?? [], 'warn');
  if (items.length === 0) return unassigned || html`<p class="quiet">Nothing.</p>`;
  const rest = items.slice(REVIEWS_SHOWN);
  return html`<p class="quiet">To change a score, add a row to <code>overrides.csv</code> and grade again.</p>${unassigned}
<div class="card"><ul class="review">${items.slice(0, REVIEWS_SHOWN)}</ul>${rest.length > 0 && html`<details class="more"><summary>${rest.length} more</summary><ul class="review">${rest}</ul></details>`}</div>`;
}

function mistakes(all: Results): Content {
  const groups = groupMistakes(all.results);
  if (groups.length === 0) return html`<p class="quiet">Everyone passes every case.</p>`;
  const rest = groups.length - MAX_GROUPS;
  return html`<p class="quiet">Students with the same first difference, the largest group first.</p>
${groups.slice(0, MAX_GROUPS).map((group, index) => groupView(group, all, index < OPEN_GROUPS))}${rest > 0 && html`<p class="quiet">${plural(rest, 'smaller group is', 'smaller groups are')} not shown.</p>`}`;
}

function groupView({ example: { result, failure }, members }: MistakeGroup, all: Results, open: boolean): Html {
  const links = members.map((index) => html`${link(all.results[index] ?? result, index)} `);
  const more =
    links.length > NAMES_SHOWN &&
    html`<details class="more"><summary>${links.length - NAMES_SHOWN} more</summary><p class="names">${links.slice(NAMES_SHOWN)}</p></details>`;
  const line = failure.mismatch?.differences[0]?.expected?.text;
  const gist =
    failure.verdict === 'missing-file'
      ? 'A required file is missing.'
      : (failure.mismatch?.diagnosis ?? failure.message ?? '');
  return html`<details class="card group"${open && html` open`}><summary><span class="count">${members.length}<small>${members.length === 1 ? 'student' : 'students'}</small></span>
<span class="gist"><b>${visible(gist)}</b><span class="quiet">${visible(failure.name)}${line && !gist.includes(line) && html`, at <code>${visible(line)}</code>`}</span></span>${verdictBadge(failure.verdict)}</summary>
<div class="body">${failureView(failure, findCaseRecord(all, result, failure.name), { before: 3, after: 0 })}<p class="names">${links.slice(0, NAMES_SHOWN)}</p>${more}</div></details>`;
}

function table(results: readonly Result[]): Html {
  const rows = results.map((result, index) => {
    const passed = result.cases.filter(({ verdict }) => verdict === 'passed').length;
    const signs =
      result.cases.length <= 12
        ? result.cases.map(
            (each) => html`<span class="${each.verdict === 'passed' ? 'good' : 'bad'}">${signOf(each)}</span>`,
          )
        : `${passed} of ${result.cases.length}`;
    const notes = [...notesInBrief(result), ...(reviewNotes(result).length > 0 ? ['to review'] : [])];
    return html`<tr><th scope="row">${link(result, index)}</th><td>${visible(result.submission?.id ?? '')}</td><td data-sort="${result.score ?? -1}">${scoreInWords(result)}</td><td data-sort="${passed}" class="signs">${signs}</td><td>${notes.join(', ')}</td></tr>\n`;
  });
  const headings = ['Name', 'Id', 'Score', 'Cases', 'Notes'].map(
    (name) => html`<th scope="col"><button type="button">${name}</button></th>`,
  );
  return html`<div class="card"><table><thead><tr>${headings}</tr></thead><tbody>${rows}</tbody></table></div><p class="quiet" id="shown" role="status"></p>`;
}

function link({ submission }: Result, index: number): Html {
  return html`<a href="#student-${index}"><bdi>${visible(submission?.name ?? '')}</bdi></a>`;
}
