// The script of the review page.
import { render } from 'preact';
import { App } from './app.tsx';
import { Client, OFFLINE } from './client.ts';

const root = document.getElementById('root') ?? document.body;
const client: Client = new Client(draw);
let isDrawing = false;

function draw(): void {
  // A field that is taken away saves as it goes, in the middle of the drawing.
  if (isDrawing) {
    queueMicrotask(draw);
    return;
  }
  isDrawing = true;
  const { desk, status } = client;
  const waiting = status.isOffline ? OFFLINE : 'Loading the class…';
  render(desk ? <App client={client} desk={desk} /> : <main class="quiet">{waiting}</main>, root);
  isDrawing = false;
}
