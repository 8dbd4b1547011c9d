// A student's whole result, where anything can be changed.

import { visible } from '../../../base/text/visible.ts';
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
import { CLASS_LINK, groupLink } from '../links.ts';
import { itemInWords, Marking } from '../marking.tsx';
import { Deadline, ExcuseAll, FileChoice } from '../panels.tsx';
import { Candidates } from './file-task.tsx';

export function StudentPage({ result, item: named }: { result: Result; item: string | undefined }) {
  const { all, groups } = useReview().desk;
  const student = idOf(result);
  const items = [ITEMS.total, ...partNames(result)];
  const item = items.find((each) => each === named) ?? ITEMS.total;
  const index = all.results.indexOf(result);
  const own = groups.filter(({ members }) => members.length > 1 && members.some((member) => member.index === index));
  const side = (
    <>
      <Panel>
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
    <Workspace head={<StudentSteps results={all.results} result={result} back={CLASS_LINK} />} side={side}>
      <StudentView result={result} />
      <Candidates result={result} />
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
  const isHere = routeOf(location.hash).student === student;
  go(linkTo({ student, item }), { replace: isHere });
}
