// The course at a glance. It needs no script, so the file and `nim review` show the very same page.

import type { ComponentChildren } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { visible, visibleLines } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { idOf } from '../../results/class.ts';
import { type CourseResults, type CourseStudent, whoHasStopped } from '../../results/course.ts';
import { isLate } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';
import { pointsInWords } from '../facts.ts';
import { linkTo } from '../html/navigation.ts';
import { pageStart, readAsset } from '../html/pages.tsx';
import { Badge } from '../html/widgets.tsx';
import { figuresOf, gradeOf } from './facts.ts';

interface Props {
  course: CourseResults;
  /** The address of an assignment's own page. */
  pageOf: (folder: string) => string;
}

export function coursePage(course: CourseResults, pageOf: Props['pageOf']): string {
  const { name, assignments, students, slipDays } = course;
  const setting = [plural(students.length, 'student'), plural(assignments.length, 'assignment')];
  const body = renderToString(
    <main class="course">
      <header class="title">
        <div>
          <p class="kicker">Course</p>
          <h1>{visible(name)}</h1>
          <p class="quiet">{[...setting, ...(slipDays ? [`${plural(slipDays, 'slip day')} each`] : [])].join(' · ')}</p>
        </div>
      </header>
      {assignments.flatMap((each) =>
        each.problem ? (
          <p key={each.folder} class="note bad">
            <b>
              {visible(each.name)} could not be graded{each.results && ', so its grades are from before'}.
            </b>{' '}
            {visibleLines(each.problem)}
          </p>
        ) : (
          []
        ),
      )}
      <h2>Assignments</h2>
      <div class="assignments">
        <Assignments course={course} pageOf={pageOf} />
      </div>
      <Stopped course={course} pageOf={pageOf} />
      <h2>Students</h2>
      <p class="quiet">A dash is for no work, and ? for a total that awaits you.</p>
      <Students course={course} pageOf={pageOf} />
    </main>,
  );
  return `${pageStart(`${name}: course`, readAsset('page.css'), 'img-src data:')}${body}</body></html>\n`;
}

function Assignments({ course, pageOf }: Props) {
  return (
    <Table header={['Assignment', 'Due', 'Handed in', 'No work', 'Mean', 'Awaits you']}>
      {course.assignments.map(({ name, folder, due = '', problem }, index) => {
        const figures = figuresOf(course, index);
        return (
          <tr key={folder}>
            <th scope="row">{figures ? <a href={pageOf(folder)}>{visible(name)}</a> : visible(name)}</th>
            <td>{due.replace('T', ' ')}</td>
            <td>{figures?.handedIn}</td>
            <td>{figures?.missing}</td>
            <td>{figures?.mean !== undefined && `${figures.mean.toFixed(1)} of ${figures.full}`}</td>
            <td class="needs">
              {problem && <Badge tone="bad">could not be graded</Badge>}
              {!figures && !problem && <span class="quiet">No download yet</span>}
              {figures?.needs.length === 0 && !problem && <Badge tone="good">nothing</Badge>}
              {figures?.needs.map((need) => (
                <Badge key={need} tone="warn">
                  {need}
                </Badge>
              ))}
            </td>
          </tr>
        );
      })}
    </Table>
  );
}

function Stopped({ course }: Props) {
  const stopped = whoHasStopped(course);
  if (stopped.length === 0) return null;
  const lastOf = ({ results }: CourseStudent) => course.assignments[results.findLastIndex(Boolean)]?.name;
  return (
    <>
      <h2>Stopped handing in</h2>
      <Table header={['Student', 'Id', 'Missed in a row', 'Last handed in']}>
        {stopped.map(({ student, missed }) => (
          <tr key={student.id}>
            <Who student={student} />
            <td>{missed}</td>
            <td>{visible(lastOf(student) ?? 'Nothing')}</td>
          </tr>
        ))}
      </Table>
    </>
  );
}

function Students({ course: { assignments, students, slipDays }, pageOf }: Props) {
  const grades = assignments.map(gradeOf);
  const cell = (result: Result | undefined, index: number) => {
    const { folder = '', results, hidesNames } = assignments[index] ?? {};
    if (!result) return <td key={index}>{results && '–'}</td>;
    if (hidesNames) return <td key={index}>hidden</td>;
    const grade = grades[index]?.(result) ?? null;
    const spent = result.slipDays?.spent;
    const remarks = [spent && `${spent} slip`, isLate(result) && 'late'].filter(Boolean).join(', ');
    return (
      <td key={index}>
        <a href={pageOf(folder) + linkTo({ student: idOf(result) })}>
          {grade === 'excused' ? grade : pointsInWords(grade)}
        </a>
        {remarks && <small class="quiet"> {remarks}</small>}
      </td>
    );
  };
  const names = assignments.map(({ name }) => visible(name));
  return (
    <Table header={['Student', 'Id', ...names, ...(slipDays === undefined ? [] : ['Slip days left'])]}>
      {students.map((student) => {
        const left = student.slipDaysLeft;
        return (
          <tr key={student.id}>
            <Who student={student} />
            {student.results.map(cell)}
            {left && <td>{left.least < left.most ? `${left.least} to ${left.most}` : left.most}</td>}
          </tr>
        );
      })}
    </Table>
  );
}

function Who({ student: { id, name, section = '' } }: { student: CourseStudent }) {
  return (
    <>
      <th scope="row">
        <bdi>{visible(name)}</bdi>
      </th>
      <td>
        {visible(id)} <span class="quiet">{visible(section)}</span>
      </td>
    </>
  );
}

function Table({ header, children }: { header: string[]; children: ComponentChildren }) {
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            {header.map((title, index) => (
              <th key={index} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
