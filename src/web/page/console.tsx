// The student's program at its prompts. Each of a case's inputs is offered in turn, and may be changed.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { endOf, linesOf, type Typed, typedByLine } from '../../base/text/transcript.ts';
import { visible } from '../../base/text/visible.ts';
import { spoken } from '../../report/html/student/dialogue.tsx';
import type { Ending } from '../../run/types.ts';
import type { Case, Spec } from '../../spec/types.ts';
import type { Checking } from '../checking.ts';
import { submissionOf, type Work } from './work.ts';

interface ConsoleProps {
  checking: Checking;
  work: Work;
  testCase: Case;
  label: string;
}

interface Session {
  transcript: string;
  typed: Typed[];
  status: string;
  /** Set while the program waits. Undefined ends its input. */
  answer?: ((text: string | undefined) => void) | undefined;
  isOver?: boolean;
}

const MAX_LINES = 500;

/** The first dialogue, for its files and arguments, with nothing to type. Undefined where no case runs a program. */
export function freeRun({ cases }: Spec): Case | undefined {
  const dialogues = cases.filter(({ kind }) => kind === 'dialogue');
  const first = dialogues.find(({ run }) => !run) ?? dialogues[0];
  return first && { ...first, input: [], seed: undefined };
}

export function Console({ checking, work, testCase, label }: ConsoleProps) {
  const [session, setSession] = useState<Session>();
  const latest = useRef(0);
  const [field, screen, button] = [
    useRef<HTMLInputElement>(null),
    useRef<HTMLDivElement>(null),
    useRef<HTMLButtonElement>(null),
  ];
  const offered = session && testCase.input[session.typed.length];

  useLayoutEffect(() => {
    screen.current?.scrollTo(0, screen.current.scrollHeight);
    if (session?.isOver) button.current?.focus();
    if (!session?.answer || !field.current) return;
    field.current.value = offered ?? '';
    field.current.focus();
    field.current.select();
  }, [session]);

  async function start() {
    const turn = ++latest.current;
    const show = (next: Session) => turn === latest.current && setSession(next);
    const typed: Typed[] = [];
    show({ transcript: '', typed, status: 'Running…' });
    const next = (index: number, transcriptNow: () => string) =>
      new Promise<string | undefined>((resolve) => {
        const transcript = transcriptNow();
        const answer = (text: string | undefined) => {
          if (text !== undefined) typed.push({ ...endOf(transcript), text });
          show({ transcript: transcript + (text ?? ''), typed, status: 'Running…' });
          resolve(text);
        };
        show({ transcript, typed, answer, status: waitingInWords(index, testCase.input.length) });
      });
    const { run, lacked } = await checking.play(submissionOf(work), testCase, { next });
    const limit = lacked && `This page may not run your program as it should. ${lacked}`;
    const status = 'verdict' in run ? run.message : (limit ?? endingInWords(run.ending));
    show({ transcript: run.transcript, typed: run.typed, status: status ?? '', isOver: true });
  }

  const typed = typedByLine(session?.typed ?? []);
  const lines = linesOf(session?.transcript ?? '').map((text, index) => [spoken(text, typed.get(index + 1)), '\n']);
  const send = () => session?.answer?.(field.current?.value ?? '');
  return (
    <div class="console">
      <button type="button" class="action" ref={button} onClick={start}>
        {session ? 'Start again' : label}
      </button>
      {session && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, which a keyboard must be able to do. */}
          <div class="terminal" role="log" aria-label="Your program’s output" tabIndex={0} ref={screen}>
            <div class="text">{lines.slice(-MAX_LINES)}</div>
          </div>
          <p role="status">{visible(session.status)}</p>
          {!session.isOver && (
            <div class="typing">
              <input
                ref={field}
                class="text"
                aria-label="Your program’s input"
                autocomplete="off"
                autocapitalize="off"
                spellcheck={false}
                onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && send()}
              />
              <button type="button" class="action" onClick={send}>
                Enter
              </button>
              <button type="button" class="link" onClick={() => session.answer?.(undefined)}>
                End the input
              </button>
            </div>
          )}
        </>
      )}
    </div>
  );
}

function waitingInWords(index: number, count: number): string {
  if (index < count) return `Input ${index + 1} of ${count} is ready. Press Enter to type it, or change it first.`;
  return `Your program waits for input.${count > 0 ? ' The case has no more to give.' : ''}`;
}

function endingInWords(ending: Ending): string {
  switch (ending.kind) {
    case 'exited':
      return ending.status === 0 ? 'Your program has ended.' : `Your program ended with exit status ${ending.status}.`;
    case 'waiting':
      return 'Your program still waits, after the end of its input.';
    case 'error':
      return ending.reason;
    default:
      return `Your program was stopped (${ending.kind}). Look for a loop that never ends.`;
  }
}
