// A student's whole result, where anything can be changed.

import { quote, visible } from '../../../base/text/visible.ts';
import { StudentSteps } from '../../../report/html/class/steps.tsx';
import { go, linkTo, routeOf } from '../../../report/html/navigation.ts';
import { StudentView } from '../../../report/html/student/student.tsx';
import { idOf } from '../../../results/class.ts';
import { ITEMS } from '../../../results/decisions/entries.ts';
import { partNames } from '../../../results/score.ts';
import { lacksFile } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import { Button, Key, Panel, useReview } from '../controls.tsx';
import { Workspace } from '../layout.tsx';
import { groupLink } from '../links.ts';
import { Marking } from '../marking.tsx';
import { Deadline, ExcuseAll, FileChoice } from '../panels.tsx';
import { TeamPanel } from '../team.tsx';
import { itemInWords } from '../words.ts';
import { Candidates } from './file-task.tsx';
import { OwnFeedback } from './hand-back.tsx';
import { StudentHistory } from './history.tsx';

interface StudentProps {
  result: Result;
  item: string | undefined;
  /** Where the teacher came from, and what that is called. */
  back: string;
  backTo: string;
}

export function StudentPage({ result, item: named, back, backTo }: StudentProps) {
  const { all, groups } = useReview().desk;
  const student = idOf(result);
  const items = [ITEMS.total, ...partNames(result)];
  const item = items.find((each) => each === named) ?? ITEMS.total;
  const index = all.results.indexOf(result);
  const own = groups.filter(({ members }) => members.length > 1 && members.some((member) => member.index === index));
  const side = (
    <>
      <TeamPanel result={result} item={item} />
      <Panel>
        {named !== undefined && named !== item && (
          <p class="note warn">There is no case or check {quote(named)}, so this is the total.</p>
        )}
        <label class="field">
          <Key keys="i" />
          <span>Mark</span>
          <select data-key="i" value={item} onChange={(event) => markItem(student, event.currentTarget.value)}>
            {items.map((each) => (
              <option key={each} value={each}>
                {itemInWords(each)}
              </option>
            ))}
          </select>
        </label>
      </Panel>
      <Marking key={item} result={result} item={item} />
      {(lacksFile(result) || result.submission?.chosen) && <FileChoice result={result} />}
      <Deadline result={result} />
      <Panel>
        <ExcuseAll result={result} />
      </Panel>
      <OwnFeedback result={result} />
      {own.length > 0 && (
        <Panel title="Mistakes shared with others">
          {own.map((group) => (
            <a key={group.key} href={groupLink(group)}>
              {visible(group.heading)} ({group.members.length})
            </a>
          ))}
        </Panel>
      )}
    </>
  );
  return (
    <Workspace head={<StudentSteps results={all.results} result={result} back={back} backTo={backTo} />} side={side}>
      <StudentView result={result} />
      <Candidates result={result} />
      <StudentHistory result={result} />
    </Workspace>
  );
}

/** Opens this case or check in the panel. */
export function MarkButton({ result, name }: { result: Result; name: string }) {
  return (
    <Button class="icon" label={`Mark ${visible(name)}`} onPress={() => markItem(idOf(result), name)}>
      ✎
    </Button>
  );
}

function markItem(student: string, item: string): void {
  const here = routeOf(location.hash);
  const isHere = here.student === student;
  go(linkTo({ student, item, ...(isHere && here.only && { only: here.only }) }), { replace: isHere });
}
