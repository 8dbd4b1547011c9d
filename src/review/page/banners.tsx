// What has gone wrong, or needs a word from the teacher, whichever view they are in.

import { visibleLines } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { nameOf } from '../../report/html/widgets.tsx';
import { type Edit, subjectId } from '../../results/decisions/entries.ts';
import { resultOf } from '../decide/desk.ts';
import type { Unsaved } from './client.ts';
import { Button, useReview } from './controls.tsx';
import { itemInWords, rowsInWords } from './words.ts';

const LISTED = 5;

export function Banners() {
  const { client, desk } = useReview();
  const { failures, unsaved, isOffline } = client.status;
  const { problem, unpublished, overwritten } = desk.state;
  const saveLeft = async (left: Unsaved) => {
    client.drop(left);
    if (!(await left.save())) client.keep(left);
  };
  return (
    <div class="banners" role="alert">
      {isOffline && (
        <p class="banner bad">
          The server has stopped, so nothing more can be saved. All that was saved is safe. Run nim review again, and
          open its new address.
        </p>
      )}
      {failures.map((failure, index) => (
        <div key={index} class="banner bad">
          <p>
            <b>Not saved:</b> <a href={failure.link || '#'}>{failure.label}</a>. {visibleLines(failure.cause)}
          </p>
          <Button keys={index === 0 ? 'X' : undefined} onPress={() => client.dismiss(failure)}>
            Close
          </Button>
        </div>
      ))}
      {unsaved.map((each, index) => (
        <div key={index} class="banner warn">
          <p>
            <b>Typed, but not saved:</b> <a href={each.link || '#'}>{each.label}</a>: “
            {visibleLines(each.values.filter(Boolean).join(' '))}”
          </p>
          <Button class="primary" keys={index === 0 ? 'S' : undefined} onPress={() => saveLeft(each)}>
            Save it
          </Button>
          <Button keys={index === 0 ? 'D' : undefined} onPress={() => client.drop(each)}>
            Discard it
          </Button>
        </div>
      ))}
      {problem && <p class="banner bad">{`Nothing can be saved until this is fixed.\n${visibleLines(problem)}`}</p>}
      {!problem && unpublished && (
        <p class="banner warn">Your decisions are saved, and the reports will follow. {visibleLines(unpublished)}</p>
      )}
      {!problem && overwritten.length > 0 && <Overwritten edits={overwritten} />}
    </div>
  );
}

function Overwritten({ edits }: { edits: readonly Edit[] }) {
  const { client, desk } = useReview();
  const about = ({ sheet, key }: Edit) => {
    const result = resultOf(desk, key[0] ?? '');
    if (sheet === 'mistakes') return 'A mistake';
    return key.map((each, index) => (result && index === 0 ? nameOf(result) : itemInWords(each))).join(', ');
  };
  const count = plural(edits.length, 'decision');
  const accepted = edits.map((edit) => ({ ...edit, after: edit.before }));
  return (
    <div class="banner warn">
      <div>
        <b>{count} made here changed in the files.</b> A spreadsheet may have saved an older copy.
        <ul>
          {edits.slice(0, LISTED).map((edit) => (
            <li key={subjectId(edit)}>
              {about(edit)}: you saved {rowsInWords(edit.after)}, and {edit.sheet}.csv now has{' '}
              {rowsInWords(edit.before)}
            </li>
          ))}
          {edits.length > LISTED && <li>and {edits.length - LISTED} more</li>}
        </ul>
      </div>
      <Button class="primary" keys="R" onPress={() => client.decide(`Putting back ${count}`, () => edits)}>
        Put mine back
      </Button>
      <Button onPress={() => client.decide(`Letting ${count} go`, () => accepted)}>Let them go</Button>
    </div>
  );
}
