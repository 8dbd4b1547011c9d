// The panels about a student as a whole: which file, which deadline, and whether at all.

import { visible, visibleLines } from '../../base/text/visible.ts';
import { nameOf } from '../../report/html/widgets.tsx';
import { idOf } from '../../results/class.ts';
import { ITEMS } from '../../results/decisions/entries.ts';
import { dayAfter } from '../../results/how-late.ts';
import { lacksFile } from '../../results/state.ts';
import type { Result } from '../../results/types.ts';
import { type Decision, rowsAt } from '../decide/desk.ts';
import { chooseFile, giveValue, toggleExcused } from '../decide/marks.ts';
import { teamOf } from '../decide/teams.ts';
import { Button, Field, Panel, useDecide, useReview } from './controls.tsx';
import { Rows } from './marking.tsx';
import { useIsForTeam } from './team.tsx';

export function FileChoice({ result, withKeys = false }: { result: Result; withKeys?: boolean }) {
  const { desk } = useReview();
  const decide = useDecide(result);
  const id = idOf(result);
  const rows = rowsAt(desk, 'overrides', id, ITEMS.file);
  const { candidates = [] } = result;
  const choice = (file: string): [string, Decision] => [`choosing ${visible(file)}`, chooseFile(result, file)];
  return (
    <Panel title="File to grade">
      <ul class="choices">
        {candidates.map(({ file }, index) => (
          <li key={file}>
            <Button
              keys={withKeys && index < 9 ? `${index + 1}` : undefined}
              pressed={rows.some(({ value }) => value === file)}
              onPress={() => decide(...choice(file))}
            >
              <code>{visible(file)}</code>
            </Button>
          </li>
        ))}
      </ul>
      {lacksFile(result) && candidates.length === 0 && (
        <>
          <p class="quiet">
            {result.candidates
              ? 'The submission has no file to choose.'
              : 'This folder does not hold the files. Grade again to see them here, or name one.'}
          </p>
          {!result.candidates && (
            <Field label="File" keys="f" placeholder="Its name" result={result} decisionFor={choice} />
          )}
        </>
      )}
      <Rows result={result} item={ITEMS.file} rows={rows} />
      <Regrade result={result} offered={lacksFile(result) && !result.candidates} />
    </Panel>
  );
}

/** How grading again is going. The button is there if it is `offered`, or a choice waits for it. */
export function Regrade({ result, offered }: { result: Result; offered: boolean }) {
  const { client, desk } = useReview();
  const student = idOf(result);
  const { regrading, notRegraded } = desk.state;
  if (teamOf(desk, student).some((member) => regrading.includes(member))) {
    return (
      <p class="working" role="status">
        Grading again…
      </p>
    );
  }
  const isWanted = offered || result.notices.some(({ code }) => code === 'choice-not-run');
  const regrade = () => {
    for (const member of teamOf(desk, student))
      void client.ask(`Grading ${nameOf(result)} again`, { kind: 'regrade', student: member });
  };
  const failure = isWanted && Object.hasOwn(notRegraded, student) && notRegraded[student];
  return (
    <>
      {failure && (
        <p class="note bad" role="alert">
          {visibleLines(failure)}
        </p>
      )}
      {isWanted && (
        <Button keys="r" onPress={regrade}>
          Grade again
        </Button>
      )}
    </>
  );
}

/** Nothing where the spec has no late policy, since a deadline would then change nothing. */
export function Deadline({ result, onWaive }: { result: Result; onWaive?: () => void }) {
  const { desk } = useReview();
  const decide = useDecide(result);
  const policy = desk.all.specs[0]?.rubric.late;
  if (!policy) return null;
  const id = idOf(result);
  const rows = rowsAt(desk, 'overrides', id, ITEMS.due);
  const isWaived = rows.some(({ value }) => value === 'excused');
  const due = result.lateness?.due ?? policy.due;
  const extension = (until: string): [string, Decision] => [`the deadline ${until}`, giveValue(id, ITEMS.due, until)];
  const waive = () => {
    void decide('waiving lateness', toggleExcused(id, ITEMS.due));
    if (!isWaived) onWaive?.();
  };
  return (
    <Panel title="Deadline">
      <Button keys="w" pressed={isWaived} onPress={waive}>
        Waive the late penalty
      </Button>
      {due && (
        <Button keys="+ =" onPress={() => decide(...extension(dayAfter(due, policy)))}>
          Extend by a day
        </Button>
      )}
      <Field
        label="Extend to"
        keys="d"
        placeholder={(due ? dayAfter(due, policy) : '2026-03-11T23:59').slice(0, 16)}
        result={result}
        decisionFor={extension}
      />
      <Rows
        result={result}
        item={ITEMS.due}
        rows={rows.filter(({ value, comment }) => value !== 'excused' || comment)}
      />
    </Panel>
  );
}

export function ExcuseAll({ result }: { result: Result }) {
  const decide = useDecide(result);
  const toggle = () => decide('excusing the assignment', toggleExcused(idOf(result), ITEMS.total));
  return (
    <Button keys="E" pressed={result.override?.excused === true} onPress={toggle}>
      Excuse {useIsForTeam(result) && 'the team '}from the assignment
    </Button>
  );
}
