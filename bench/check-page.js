// check.html in Chromium, from the disk: the time from opening it to the first result, and that of each further case.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execaSync } from 'execa';
import { checkFiles } from '../test/support/check-page.js';
import { launchBrowser } from './page.js';
import { report, write } from './support.js';

const FURTHER = 10;
const WORK = {
  'lab.py': 'def double(n):\n    return 2 * n\n\nif __name__ == "__main__":\n    print(double(int(input("n? "))))\n',
};
const TESTS =
  'import unittest, lab\nclass T(unittest.TestCase):\n    def test_it(self): self.assertEqual(lab.double(2), 4)\n';
const KINDS = {
  dialogue: { input: [2], expect: 'n? 2\n4\n' },
  calls: { calls: '>>> double(2)\n=> 4\n' },
  unittest: { unittest: 'test_lab.py' },
};

export async function checkPage() {
  for (const [kind, testCase] of Object.entries(KINDS)) {
    const cases = Array.from({ length: 1 + FURTHER }, (_, index) => ({ name: `case ${index}`, ...testCase }));
    const spec = { submission: { files: ['lab.py'], run: 'python3 lab.py' }, cases };
    const folder = write(`check-${kind}`, { 'spec.yaml': JSON.stringify(spec), 'test_lab.py': TESTS });
    const file = join(folder, 'check.html');
    execaSync(process.execPath, ['bin/nim.js', 'export', 'page', join(folder, 'spec.yaml'), '--out', file]);
    const browser = await launchBrowser();
    const tab = await browser.newPage();
    const session = await browser.newBrowserCDPSession();
    const cpuSeconds = async () =>
      (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    const marks = [];
    await tab.exposeFunction('mark', (ms) => marks.push(cpuSeconds().then((cpu) => [ms / 1000, cpu])));
    // The first case has its result when the second begins.
    await tab.addInitScript(() => {
      const awaited = ['case 2 of', 'cases passed'];
      new MutationObserver(() => {
        if (!document.getElementById('status')?.textContent.includes(awaited[0])) return;
        awaited.shift();
        window.mark(performance.now());
      }).observe(document, { subtree: true, childList: true, characterData: true });
    });
    const before = [0, await cpuSeconds()];
    await tab.goto(pathToFileURL(file).href);
    const { status } = await checkFiles(tab, WORK);
    if (!status.startsWith(`${cases.length} of`)) throw new Error(status);
    const [atFirst, atLast] = await Promise.all(marks);
    await browser.close();
    const between = (from, to, count) => {
      const [wall, cpu] = to.map((each, index) => ((each - from[index]) / count).toFixed(2));
      return `${wall} s (${cpu} s of CPU)`;
    };
    const [first, further] = [between(before, atFirst, 1), between(atFirst, atLast, FURTHER)];
    const size = (statSync(file).size / 1e6).toFixed(1);
    report(`check.html, ${kind}`, `${size} MB, first result ${first}, each further case ${further}`);
  }
}
