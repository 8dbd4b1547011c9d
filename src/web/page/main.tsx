// The script of check.html.
import { render } from 'preact';
import { causeOf, UserError } from '../../base/user-error.ts';
import { App } from './app.tsx';
import { startChecking, unpackContents } from './start.ts';

unpackContents().then((contents) => {
  const root = document.getElementById('root') ?? document.body;
  root.replaceChildren();
  const started = startChecking(contents).catch((error) => {
    const fix = 'Open the page in an up-to-date Chrome, Edge or Firefox.';
    throw new UserError(`Python does not start in this browser (${causeOf(error)}). ${fix}`);
  });
  render(<App contents={contents} started={started} />, root);
});
