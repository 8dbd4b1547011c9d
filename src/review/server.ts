// The review page's server. It listens on loopback, and answers only under a secret path, to its own host and origin:
// so neither another user of the machine, nor a web page in the teacher's browser, can read or change a grade.

import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { attempt } from '../base/attempt.ts';
import { causeOf, codeOf, UserError } from '../base/user-error.ts';
import { packClass } from '../report/html/class-data.ts';
import { feedbackPages, pageStart, readAsset, scriptPolicy } from '../report/html/pages.tsx';
import { shownBytes } from '../report/html/shown-files.ts';
import { mediaTypeOf } from '../report/html/student/shown-kinds.ts';
import { idOf } from '../results/class.ts';
import { CHANGES } from '../results/decisions/about.ts';
import { COLUMNS, SHEET_NAMES } from '../results/decisions/entries.ts';
import type { Marker } from './marker.ts';
import type { Action, Claiming, ExportRequest } from './protocol.ts';
import { Site } from './site.ts';

interface ReviewServer {
  url: string;
  /** Leads to `url` once. Other users can read a browser's command line, so the secret stays out of that. */
  launchUrl(): string;
  /** Gives the reason, if the reports could not be brought up to date. */
  close(): Promise<string | undefined>;
}

interface Reply {
  status?: number;
  headers?: Record<string, string>;
  type?: string;
  body: string | Buffer | Iterable<string>;
}

// Room for the largest gradebook, in base64.
const MAX_REQUEST_BYTES = 44 * 2 ** 20;
const JSON_TYPE = 'application/json';
const NOT_FOUND = { status: 404, body: 'There is no such page.' };
const HEADERS = {
  'Cache-Control': 'no-store',
  // What a student's program left is inert even in a tab of its own.
  'Content-Security-Policy': "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

const texts = (names: readonly string[]) =>
  Object.fromEntries(names.map((name) => [name, z.string().max(100_000).optional()]));
const about = z.object({ ...texts([...CHANGES, 'via']), settles: z.array(z.string()).optional() });
const rows = z.array(z.object({ ...texts([...COLUMNS, 'by']), about: about.optional() }));
const sheet = z.enum(SHEET_NAMES);
const ACTION: z.ZodType<Action> = z.union([
  z.object({
    kind: z.literal('edit'),
    edits: z.array(z.object({ sheet, key: z.array(z.string()), before: rows, after: rows })),
    ...texts(['label', 'link', 'undoes']),
  }),
  z.object({ kind: z.literal('regrade'), student: z.string() }),
  z.object({ kind: z.literal('names'), hidden: z.boolean() }),
]);
const CLAIMING: z.ZodType<Claiming> = z.object({ tab: z.uuid(), students: z.array(z.string()).optional() });
const EXPORT: z.ZodType<ExportRequest> = z.union([
  z.object({
    kind: z.literal('gradebook'),
    file: z.object({ name: z.string(), base64: z.string() }),
    column: z.string().optional(),
    scale: z.boolean().optional(),
    wholeCourse: z.boolean().optional(),
  }),
  z.object({ kind: z.literal('feedback'), only: z.string().optional(), asPage: z.boolean().optional() }),
]);

/** With port 0, the system picks a free one. Each decision is recorded as `author`'s. */
export async function serveReview(
  folder: string,
  port: number,
  author: string,
  section?: string,
): Promise<ReviewServer> {
  const site = await Site.open(folder, author, section);
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((cause) => {
    const why = codeOf(cause) === 'EADDRINUSE' ? 'it is in use' : causeOf(cause);
    throw new UserError(`Cannot listen on port ${port}: ${why}. Choose another, or leave out --port.`, { cause });
  });
  const origin = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const secret = newSecret();
  let ticket: string | undefined;

  const answer = async (request: IncomingMessage): Promise<Reply> => {
    if (!isOwn(request, origin)) return { status: 403, body: 'Only the review page itself is answered.' };
    const url = new URL(request.url ?? '', origin);
    const [, first = '', ...path] = url.pathname.split('/');
    const isTicket = ticket !== undefined && isSame(first, ticket);
    if (isTicket) ticket = undefined;
    else if (!isSame(first, secret)) return { status: 403, body: 'Open the whole address that `nim review` printed.' };
    if (isTicket || path.length === 0) return { status: 303, headers: { Location: `/${secret}/` }, body: '' };
    const { marker, rest } = await site.find(path);
    if (!marker) return rest.join('/') === '' ? html((await site.coursePage()) ?? '') : NOT_FOUND;
    if (rest.length === 0) return { status: 303, headers: { Location: `${url.pathname}/` }, body: '' };
    return route(marker, request, rest.join('/'), Number(url.searchParams.get('since'))).catch((error) =>
      failure(error, marker.veil?.hide(causeOf(error))),
    );
  };
  server.on('request', async (request, response) => {
    await send(response, await answer(request).catch(failure));
  });
  return {
    url: `${origin.href}${secret}/`,
    launchUrl() {
      ticket = newSecret();
      return origin.href + ticket;
    },
    async close() {
      server.close();
      server.closeAllConnections();
      return site.close();
    },
  };
}

async function route(marker: Marker, request: IncomingMessage, path: string, since: number): Promise<Reply> {
  const { session } = marker;
  const state = () => ({ type: JSON_TYPE, body: JSON.stringify(marker.stateSince(since) ?? null) });
  if (request.method === 'POST' && path === 'state') {
    const action = await bodyOf(request, ACTION);
    if (!action) return { status: 400, body: 'That is not a decision.' };
    await marker.act(action, since);
    return state();
  }
  if (request.method === 'POST' && path === 'export') {
    const wanted = await bodyOf(request, EXPORT);
    if (!wanted) return { status: 400, body: 'That is no export, or its gradebook is over the limit of 32 MB.' };
    return { type: JSON_TYPE, body: JSON.stringify(await marker.handBack(wanted)) };
  }
  if (request.method === 'POST' && path === 'claim') {
    const claiming = await bodyOf(request, CLAIMING);
    if (!claiming) return { status: 400, body: 'That is not a claim.' };
    return { type: JSON_TYPE, body: JSON.stringify(await marker.claim(claiming)) };
  }
  if (request.method !== 'GET') return { status: 405, body: 'That method is not served.' };
  const type = mediaTypeOf(path);
  const bytes = shownBytes(session.folder, path);
  if (type && bytes) return { type, headers: { 'Content-Disposition': 'attachment' }, body: bytes };

  await session.refresh();
  if (path === 'state') return state();
  if (path === 'class') return { type: JSON_TYPE, body: packClass(marker.classData()) };
  if (path === 'feedback') return feedbackOf(marker, new URLSearchParams(request.url?.split('?')[1]).get('student'));
  if (path !== '') return NOT_FOUND;
  const script = readAsset('review.js');
  const allowed = `img-src 'self' data:; connect-src 'self'; ${scriptPolicy(script)}`;
  const start = pageStart(`${session.results.specs[0]?.name}: review`, readAsset('review.css'), allowed);
  return html(`${start}<div id="root"></div><script>${script}</script></body></html>\n`);
}

/** For a page that has a policy of its own. */
function html(body: string): Reply {
  return { type: 'text/html; charset=utf-8', headers: { 'Content-Security-Policy': "frame-ancestors 'none'" }, body };
}

function failure(error: unknown, body = causeOf(error)): Reply {
  return { status: error instanceof UserError ? 409 : 500, body };
}

/** Just as the student gets it, but for names that are hidden. */
function feedbackOf({ session: { results, folder }, veil }: Marker, id: string | null): Reply {
  const result = results.results.find((each) => (veil?.standIn(idOf(each)) ?? idOf(each)) === id);
  if (!result) return { status: 404, body: 'There is no such student in this class.' };
  return {
    type: 'text/html; charset=utf-8',
    headers: { 'Content-Security-Policy': `${HEADERS['Content-Security-Policy']}; img-src data:` },
    body: feedbackPages(results, folder)(veil?.hide(result) ?? result),
  };
}

/** A name that an attacker has pointed at this machine shows in Host. Another site's request shows in the other two. */
function isOwn({ headers }: IncomingMessage, own: URL): boolean {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': use } = headers;
  const isOwnHost = [own.host, own.host.replace(own.hostname, 'localhost')].includes(host);
  return isOwnHost && origin === `http://${host}` && (site === 'none' || site === 'same-origin' || use === 'document');
}

async function bodyOf<Body>(request: IncomingMessage, shape: z.ZodType<Body>): Promise<Body | undefined> {
  // A form on another site cannot send this type.
  const isJson = request.headers['content-type']?.startsWith(JSON_TYPE);
  if (!isJson || !(Number(request.headers['content-length']) <= MAX_REQUEST_BYTES)) return undefined;
  const text = Buffer.concat(await request.toArray()).toString();
  return shape.safeParse(attempt(() => JSON.parse(text))).data;
}

async function send(response: ServerResponse, reply: Reply): Promise<void> {
  const { status = 200, headers, type = 'text/plain; charset=utf-8', body } = reply;
  response.writeHead(status, { ...HEADERS, 'Content-Type': type, ...headers });
  // A tab that is closed halfway is no failure.
  await pipeline(Readable.from(body), response).catch(() => response.destroy());
}

function newSecret(): string {
  return randomBytes(16).toString('hex');
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}
