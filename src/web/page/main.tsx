// The script of check.html.
import { render } from 'preact';
import { App } from './app.tsx';
import { startChecking, unpackContents } from './start.ts';

unpackContents().then((contents) => {
  const root = document.getElementById('root') ?? document.body;
  root.replaceChildren();
  render(<App contents={contents} started={startChecking(contents)} />, root);
});
