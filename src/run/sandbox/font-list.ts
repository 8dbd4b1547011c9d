// matplotlib lists the machine's fonts in every HOME that is new to it. With many fonts that takes seconds of a
// student's time, and after five it says so in the transcript. So the list is made once, and each run gets a copy.
import { join } from 'node:path';
import type { Host } from '../host.ts';
import type { Launcher } from '../launcher.ts';
import { keepFolder } from '../left-files.ts';
import { isSuccess, toolRequest } from '../types.ts';

/** No submission has a hand in the list. If it cannot be made, each run makes its own. */
export async function withFontList(launcher: Launcher, python: string, host: Host): Promise<Launcher> {
  const collect = (folder: string) => keepFolder(join(folder, '../home'), host.scratch.newFolder());
  const request = toolRequest([python, '-c', 'import matplotlib.font_manager'], []);
  const { ending, left = [] } = await host.run({ ...request, collect }, launcher);
  const home = left.filter(({ name }) => /fontlist.*\.json$/.test(name));
  const withList: Launcher = (each, connection) => launcher({ ...each, home }, connection);
  return isSuccess(ending) ? Object.assign(withList, launcher) : launcher;
}
