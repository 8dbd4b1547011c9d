import { userInfo } from 'node:os';
import { execa } from 'execa';
import { attempt } from '../../base/attempt.ts';
import { cmdWord } from '../../base/command.ts';
import { serveReview } from '../../review/server.ts';
import { DEFAULT_OUT, resultsFolder } from '../../store/out-folder.ts';
import type { Define } from '../invocation.ts';
import { wholeNumber } from '../option-values.ts';
import { print, printWarning } from '../print.ts';

type Options = { as?: string; section?: string; port?: number; open: boolean };

export const define: Define = (nim) => {
  nim
    .command('review')
    .summary('mark a graded class by hand, in the browser')
    .description(
      'Open the class report as a page on which you mark by hand, and print its address. The page is served to this machine only, until you press Ctrl-C. Each decision is saved at once, and the reports are updated.',
    )
    .argument('[dir]', 'the folder that `nim grade` wrote', DEFAULT_OUT)
    .option('--as <name>', 'who is marking, which each decision records (default: your user name)')
    .option('--section <name>', 'keep the queue to this section of the roster')
    .option('--port <n>', 'the port to listen on (default: any free one)', wholeNumber(0, 65_535))
    .option('--no-open', 'only print the address, and start no browser')
    .action(async (path: string, { as, section, port = 0, open }: Options) => {
      // The listeners stay, or the lock's own would end the process while it writes the reports.
      const stopped = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
      const server = await serveReview(
        resultsFolder(path),
        port,
        as?.trim() || attempt(() => userInfo().username) || 'teacher',
        section,
      );
      print(`${server.url}\n`);
      print('Keep this address to yourself. Each decision is saved as you make it. Ctrl-C stops.\n', process.stderr);
      if (open) void openBrowser(server.launchUrl());
      await stopped;
      process.on('SIGINT', () => process.exit(130));
      const problem = await server.close();
      if (problem) printWarning(`Your decisions are saved, but the reports are behind them. Grade again. ${problem}`);
    });
};

async function openBrowser(url: string): Promise<void> {
  const opener = startOpener(url);
  opener.unref();
  const { code } = await opener;
  if (code) print('No browser could be started. Open the address yourself.\n', process.stderr);
}

/** It may be the browser itself, which must outlive the server. */
function startOpener(url: string) {
  const { BROWSER } = process.env;
  const options = { stdio: 'ignore', cleanup: false, reject: false } as const;
  if (process.platform === 'win32') {
    // `start` also finds a browser that is not on PATH. Its first word is a title.
    const words = ['', ...(BROWSER ? [BROWSER] : []), url].map(cmdWord);
    return execa(`start ${words.join(' ')}`, { ...options, shell: true });
  }
  const opener = BROWSER || (process.platform === 'darwin' ? 'open' : 'xdg-open');
  return execa(opener, [url], { ...options, detached: true });
}
