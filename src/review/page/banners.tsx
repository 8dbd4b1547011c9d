// What has gone wrong, or needs a word from the teacher, whichever view they are in.

import { quote, visibleLines } from '../../base/text/visible.ts';
import { plural } from '../../base/text/words.ts';
import { nameOf } from '../../report/html/widgets.tsx';
import { type Edit, type Row, subjectId } from '../../results/decisions/entries.ts';
import { resultOf } from '../decide/desk.ts';
import { Button, useReview } from './controls.tsx';
import { itemInWords } from './marking.tsx';

const LISTED = 5;

export function Banners() {
  const { client, desk } = useReview();
  const { failures, isOffline } = client.status;
  const { problem, unpublished, overwritten } = desk.state;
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
  const inWords = (rows: readonly Row[]) =>
    rows.map(({ value, credit, comment }) => quote([value ?? credit, comment].filter(Boolean).join(' '))).join(', ') ||
    'nothing';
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
              {about(edit)}: you saved {inWords(edit.after)}, and {edit.sheet}.csv now has {inWords(edit.before)}
            </li>
          ))}
          {edits.length > LISTED && <li>and {edits.length - LISTED} more</li>}
        </ul>
      </div>
      <Button class="primary" keys="R" onPress={() => client.decide(`Putting back ${count}`, () => edits)}>
        Put mine back
      </Button>
      <Button onPress={() => client.ask('Keeping the files’ rows', { kind: 'edit', edits: accepted })}>
        Let them go
      </Button>
    </div>
  );
}
