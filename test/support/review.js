import { once } from 'node:events';
import { parse } from 'csv-parse/sync';
import { vi } from 'vitest';
import { DOUBLER, folder, grade, nim, read } from './nim.js';

/** Starts `nim review` for the length of a test. */
export async function review(context, cwd, args = []) {
  const server = nim(['review', '--no-open', ...args], { cwd });
  context.onTestFinished(async () => {
    server.kill('SIGKILL');
    await server;
  });
  const ended = server.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [printed] = await Promise.race([once(server.stdout, 'data'), ended]);
  const url = printed.toString().trim();
  const state = async () => (await fetch(`${url}state?since=0`)).json();
  const post = async (action, since) =>
    fetch(`${url}state?since=${since ?? (await state()).revision}`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(action),
    });
  return { stop: (signal) => server.kill(signal) && server, url, state, post };
}

/** Waits until an expectation holds. The reports follow a decision in their own time. */
export const soon = (check) => vi.waitFor(check, { timeout: 60_000 });

/** An edit of overrides.csv. Each row is given as its value and its comment. */
export function override(key, before, after) {
  const rows = (all) => all.map(([value, comment]) => ({ value, comment }));
  return { kind: 'edit', edits: [{ sheet: 'overrides', key, before: rows(before), after: rows(after) }] };
}

export const regrade = (cwd) => grade(cwd, ['--sandbox', 'none']);

/** A graded course: the doubler with a hidden case, and a check that is marked by hand. */
export async function course(files, spec = {}) {
  const hidden = { name: 'unseen', hidden: true, points: 2, input: [4321], expect: 'Number: 4321\nDouble: 8642\n' };
  const cwd = folder({
    'spec.yaml': {
      ...DOUBLER.spec,
      cases: [...DOUBLER.spec.cases, hidden],
      checks: [{ name: 'Design', manual: true, points: 5 }],
      ...spec,
    },
    ...files,
  });
  await regrade(cwd);
  return cwd;
}

export function driverOf(page) {
  const settled = () =>
    page.waitForFunction(
      () =>
        /^(?!Saving)/.test(document.querySelector('#saved')?.textContent ?? 'Saving') &&
        !document.querySelector('.working'),
    );
  return {
    /** A string in an array is typed. */
    async press(...keys) {
      await settled();
      for (const key of keys) await (Array.isArray(key) ? page.keyboard.type(key[0]) : page.keyboard.press(key));
      await settled();
    },
    heading: async () => (await page.locator('main :is(.kicker, h1)').allTextContents()).join(': '),
    score: () => page.locator('.score output').textContent(),
  };
}

export function totalsIn(cwd) {
  const rows = parse(read(cwd, 'nim-results/grades.csv'), { bom: true, columns: true });
  return Object.fromEntries(rows.map(({ name, score }) => [name, score]));
}
