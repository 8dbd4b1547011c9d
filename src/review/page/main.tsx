// The script of the review page.
import { render } from 'preact';
import { App } from './app.tsx';
import { Client, OFFLINE } from './client.ts';

const root = document.getElementById('root') ?? document.body;
const client: Client = new Client(() => {
  const { desk, status } = client;
  const waiting = status.isOffline ? OFFLINE : 'Loading the class…';
  render(desk ? <App client={client} desk={desk} /> : <main class="quiet">{waiting}</main>, root);
});
