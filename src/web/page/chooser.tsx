import { useEffect, useState } from 'preact/hooks';
import { visible } from '../../base/text/visible.ts';
import { listOf } from '../../base/text/words.ts';
import type { Spec } from '../../spec/types.ts';
import { chosenFiles, droppedFiles } from './folders.ts';
import { pasteNames, readWork, type Work } from './work.ts';

/** Takes files, from a dialog or dropped anywhere on the page, or pasted code. */
export function Chooser({ spec, onWork }: { spec: Spec; onWork(work: Promise<Work>): void }) {
  const [isOver, setOver] = useState(false);
  const wanted = spec.submission?.files ?? [];
  const names = pasteNames(spec);

  useEffect(() => {
    const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') ?? false;
    document.ondragover = (event) => {
      setOver(hasFiles(event));
      if (hasFiles(event)) event.preventDefault();
    };
    document.ondragleave = () => setOver(false);
    document.ondrop = (event) => {
      setOver(false);
      if (!event.dataTransfer || !hasFiles(event)) return;
      event.preventDefault();
      onWork(droppedFiles(event.dataTransfer).then(readWork));
    };
  }, []);

  const choose = (input: HTMLInputElement) => {
    const files = chosenFiles(input.files ?? []);
    if (files.length > 0) onWork(readWork(files));
    // Otherwise the same file, once mended, would not count as a change.
    input.value = '';
  };
  const paste = (form: HTMLFormElement) => {
    const texts = [...new FormData(form)].filter(([, text]) => text !== '' || names.length === 1);
    onWork(readWork(texts.map(([name, text]) => [name, new File([String(text).replaceAll('\r\n', '\n')], name)])));
  };
  return (
    <section class={`chooser ${isOver ? 'over' : ''}`}>
      <p>
        Drop {wanted.length > 0 ? <b>{visible(listOf(wanted, 'and'))}</b> : 'your files or their folder'} here. After
        each change, drop {wanted.length === 1 ? 'it' : 'them'} again.
      </p>
      <label class="action">
        Choose files
        <input type="file" multiple onChange={({ currentTarget }) => choose(currentTarget)} />
      </label>{' '}
      <label class="action">
        Choose a folder
        <input type="file" {...{ webkitdirectory: true }} onChange={({ currentTarget }) => choose(currentTarget)} />
      </label>
      <details>
        <summary>Or paste your code</summary>
        <form>
          {names.map((name) => (
            <label key={name}>
              {visible(name)}
              <textarea name={name} class="text" rows={12} wrap="off" spellcheck={false} autocapitalize="off" />
            </label>
          ))}
          <button type="button" class="action" onClick={({ currentTarget: { form } }) => form && paste(form)}>
            Check this code
          </button>
        </form>
      </details>
    </section>
  );
}
