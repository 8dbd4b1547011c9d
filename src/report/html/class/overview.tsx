// The class at a glance.

import type { ComponentChildren } from 'preact';
import type { Person } from '../../../base/person.ts';
import { visible } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { noticeText } from '../../../notices/notice.ts';
import { idOf } from '../../../results/class.ts';
import type { MistakeGroup } from '../../../results/mistakes/groups.ts';
import { awaitsTeacher, totalState } from '../../../results/state.ts';
import type { Result, Results } from '../../../results/types.ts';
import { reviewNotes, studentInWords } from '../../facts.ts';
import { Badge, NoteList, StudentLink } from '../widgets.tsx';
import { Charts } from './charts.tsx';
import { FirstFew } from './fold.tsx';
import { MistakeList } from './groups.tsx';
import { similarSections } from './similar.tsx';
import { StudentTable } from './table.tsx';

const REVIEWS_SHOWN = 8;

export interface Section {
  id: string;
  /** In the menu. */
  label: string;
  title: string;
  content: ComponentChildren;
}

export function Overview({ all, groups }: { all: Results; groups: MistakeGroup[] }) {
  const mistakes = <MistakeList all={all} groups={groups} />;
  const sections: Section[] = [
    { id: 'review', label: 'Review', title: 'Needs review', content: <ToReview all={all} /> },
    { id: 'mistakes', label: 'Mistakes', title: 'The class’s mistakes', content: mistakes },
    ...similarSections(all),
    { id: 'students', label: 'Students', title: 'Students', content: <StudentTable results={all.results} /> },
  ];
  return <ClassView all={all} sections={sections} />;
}

/** The figures and charts, and then the sections. */
export function ClassView({ all, sections }: { all: Results; sections: Section[] }) {
  const { results, specs, download, notices } = all;
  const setting = [
    download?.path,
    all.sandbox === 'none' ? 'no sandbox' : 'sandboxed',
    ...Object.values(specs[0]?.interpreters ?? {}),
  ];
  return (
    <div id="overview" data-keeps-focus>
      <header class="title">
        <div>
          <p class="kicker">Class report</p>
          <h1 tabIndex={-1}>{visible(specs[0]?.name ?? '')}</h1>
          <p class="quiet">{visible(setting.join(' · '))}</p>
        </div>
        <nav aria-label="Sections">
          {sections.map(({ id, label }) => (
            <button key={id} type="button" class="link" onClick={() => moveTo(id)}>
              {label}
            </button>
          ))}
        </nav>
      </header>
      <NoteList title="About the class" notes={notices.map(noticeText)} tone="warn" />
      <NoteList title="Not graded, as they are no student’s" notes={download?.unassigned ?? []} tone="warn" />
      <Absent people={all.absent ?? []} />
      <Charts results={results} />
      {sections.map(({ id, title, content }) => (
        <section key={id} id={id}>
          <h2 tabIndex={-1}>{title}</h2>
          {content}
        </section>
      ))}
    </div>
  );
}

function Absent({ people }: { people: Person[] }) {
  if (people.length === 0) return null;
  return (
    <details class="note">
      <summary>{plural(people.length, 'student')} on the roster handed in nothing</summary>
      <p>{visible(people.map(studentInWords).join('; '))}</p>
    </details>
  );
}

/** The keyboard goes along, so that Tab carries on from there. */
function moveTo(id: string): void {
  const section = document.getElementById(id);
  section?.scrollIntoView();
  section?.querySelector('h2')?.focus({ preventScroll: true });
}

function ToReview({ all }: { all: Results }) {
  const rank = (result: Result) => ['unmarked', 'held', 'undecided', 'error'].indexOf(totalState(result));
  const items = all.results
    .map((result) => ({ result, notes: reviewNotes(result), waits: awaitsTeacher(result) }))
    .filter(({ notes, waits }) => waits || notes.length > 0)
    .sort((a, b) => rank(b.result) - rank(a.result) || b.notes.length - a.notes.length)
    .map(({ result, notes, waits }) => (
      <li key={idOf(result)}>
        <div>
          <StudentLink result={result} /> {waits && <Badge tone="warn">no total</Badge>}
        </div>
        <div>
          {visible(notes[0] ?? '')}
          {notes.length > 1 && <span class="quiet"> + {plural(notes.length - 1, 'other note')}</span>}
        </div>
      </li>
    ));
  if (items.length === 0) return <p class="quiet">Nothing.</p>;
  return (
    <>
      <p class="quiet">
        Run <code>nim review</code> to settle these, or add rows to <code>overrides.csv</code> and grade again.
      </p>
      <div class="card">
        <FirstFew name="review" items={items} most={REVIEWS_SHOWN}>
          {(some) => <ul class="review">{some}</ul>}
        </FirstFew>
      </div>
    </>
  );
}
