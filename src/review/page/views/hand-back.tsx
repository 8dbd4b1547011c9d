// The exports: the gradebook, everyone's feedback, and one student's.

import { useLayoutEffect, useState } from 'preact/hooks';
import { visible, visibleLines } from '../../../base/text/visible.ts';
import { plural } from '../../../base/text/words.ts';
import { causeOf } from '../../../base/user-error.ts';
import { idOf } from '../../../results/class.ts';
import { awaitsTeacher } from '../../../results/state.ts';
import type { Result } from '../../../results/types.ts';
import type { Exported, ExportRequest, SentFile } from '../../protocol.ts';
import { Button, Panel, useReview } from '../controls.tsx';

const MAX_BYTES = 32 * 2 ** 20;

export function HandBackView() {
  const waiting = useReview().desk.all.results.filter(awaitsTeacher).length;
  return (
    <main class="end">
      <h1 tabIndex={-1}>Export</h1>
      {waiting > 0 && (
        <p class="note warn">{plural(waiting, 'student has', 'students have')} no total yet, and will be left out.</p>
      )}
      <HandBack />
    </main>
  );
}

export function HandBack() {
  const [gradebook, feedback] = [useExport(), useExport()];
  const fill = (file: File | undefined) =>
    file && gradebook.start(async () => ({ kind: 'gradebook', file: await sentFile(file) }));
  // A file that is dropped beside the box would otherwise take the page's place.
  useLayoutEffect(() => {
    const take = (event: DragEvent) => {
      event.preventDefault();
      if (event.type === 'drop') fill(event.dataTransfer?.files[0]);
    };
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, take);
    return () => {
      for (const type of ['dragover', 'drop'] as const) removeEventListener(type, take);
    };
  });
  return (
    <div class="card handback">
      <Panel title="Grades">
        <label class="drop">
          Drop the gradebook from your LMS here, to get it back filled in. From Moodle, use the grading worksheet.
          <input
            type="file"
            aria-label="Gradebook"
            onChange={({ currentTarget }) => {
              fill(currentTarget.files?.[0]);
              // So that the same file can be picked again.
              currentTarget.value = '';
            }}
          />
        </label>
        {gradebook.outcome}
      </Panel>
      <Panel title="Feedback">
        <Button onPress={() => feedback.start(async () => ({ kind: 'feedback' }))}>Export everyone’s feedback</Button>
        {feedback.outcome}
      </Panel>
    </div>
  );
}

export function OwnFeedback({ result }: { result: Result }) {
  const { start, outcome } = useExport();
  const only = idOf(result);
  return (
    <Panel title="Feedback">
      <a class="action" href={`feedback?${new URLSearchParams({ student: only })}`} target="_blank" rel="noopener">
        Open it as the student sees it
      </a>
      <Button onPress={() => start(async () => ({ kind: 'feedback', only, asPage: true }))}>Export the page</Button>
      <Button onPress={() => start(async () => ({ kind: 'feedback', only }))}>Export it for the LMS</Button>
      {outcome}
    </Panel>
  );
}

type Progress = 'working' | { failure: string } | (Exported & { request: ExportRequest });

function useExport() {
  const { client } = useReview();
  const [progress, setProgress] = useState<Progress>();
  const start = async (make: () => Promise<ExportRequest>) => {
    setProgress('working');
    try {
      const request = await make();
      const exported = await client.export(request);
      setProgress({ ...exported, request });
      if ('file' in exported && exported.file) download(exported.file);
    } catch (error) {
      setProgress({ failure: causeOf(error) });
    }
  };
  const outcome = () => {
    if (progress === undefined) return null;
    if (progress === 'working') return <p class="working">Exporting…</p>;
    if ('failure' in progress) return <p class="note bad">{visibleLines(progress.failure)}</p>;
    if ('report' in progress)
      return <p class={`note report ${progress.isWhole ? 'good' : 'warn'}`}>{progress.report}</p>;
    return (
      <>
        <p class="note warn">{visible(progress.question)}</p>
        {progress.choices.map(([label, choice]) => (
          <Button key={label} onPress={() => start(async () => ({ ...progress.request, ...choice }))}>
            {visible(label)}
          </Button>
        ))}
      </>
    );
  };
  return { start, outcome: <output class="exported">{outcome()}</output> };
}

function sentFile(file: File): Promise<SentFile> {
  return new Promise((resolve, reject) => {
    const refuse = (cause: string) =>
      reject(new Error(`Cannot read ${file.name}: ${cause}. Pick the gradebook’s CSV file.`));
    if (file.size > MAX_BYTES) return refuse('it is over the limit of 32 MB');
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: `${reader.result}`.split(',')[1] ?? '' });
    reader.onerror = () => refuse('it is a folder, or has been moved');
    reader.readAsDataURL(file);
  });
}

function download({ name, base64 }: SentFile): void {
  const bytes = Uint8Array.from(atob(base64), (each) => each.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
