import { useEffect, useRef, useState } from 'preact/hooks';
import { visible } from '../../base/text/visible.ts';
import { causeOf, UserError } from '../../base/user-error.ts';
import { NoteList } from '../../report/html/widgets.tsx';
import type { Result } from '../../results/types.ts';
import type { Checking } from '../checking.ts';
import type { Contents } from '../contents.ts';
import { Chooser } from './chooser.tsx';
import { Console, freeRun } from './console.tsx';
import { Report, Summary } from './report.tsx';
import { submissionOf, type Work } from './work.ts';

type State =
  | { kind: 'idle' }
  | { kind: 'busy' | 'problem'; text: string }
  | { kind: 'done'; result: Result; work: Work; checking: Checking };

// Each call of a case may wait out its own limit, which together can take minutes.
const LONG_CASE_MS = 5000;
const MAY_LOOP =
  'This is taking long, so look for a loop that never ends. You can wait for the report, or give a new version now.';

export function App({ contents, started }: { contents: Contents; started: Promise<Checking> }) {
  const { spec, leftOut, licences } = contents;
  const [state, setState] = useState<State>({ kind: 'idle' });
  const [ready, setReady] = useState<{ work: Work; checking: Checking; turn: number }>();
  const latest = useRef(0);
  useEffect(() => void started.catch(({ message }) => setState({ kind: 'problem', text: message })), []);

  async function check(given: Promise<Work>) {
    const turn = ++latest.current;
    // Newer work ends the check of the older at its next step.
    const show = (next: State) => {
      if (turn !== latest.current) throw new Error('There is newer work.');
      setState(next);
    };
    try {
      show({ kind: 'busy', text: 'Starting Python…' });
      const [work, checking] = await Promise.all([given, started]);
      show({ kind: 'busy', text: 'Reading your work…' });
      setReady({ work, checking, turn });
      const result = await checking.check(submissionOf(work), (testCase) => {
        const place = `${spec.cases.indexOf(testCase) + 1} of ${spec.cases.length}`;
        const running = { kind: 'busy', text: `Running case ${place}: ${testCase.name}` } as const;
        show(running);
        const lasting = { ...running, text: `${running.text}. ${MAY_LOOP}` };
        setTimeout(() => setState((now) => (now === running ? lasting : now)), LONG_CASE_MS);
      });
      show({ kind: 'done', result, work, checking });
    } catch (error) {
      const text = error instanceof UserError ? error.message : `The page could not check this: ${causeOf(error)}.`;
      if (turn === latest.current) setState({ kind: 'problem', text });
    }
  }

  const playable = freeRun(spec);
  return (
    <main>
      <header>
        <p class="kicker">Check your work</p>
        <h1>{visible(spec.name)}</h1>
        <p class="quiet">Your code runs in this page, and is sent nowhere. You still have to hand it in.</p>
      </header>
      <Chooser spec={spec} onWork={check} />
      <div role="status" id="status" data-state={state.kind}>
        {state.kind === 'busy' && <p class="note">{visible(state.text)}</p>}
        {state.kind === 'problem' && <p class="note warn">{visible(state.text)}</p>}
        {state.kind === 'done' && <Summary contents={contents} {...state} />}
      </div>
      <NoteList
        title="This page cannot check these, though they count in grading"
        notes={leftOut.map(({ name, why }) => `${name}: ${why}`)}
        tone="warn"
      />
      {ready && playable && <Console key={ready.turn} {...ready} testCase={playable} label="Run your program" />}
      {state.kind === 'done' && <Report contents={contents} {...state} />}
      <footer class="quiet">
        <p>
          This page has Python {PYTHON_VERSION}. If your course uses an older one, newer features may fail in grading.
        </p>
        <details>
          <summary>Licences</summary>
          <pre class="text">{licences}</pre>
        </details>
      </footer>
    </main>
  );
}

/** The build puts it in. */
declare const PYTHON_VERSION: string;
