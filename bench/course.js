// A course of 600 students, ten assignments and three markers, from its downloads to one gradebook, as the teachers' guide has it.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { zip } from '../test/support/downloads.js';
import { launchBrowser } from './page.js';
import { BIN, ENV, JOBS, report, seconds, write } from './support.js';

const SIZE = Number(process.env.SIZE ?? 600);
const LABS = Array.from({ length: 10 }, (_, index) => index + 1);
const MARKERS = ['A', 'B', 'C'];
const SLIP_DAYS = 3;
const IDS = Array.from({ length: SIZE }, (_, index) => index);
const INPUTS = [0, 3, 12, 40];

const dayOf = (lab, daysLate = 0) => new Date(Date.UTC(2026, 0, 5 + 7 * lab + daysLate)).toISOString().slice(0, 10);
const handsIn = (id, lab) => id % 50 !== 0 || lab < 6;
const daysLate = (id, lab) => ((id + 3 * lab) % 11 === 0 ? 1 + (id % 4) : 0);
const isWrong = (id, lab) => (id * lab) % 7 === 1;
const markOf = (id, lab) => (id + lab) % 3;

export async function course() {
  const cwd = write('course', await courseFiles());
  const nim = (...args) => execa(process.execPath, [BIN, ...args], { cwd, env: ENV, extendEnv: false, reject: false });
  const grade = () => seconds(() => nim('grade', 'course.yaml', '--jobs', `${JOBS}`));
  const first = await grade();
  report(`a course of ${SIZE} × ${LABS.length}, graded`, `${first.toFixed(0)} s`);
  const again = await grade();
  report(
    'graded again, with nothing changed',
    `${again.toFixed(1)} s, ${(again / first).toFixed(3)} ×`,
    '0.1 ×',
    again < first / 10,
  );

  const browser = await launchBrowser();
  const tab = await browser.newPage();
  const open = async (name, url) => {
    const taken = await seconds(async () => {
      await tab.goto(url);
      await tab.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    });
    report(name, `${taken.toFixed(2)} s`, '2 s', taken < 2 && (await tab.locator('tr').count()) > SIZE);
  };
  await open("the course's index.html", pathToFileURL(join(cwd, 'nim-results/index.html')).href);
  const server = nim('review', '--no-open');
  for await (const url of server.iterable({ preserveNewlines: false })) {
    await open('the same in nim review', url);
    server.kill('SIGINT');
  }
  await browser.close();

  for (const [section, marker] of MARKERS.entries()) {
    cpSync(join(cwd, 'nim-results'), join(cwd, marker), { recursive: true });
    for (const lab of LABS) {
      const own = IDS.filter((id) => id % MARKERS.length === section && handsIn(id, lab));
      const rows = own.map((id) => `s${id},Design,${markOf(id, lab)},,${marker}\n`);
      writeFileSync(join(cwd, marker, `Lab ${lab}/overrides.csv`), `student,item,value,comment,by\n${rows.join('')}`);
    }
  }
  report('three copies merged', `${(await seconds(() => nim('merge', 'nim-results', ...MARKERS))).toFixed(1)} s`);
  const exporting = await seconds(() => nim('export', 'gradebook', 'gradebook.csv'));
  const filled = parse(readFileSync(join(cwd, 'gradebook-filled.csv')), { from: 2 });
  const isRight = filled.length === SIZE && filled.every((row, id) => `${row.slice(5)}` === `${gradesOf(id)}`);
  report('one gradebook exported', `${exporting.toFixed(1)} s`, 'every grade as worked out apart', isRight);
}

function gradesOf(id) {
  let left = SLIP_DAYS;
  return LABS.map((lab) => {
    if (!handsIn(id, lab)) return '';
    const spent = Math.min(left, daysLate(id, lab));
    left -= spent;
    const earned = (isWrong(id, lab) ? 2 : 8) + markOf(id, lab);
    return Math.round(earned * (10 - daysLate(id, lab) + spent) * 10) / 100;
  });
}

async function courseFiles() {
  const source = (factor, id) =>
    `# Variant ${id}\nnumber = int(input("Number? "))\nprint("That makes", number * ${factor})\n`;
  const columns = LABS.map((lab) => `Lab ${lab} [Total Pts: 10 Score] |${lab}`);
  const rows = IDS.map((id) => `${id},Student,s${id},,${MARKERS[id % MARKERS.length]}${','.repeat(LABS.length)}\n`);
  const files = {
    'gradebook.csv': `Last Name,First Name,Username,Student ID,Section,${columns}\n${rows.join('')}`,
    'course.yaml': stringify({
      course: 'Generated',
      roster: 'gradebook.csv',
      'slip-days': SLIP_DAYS,
      late: { zone: 'America/New_York', penalty: '10%', per: 'day' },
      assignments: LABS.map((lab) => ({ spec: `lab${lab}/spec.yaml`, submissions: `lab${lab}.zip`, due: dayOf(lab) })),
    }),
  };
  for (const lab of LABS) {
    files[`lab${lab}/solution.py`] = source(lab, 'reference');
    files[`lab${lab}/spec.yaml`] = stringify({
      name: `Lab ${lab}`,
      solution: 'solution.py',
      submission: { files: ['main.py'], run: 'python3 main.py' },
      cases: INPUTS.map((n) => ({
        name: `${n}`,
        points: 2,
        input: [n],
        expect: `Number? ${n}\nThat makes ${n * lab}\n`,
      })),
      checks: [{ name: 'Design', points: 2, manual: true }],
    });
    const work = IDS.filter((id) => handsIn(id, lab)).map((id) => [
      `Lab_s${id}_attempt_${dayOf(lab, daysLate(id, lab))}-12-00-00_main.py`,
      source(isWrong(id, lab) ? lab + 1 : lab, id),
    ]);
    files[`lab${lab}.zip`] = await zip(Object.fromEntries(work));
  }
  return files;
}
