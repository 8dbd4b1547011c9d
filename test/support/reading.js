import { join } from 'node:path';
import { folder } from './nim.js';

/** For both `openDownload` and `collect`. */
export function readingOptions(required = ['proj02.py'], more = {}) {
  const scratch = folder();
  let count = 0;
  return {
    required,
    skipped: [],
    chosen: [],
    commands: { run: 'run' },
    spare: () => join(scratch, `${count++}`),
    ...more,
  };
}
