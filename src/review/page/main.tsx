// The script of the review page.
import { render } from 'preact';
import { App } from './app.tsx';
import { Client, OFFLINE } from './client.ts';

const root = document.getElementById('root') ?? document.body;
// Never at once: a field that is taken away saves as it goes, in the middle of a drawing.
const client: Client = new Client(() => queueMicrotask(draw));

function draw(): void {
  const { desk, status } = client;
  const waiting = status.isOffline ? OFFLINE : 'Loading the class…';
  render(desk ? <App client={client} desk={desk} /> : <main class="quiet">{waiting}</main>, root);
}
