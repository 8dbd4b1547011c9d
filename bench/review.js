// `nim review` for 2,000 students, in Chromium. A decision is timed from its key to the frame that says "Saved".
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { LAYOUTS } from '../test/support/downloads.js';
import { launchBrowser } from './page.js';
import { BIN, grade, median, report, seconds, students, write } from './support.js';

const STUDENTS = 2000;
const TARGET_MS = 200;

export async function review() {
  const out = await halfMarkedClass();
  const server = execa(process.execPath, [BIN, 'review', out, '--no-open'], { reject: false });
  const [url] = await once(server.stdout, 'data');
  const browser = await launchBrowser();
  const tab = await browser.newPage();
  const opening = await seconds(async () => {
    await tab.goto(`${url.toString().trim()}#task=manual/Design/s${STUDENTS / 2}`);
    await tab.locator('output').waitFor({ timeout: 0 });
  });
  report('review for 2,000: open', `${opening.toFixed(1)} s`);

  // The rows are new to the folder, so every report is written once before the first decision.
  while (!existsSync(join(out, `feedback/s${STUDENTS - 1}.html`))) await sleep(100);

  const devtools = await tab.context().newCDPSession(tab);
  await devtools.send('Performance.enable');
  // Of the server's and the page's main threads. Unlike the clock, it says something on a busy machine.
  const cpuMs = async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    const serverNs = Number.parseInt(readFileSync(`/proc/${server.pid}/schedstat`, 'utf8'), 10);
    return serverNs / 1e6 + 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  const timeOf = async (key) => {
    await tab.evaluate(watchNextDecision);
    const before = await cpuMs();
    await tab.keyboard.press(key);
    const ms = await tab.evaluate(() => globalThis.decisionMs);
    return { ms, cpu: (await cpuMs()) - before };
  };
  const measure = async (work, rounds, decide) => {
    const decisions = [];
    for (let round = 0; round < rounds; round++) {
      // The reports of the last decision are being written meanwhile, at a different stage each time.
      await sleep(100 * (round % 10));
      decisions.push(await decide(round));
    }
    const times = decisions.map(({ ms }) => Math.round(ms));
    const cpu = Math.round(median(decisions.map((each) => each.cpu)));
    const figure = `${median(times)} ms (${Math.min(...times)} to ${Math.max(...times)}), ${cpu} ms of CPU`;
    report(`review: ${work}`, figure, `${TARGET_MS} ms`, median(times) < TARGET_MS);
  };
  await measure('a deduction', 30, async () => {
    await tab.keyboard.press('j');
    return timeOf('1');
  });
  await tab.keyboard.press('m');
  await measure(`credit for ${await tab.locator('.rail small').first().textContent()} at once`, 10, async (round) => {
    await tab.keyboard.press(`${1 + (round % 4)}`);
    return timeOf('Enter');
  });
  await browser.close();
  server.kill('SIGINT');
  await server;
}

/** Runs in the page. */
function watchNextDecision() {
  const status = document.querySelector('#saved');
  globalThis.decisionMs = new Promise((resolve) => {
    const watch = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        if (!status.textContent.startsWith('Saved')) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(status, { childList: true, characterData: true, subtree: true });
    };
    addEventListener('keydown', watch, { once: true, capture: true });
  });
}

/** Seven real results, repeated, with a manual check on which half of the class has three rows each. */
async function halfMarkedClass() {
  const { out } = await grade(write('review', LAYOUTS.plain(students(7), 'proj02.py')), '--sandbox', 'none');
  const file = join(out, '.nim/outcomes.json');
  const all = JSON.parse(readFileSync(file, 'utf8'));
  all.spec.rubric.checks.push({ name: 'Design', points: 5, penalty: 0, manual: true });
  all.parts.push({ name: 'Design', version: 'design' });
  all.students = Array.from({ length: STUDENTS }, (_, index) => {
    const model = all.students[index % all.students.length];
    const submission = { id: `s${index}`, name: `Student ${index}`, late: false, hash: `${index}` };
    return { ...model, submission, checks: [...model.checks, { name: 'Design', state: 'manual', findings: [] }] };
  });
  writeFileSync(file, JSON.stringify(all));
  const marks = (index) => (index < STUDENTS / 2 ? ['100%,', '-1,No docstring', '-2,Repeats itself'] : [',']);
  const rows = all.students.flatMap((_, index) => marks(index).map((cells) => `s${index},Design,${cells}\n`));
  writeFileSync(join(out, 'overrides.csv'), `student,item,value,comment\n${rows.join('')}`);
  writeFileSync(join(out, 'deductions.csv'), 'item,value,comment\nDesign,-1,No docstring\nDesign,-2,Repeats itself\n');
  return out;
}
