import { classReports } from '../report/class-reports.ts';
import { OutFolder } from './out-folder.ts';
import type { Opened, Store } from './store.ts';

/** Brings the reports up with the folder's outcomes and decisions. `held` is the folder, if the caller has locked it. */
export async function publish(store: Store, held?: OutFolder): Promise<Opened> {
  const out = held ?? (await OutFolder.open(store.folder, 'reports'));
  try {
    const opened = await store.open();
    await out.publish(classReports(opened.results, out.path, opened.graded.revision));
    return opened;
  } finally {
    if (!held) out.release();
  }
}
