// Plots and other files that a run left, beside the reference's. An image is only ever drawn by <img>, where the
// scripts of an SVG do not run.

import { visible, visibleLines } from '../../../base/text/visible.ts';
import type { ShownFile } from '../../../results/types.ts';
import { usePage } from '../context.ts';
import { shownKind } from './shown-kinds.ts';

export function ShownFiles({ expected, actual }: { expected: readonly ShownFile[]; actual: readonly ShownFile[] }) {
  const names = new Set([...expected, ...actual].map(({ name }) => name));
  const side = (title: string, files: readonly ShownFile[], name: string) => (
    <figure>
      <figcaption>
        <b>{title}</b> {visible(name)}
      </figcaption>
      <Shown shown={files.find((each) => each.name === name) ?? { name, problem: 'is not there' }} />
    </figure>
  );
  return [...names].map((name) => (
    <div key={name} class="shown">
      {expected.length > 0 && side('Expected', expected, name)}
      {side('Actual', actual, name)}
    </div>
  ));
}

function Shown({ shown }: { shown: ShownFile }) {
  const { reader, imageUrl, textOf } = usePage();
  const absent = (problem: string) => <p class="quiet">{visible(`${shown.name} ${problem}.`)}</p>;
  if ('problem' in shown) return absent(shown.problem);
  const { name, file } = shown;
  const kind = shownKind(file);
  const url = kind === 'image' && imageUrl(file);
  const text = kind === 'text' ? textOf(file) : undefined;
  if (url) return <img src={url} alt={visible(name)} />;
  if (text !== undefined) return <div class="text">{visibleLines(text.replaceAll('\r\n', '\n'))}</div>;
  if (kind !== 'download') return absent('is no longer in the output folder');
  if (reader === 'student') return absent('is neither an image nor text, so it is not shown');
  // The name keeps our extension, so that a double click does not open it as a page or a program.
  return (
    <p>
      <a href={file} download={`${name.replace(/[^\w.-]/g, '_')}.bin`}>
        Download
      </a>{' '}
      <span class="quiet">It is neither an image nor text.</span>
    </p>
  );
}
